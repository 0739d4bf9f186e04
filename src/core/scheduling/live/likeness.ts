// Whether a template was edited. A snapshot holds no environment or command, so those go unseen.
import { fingerprint, type Json, own } from '../../base/json.ts';
import { hasLabels } from '../../base/selectors.ts';
import { PREFERRED, REQUIRED } from '../../base/well-known.ts';
import type { Container, LabelSelector, PodSpec } from '../../schema/generated/types.ts';
import { isControllerLabel } from '../../schema/kinds.ts';
import { toTotals } from '../amounts.ts';
import type { Footprint, RunningPods } from '../cluster.ts';
import type { Incoming } from '../plugins/plugin.ts';
import { chosenTolerations, footprintOf, podFromTemplate, podRulesOf } from '../pod.ts';

interface Keyed {
  labelSelector?: LabelSelector;
  matchLabelKeys?: string[];
  mismatchLabelKeys?: string[];
}

const same = (a: unknown, b: unknown) => fingerprint(a) === fingerprint(b);

/** Without what the server merges into the selector of a pod. */
function unmerged({ labelSelector, ...term }: Keyed) {
  const keys = new Set([...(term.matchLabelKeys ?? []), ...(term.mismatchLabelKeys ?? [])]);
  const written = labelSelector?.matchExpressions?.filter(({ key }) => !keys.has(key));
  return [term, labelSelector?.matchLabels ?? {}, written ?? []];
}

const rulesIn = (spec: PodSpec, hasNodeTerms = true) => [
  hasNodeTerms && spec.affinity?.nodeAffinity?.[REQUIRED],
  spec.affinity?.nodeAffinity?.[PREFERRED] ?? [],
  podRulesOf(spec).map((rule) => ({ ...rule, term: unmerged(rule.term) })),
  (spec.topologySpreadConstraints ?? []).map(unmerged),
  spec.nodeSelector ?? {},
];

const containersIn = ({ containers = [], initContainers = [] }: PodSpec) => [
  ...initContainers,
  ...containers,
];

const amountsIn = (amounts?: Record<string, string>) => Object.fromEntries(toTotals(amounts));

const sharedClaims = ({ claims = [] }: Footprint) =>
  claims.filter(({ madeFor }) => !madeFor).map(({ name }) => name);

/** All that a snapshot knows of a template, in a form that is the same however it was written. */
export function outlineOf(template: Json | undefined): string {
  const pod = podFromTemplate(template, '');
  const { labels, requests, ports, ...footprint } = footprintOf(pod, '');
  const { tolerations = [], priorityClassName, nodeName, schedulerName, hostNetwork } = pod.spec;
  return fingerprint([
    [labels, requests, ports, footprint.claims?.map(({ name }) => name), rulesIn(pod.spec)],
    [tolerations, priorityClassName, nodeName, schedulerName, hostNetwork ?? false],
    containersIn(pod.spec).map(({ name, image, resources }) => [
      [name, image],
      [resources.requests, resources.limits].map(amountsIn),
    ]),
  ]);
}

function isMadeFrom(
  wanted: Container,
  running: Container | undefined,
  isInPlace: boolean,
): boolean {
  const hasAmounts = (key: 'requests' | 'limits') => {
    const actual = amountsIn(running?.resources[key]);
    return [...toTotals(wanted.resources[key])].every(([name, n]) => own(actual, name) === n);
  };
  const hasImage = isInPlace ? running !== undefined : wanted.image === running?.image;
  return hasImage && hasAmounts('requests') && hasAmounts('limits');
}

/**
 * Whether running pods can have come from the same template, or can take it in place. Admission may
 * have added to them.
 */
export function resembles(
  { footprint, spec }: Incoming,
  pods: RunningPods,
  isInPlace: boolean,
): boolean {
  const labels = Object.entries(footprint.labels).filter(([key]) => !isControllerLabel(key));
  if (!hasLabels(pods.labels, Object.fromEntries(labels))) return false;
  if (!same(footprint.ports, pods.ports)) return false;
  if (!pods.spec) return same([footprint.requests, footprint.rules], [pods.requests, pods.rules]);

  const running = new Map(containersIn(pods.spec).map((one) => [one.name, one]));

  // A DaemonSet puts a rule of its own in place of the template's.
  const hasNodeTerms = pods.kind !== 'DaemonSet';
  return (
    containersIn(spec).every((wanted) => isMadeFrom(wanted, running.get(wanted.name), isInPlace)) &&
    same(rulesIn(spec, hasNodeTerms), rulesIn(pods.spec, hasNodeTerms)) &&
    same(chosenTolerations(spec), chosenTolerations(pods.spec)) &&
    same(sharedClaims(footprint), sharedClaims(pods)) &&
    (!spec.priorityClassName || spec.priorityClassName === pods.spec.priorityClassName)
  );
}

/** The containers that the cluster's webhooks added to a template. They will do so again. */
export function injectedInto(template: Json | undefined, running: PodSpec) {
  const written = new Set(containersIn(podFromTemplate(template, '').spec).map(({ name }) => name));
  const isInjected = ({ name }: Container) => !written.has(name);
  return {
    containers: running.containers?.filter(isInjected) ?? [],
    initContainers: running.initContainers?.filter(isInjected) ?? [],
  };
}
