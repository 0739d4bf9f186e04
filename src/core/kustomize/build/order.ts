import { stringOf } from '../../base/json.ts';
import { compareText } from '../../base/text.ts';
import { child, isAbsent, listIn, textIn, type Traced } from '../trace/traced.ts';
import { fail } from './fault.ts';
import { type Gvk, type ResourceId, sameGvk } from './identity.ts';
import type { Resource } from './resource.ts';

type Ranks = ReadonlyMap<string, number>;

const ranksOf = (first: readonly string[], last: readonly string[]): Ranks =>
  new Map([
    ...first.map((kind, index) => [kind, index - first.length] as const),
    ...last.map((kind, index) => [kind, index + 1] as const),
  ]);

/** What others depend on comes first, and webhooks, which could block the rest, last. */
const USUAL_RANKS = /* @__PURE__ */ ranksOf(
  `Namespace ResourceQuota StorageClass CustomResourceDefinition ServiceAccount PodSecurityPolicy
   Role ClusterRole RoleBinding ClusterRoleBinding ConfigMap Secret Endpoints Service LimitRange
   PriorityClass PersistentVolume PersistentVolumeClaim Deployment StatefulSet CronJob
   PodDisruptionBudget`.split(/\s+/),
  ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'],
);

// A tilde sorts what is missing last.
const kindText = ({ group, version, kind }: Gvk) =>
  `${group || '~G'}_${version || '~V'}_${kind || '~K'}`;
const nameText = ({ namespace, name }: ResourceId) => `${namespace || '~X'}|${name || '~N'}`;

export function compareKinds(a: Gvk, b: Gvk, ranks = USUAL_RANKS): number {
  return (
    (ranks.get(a.kind) ?? 0) - (ranks.get(b.kind) ?? 0) || compareText(kindText(a), kindText(b))
  );
}

function compareIds(a: ResourceId, b: ResourceId, ranks: Ranks): number {
  if (sameGvk(a, b)) return compareText(nameText(a), nameText(b));
  const isOwnNamespace = a.kind === 'Namespace' && b.kind === a.kind && !(a.group && b.group);
  return isOwnNamespace ? compareKinds(b, a, ranks) : compareKinds(a, b, ranks);
}

/** Matches `SortOrderTransformer`. */
export function sorted(resources: readonly Resource[], options: Traced): readonly Resource[] {
  const order = isAbsent(options) ? 'legacy' : textIn(options, 'order');
  const kinds = child(options, 'legacySortOptions');
  if (order !== 'legacy' && order !== 'fifo')
    fail(child(options, 'order').by, 'The order must be legacy or fifo.');
  if (order === 'fifo')
    return isAbsent(kinds) ? resources : fail(kinds.by, 'legacySortOptions needs "order: legacy".');
  const named = (key: string) => listIn(kinds, key).map(({ value }) => stringOf(value));
  const ranks = isAbsent(kinds) ? USUAL_RANKS : ranksOf(named('orderFirst'), named('orderLast'));
  return resources.toSorted((a, b) => compareIds(a.id, b.id, ranks));
}
