// The cluster's workloads, and which of them each manifest is.
import { addTo, compareInTurn, groupBy } from '../../base/collections.ts';
import { type JsonObject, stringAt } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { DEFAULT_NAMESPACE } from '../../base/well-known.ts';
import type { ClusterModel, RunningPods } from '../cluster.ts';
import { byKey, keyOf } from './objects.ts';
import { revisionOf } from './pods.ts';

export interface LiveWorkload {
  kind: string;
  namespace: string;
  name: string;
  /** Those of the oldest template first. */
  pods: RunningPods[];
  /** Absent where the cluster's description has only the pods. */
  object?: JsonObject;
}

function oldestFirst(pods: RunningPods[], object: JsonObject | undefined): RunningPods[] {
  const latest = stringAt(object, ['status', 'updateRevision']);
  const revisions = [...groupBy(pods, ({ labels }) => revisionOf(labels))].map(([id, alike]) => {
    const facts = alike.flatMap((group) => group.facts ?? []);
    const newest = facts.reduce((most, { created }) => Math.max(most, created), 0);
    const isWaiting = alike.some(({ nodes }) => nodes.includes(''));
    return { alike, age: [Number(id === latest), alike[0]?.generation ?? 0, newest, +isWaiting] };
  });
  return revisions.sort((a, b) => compareInTurn(a.age, b.age)).flatMap(({ alike }) => alike);
}

/** By `keyOf`, in that order. */
export const liveWorkloadsOf = memoByObject((cluster: ClusterModel) => {
  const objects = byKey(cluster.objects ?? []);
  const byOwner = groupBy(cluster.pods ?? [], (one) => keyOf(one.kind, one.namespace, one.name));
  const workloads = new Map<string, LiveWorkload>();
  for (const key of [...byOwner.keys()].sort()) {
    const object = objects.get(key);
    const pods = oldestFirst(byOwner.get(key) ?? [], object);
    const { kind = '', namespace = '', name = '' } = pods[0] ?? {};
    workloads.set(key, { kind, namespace, name, pods, object });
  }
  return workloads;
});

/**
 * Where manifests that name no namespace may be meant to go: the namespaces that run workloads of
 * the same kinds and names, the likeliest first.
 */
export function likelyNamespaces(
  manifests: readonly { kind: string; name: string; namespace: string }[],
  cluster: ClusterModel,
): string[] {
  const unplaced = manifests.filter(({ namespace }) => !namespace);
  const names = new Set(unplaced.map(({ kind, name }) => keyOf(kind, '', name)));
  const matches = new Map<string, number>();
  for (const { kind, namespace, name } of liveWorkloadsOf(cluster).values()) {
    if (names.has(keyOf(kind, '', name))) addTo(matches, namespace, 1);
  }
  return [...matches]
    .sort(([a, m], [b, n]) => n - m || +(b === DEFAULT_NAMESPACE) - +(a === DEFAULT_NAMESPACE))
    .map(([namespace]) => namespace);
}
