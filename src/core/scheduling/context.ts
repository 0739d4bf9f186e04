// What placement knows beside nodes and pods, from the cluster and the workspace together.
import { append, groupBy } from '../base/collections.ts';
import { type JsonObject, stringOf } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Labels } from '../base/selectors.ts';
import { SYSTEM_PRIORITIES } from '../kinds/scaling/priority-class.ts';
import { decodeAs } from '../schema/decode-as.ts';
import type { PodDisruptionBudgetSpec, PodSpec } from '../schema/generated/types.ts';
import { nameIn, namespaceIn } from '../schema/identity.ts';
import type { ClusterModel } from './cluster.ts';
import { byKey } from './live/objects.ts';
import { type Storage, storageOf } from './storage/storage.ts';

export interface Context {
  namespaces: ReadonlyMap<string, Labels>;
  /** These two are by namespace. */
  services: ReadonlyMap<string, Labels[]>;
  budgets: ReadonlyMap<string, PodDisruptionBudgetSpec[]>;
  storage: Storage;
  /** What the server gives a new pod. Absent for a class that is not known. */
  priorityOf(spec: PodSpec): Pick<PodSpec, 'priority' | 'preemptionPolicy'> | undefined;
}

const byKind = memoByObject((objects: readonly JsonObject[]) =>
  groupBy(objects, ({ kind }) => stringOf(kind)),
);
const selectorOf = memoByObject(({ spec }: JsonObject) => decodeAs('ServiceSpec', spec).selector);
const budgetOf = memoByObject(({ spec }: JsonObject) => decodeAs('PodDisruptionBudgetSpec', spec));

function byNamespace<T>(objects: readonly JsonObject[], read: (one: JsonObject) => T | undefined) {
  const lists = new Map<string, T[]>();
  for (const object of objects) {
    const value = read(object);
    if (value) append(lists, namespaceIn(object), value);
  }
  return lists;
}

function priorities(objects: readonly JsonObject[]): Context['priorityOf'] {
  const classes = new Map(objects.map((one) => [nameIn(one), decodeAs('PriorityClass', one)]));
  const fallback = [...classes.values()].find(({ globalDefault }) => globalDefault);
  return ({ priorityClassName: name, priority, preemptionPolicy }) => {
    const found = name ? classes.get(name) : fallback;
    if (found) return { priority: found.value ?? 0, preemptionPolicy: found.preemptionPolicy };
    const value = priority ?? (name ? SYSTEM_PRIORITIES.get(name) : 0);
    return value === undefined ? undefined : { priority: value, preemptionPolicy };
  };
}

/** The cluster's, once `applied` are in it. */
export function contextOf(cluster: ClusterModel, applied: readonly JsonObject[]): Context {
  const live = (kind: string) => byKind(cluster.objects ?? []).get(kind) ?? [];
  const written = (kind: string) => byKind(applied).get(kind) ?? [];
  const all = (kind: string) => [...byKey([...live(kind), ...written(kind)]).values()];

  const namespaces = new Map(cluster.namespaces?.map(({ name, labels }) => [name, labels]));
  for (const object of written('Namespace')) {
    const { name = '', labels } = decodeAs('ObjectMeta', object.metadata);
    namespaces.set(name, { ...namespaces.get(name), ...labels });
  }
  return {
    namespaces,
    services: byNamespace(all('Service'), selectorOf),
    budgets: byNamespace(all('PodDisruptionBudget'), budgetOf),
    storage: storageOf(live, written, cluster),
    priorityOf: priorities(all('PriorityClass')),
  };
}
