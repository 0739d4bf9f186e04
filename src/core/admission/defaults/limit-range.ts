// Matches the LimitRanger plugin.
import type { Author } from '../../base/author.ts';
import { changeTo, type Details } from '../../base/finding.ts';
import { own } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import type { Path } from '../../base/path.ts';
import { compareQuantities, milliValue } from '../../base/quantity.ts';
import { defaultPod } from '../../pod/defaults.ts';
import { type Amounts, podTotals } from '../../pod/resources/totals.ts';
import type * as api from '../../schema/generated/types.ts';
import { authorOf, pluginNamed } from '../authors.ts';
import type { Stage } from './arrival.ts';
import { limitRangesIn } from './known.ts';

const NOTE = 'kubernetes.io/limit-ranger';
const LISTS = [
  ['containers', 'container'],
  ['initContainers', 'init container'],
] as const;
const DEFAULTS = [
  ['requests', 'defaultRequest', 'request'],
  ['limits', 'default', 'limit'],
] as const;

type Side = 'requests' | 'limits';
type Bounds = { item: api.LimitRangeItem; authorOf: (...path: Path) => Author };

const boundsIn = memoByObject((ranges: readonly api.LimitRange[]) =>
  ranges.flatMap((range) =>
    (range.spec.limits ?? []).map((item, index): Bounds => ({
      item,
      authorOf: (...path) => authorOf(range, ['spec', 'limits', index, ...path]),
    })),
  ),
);

const boundsOn = (type: string, ranges: readonly api.LimitRange[]) =>
  boundsIn(ranges).filter(({ item }) => item.type === type);

export const addLimits: Stage<api.Pod> = ({ object, old, namespace, surroundings, credit }) => {
  if (old) return;
  const containers = LISTS.flatMap(([list, noun]) =>
    (object.spec[list] ?? []).map(({ name, resources }) => ({ name, resources, noun })),
  );
  for (const { item, authorOf } of boundsOn('Container', limitRangesIn(surroundings, namespace))) {
    const notes = [];
    for (const { name, resources, noun } of containers) {
      for (const [side, source, word] of DEFAULTS) {
        const lacking = Object.keys(item[source] ?? {}).filter((key) => !own(resources[side], key));
        if (lacking.length > 0)
          notes.push(`${lacking.sort().join(', ')} ${word} for ${noun} ${name}`);
      }
    }
    if (notes.length === 0) continue;
    for (const [side, source] of DEFAULTS) {
      if (!item[source]) continue;
      for (const { resources } of containers)
        resources[side] = { ...item[source], ...resources[side] };
      credit(authorOf(source));
    }
    (object.metadata.annotations ??= {})[NOTE] = `LimitRanger plugin set: ${notes.join('; ')}`;
    credit(authorOf());
  }
};

/** Reading a pod back defaults it again, and its own requests then follow those that were added. */
export const settleLimits: Stage<api.Pod> = ({ object, at, credit }) => {
  if (object.metadata.annotations?.[NOTE] === undefined) return;
  defaultPod(object, at.gates);
  credit(pluginNamed('LimitRanger'));
};

/** What a range bounds: a container, a whole pod or a claim. */
interface Bounded extends Partial<Record<Side, Amounts>> {
  noun: 'container' | 'pod' | 'claim';
  pathOf: (side: Side, resource: string) => Path;
}

export type Refuse = (path: Path, message: string, details: Details) => void;

function checkBounds({ item, authorOf }: Bounds, bounded: Bounded, refuse: Refuse): void {
  const { noun, pathOf } = bounded;
  const isClaim = noun === 'claim';
  // A least amount needs a request, and a greatest needs a limit. A claim has no limit.
  const rules = [
    { bound: 'min', sign: -1, words: 'at least', needed: 'requests' },
    { bound: 'max', sign: 1, words: 'at most', needed: isClaim ? 'requests' : 'limits' },
  ] as const;
  for (const { bound, sign, words, needed } of rules) {
    for (const [resource, amount] of Object.entries(item[bound] ?? {})) {
      for (const [side, , word] of DEFAULTS) {
        const given = own(bounded[side], resource);
        const holds = given ? compareQuantities(given, amount) !== sign : side !== needed;
        if (holds) continue;
        const [by, path] = [authorOf(bound, resource), pathOf(side, resource)];
        const fault = given ? `its ${word} is ${given}` : `it needs a ${word}`;
        const message = `${by.label} allows a ${noun} ${words} ${amount} of ${resource}, and ${fault}.`;
        const fixes = noun === 'pod' ? undefined : [changeTo(path, amount, false)];
        refuse(path, message, { by, fixes });
      }
    }
  }
  for (const [resource, ratio] of Object.entries(
    isClaim ? {} : (item.maxLimitRequestRatio ?? {}),
  )) {
    const [request, limit] = [own(bounded.requests, resource), own(bounded.limits, resource)];
    const [low, high] = [Number(milliValue(request)), Number(milliValue(limit))];
    if (low > 0 && high > 0 && (high / low) * 1000 <= Number(milliValue(ratio))) continue;
    const by = authorOf('maxLimitRequestRatio', resource);
    const fault = low && high ? `${limit} is more for ${request}` : 'both must be above zero';
    const message = `${by.label} allows a ${noun}’s ${resource} limit to be at most ${Number(milliValue(ratio)) / 1000} times its request, and ${fault}.`;
    refuse(pathOf(low ? 'limits' : 'requests', resource), message, { by });
  }
}

function asWhole(spec: api.PodSpec): Bounded {
  return {
    noun: 'pod',
    requests: podTotals(spec, 'requests'),
    limits: podTotals(spec, 'limits'),
    pathOf: (side, resource) =>
      own(spec.resources?.[side], resource)
        ? ['spec', 'resources', side, resource]
        : ['spec', 'containers', 0, 'resources', side, resource],
  };
}

export const checkPodLimits: Stage<api.Pod> = ({ object, old, namespace, surroundings, at }) => {
  if (old) return;
  const ranges = limitRangesIn(surroundings, namespace);
  const refuse: Refuse = (...finding) => at.report('error', 'LimitRange', ...finding);
  for (const bounds of boundsOn('Container', ranges)) {
    for (const [list] of LISTS) {
      object.spec[list]?.forEach(({ resources }, index) => {
        const pathOf = (...path: Path) => ['spec', list, index, 'resources', ...path];
        checkBounds(bounds, { ...resources, noun: 'container', pathOf }, refuse);
      });
    }
  }
  for (const bounds of boundsOn('Pod', ranges)) checkBounds(bounds, asWhole(object.spec), refuse);
};

/** `root` is where the claim, or its template, is written. */
export function checkClaimLimits(
  { resources: { requests } }: api.PersistentVolumeClaimSpec,
  root: Path,
  ranges: readonly api.LimitRange[],
  refuse: Refuse,
): void {
  const pathOf = (...path: Path) => [...root, 'spec', 'resources', ...path];
  for (const bounds of boundsOn('PersistentVolumeClaim', ranges))
    checkBounds(bounds, { requests, noun: 'claim', pathOf }, refuse);
}
