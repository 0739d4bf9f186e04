// The requests and limits that a Pod gets, and a template does not.
import type { Gates } from '../../base/gates.ts';
import { isEmpty, own, setOwn } from '../../base/json.ts';
import { compareQuantities } from '../../base/quantity.ts';
import type * as api from '../../schema/generated/types.ts';
import { allContainers } from '../context.ts';
import { isHugePages, isPodLevelResource } from './names.ts';
import { type Amounts, containerTotals } from './totals.ts';

/** Copies the amounts that `to` lacks. */
function fill(to: Amounts, from: Amounts, isWanted?: (name: string) => boolean): void {
  for (const name in from) {
    if (own(to, name) === undefined && (!isWanted || isWanted(name))) setOwn(to, name, from[name]);
  }
}

export function defaultRequests(resources: api.ResourceRequirements): void {
  if (resources.limits) fill((resources.requests ??= {}), resources.limits);
}

// Matches defaultPodLevelLimits.
function defaultPodLimits(spec: api.PodSpec, limits: Amounts, requests: Amounts): void {
  const totals = containerTotals(spec, 'limits');
  const containers = allContainers(spec);
  for (const [name, request] of Object.entries(requests)) {
    const total = own(totals, name);
    if (total === undefined || !isPodLevelResource(name)) continue;
    if (containers.some(({ resources }) => own(resources.limits, name) === undefined)) continue;
    limits[name] ??= compareQuantities(request, total) > 0 ? request : total;
  }
}

/** Matches DefaultPodLevelResources, and before it defaultHugePagePodLimits and defaultPodRequests. */
export function defaultPodResources(spec: api.PodSpec, gates: Gates): void {
  const { resources } = spec;
  if (!resources || !gates.PodLevelResources) return;
  const { limits = {}, requests = {} } = resources;
  if (isEmpty(limits) && isEmpty(requests)) return;
  fill(
    limits,
    containerTotals(spec, 'limits'),
    (name) => isHugePages(name) && !own(requests, name),
  );
  if (isEmpty(limits) && !gates.PodLevelResourcesFixDefaulting) return;
  fill(requests, containerTotals(spec, 'requests'), (name) => name === 'cpu' || name === 'memory');
  fill(requests, limits, isPodLevelResource);
  if (gates.PodLevelResourcesFixDefaulting) defaultPodLimits(spec, limits, requests);
  if (!isEmpty(limits)) resources.limits = limits;
  if (!isEmpty(requests)) resources.requests = requests;
}
