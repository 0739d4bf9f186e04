// Which workload a pod of the cluster belongs to.
import { itemsAt, type JsonObject, own, stringAt, valueAt } from '../../base/json.ts';
import type { Labels } from '../../base/selectors.ts';
import { labelsOf, nameIn, namespaceIn } from '../../schema/identity.ts';
import { keyOf } from './objects.ts';

interface Owner {
  kind: string;
  name: string;
}

/** These name their ReplicaSets after themselves and this label of the pods. */
export const HASH_LABELS = {
  Deployment: 'pod-template-hash',
  Rollout: 'rollouts-pod-template-hash',
};

export function controllerOf(object: JsonObject): Owner | undefined {
  const owner = itemsAt(object, ['metadata', 'ownerReferences']).find((reference) =>
    valueAt(reference, ['controller']),
  );
  const [kind, name = ''] = [stringAt(owner, ['kind']), stringAt(owner, ['name'])];
  return kind && kind !== 'Node' ? { kind, name } : undefined;
}

/** What made a ReplicaSet or Job that is not among the objects, as far as its name tells. */
function makerByName({ kind, name }: Owner, labels: Labels): Owner | undefined {
  const scheduled = kind === 'Job' && /^(.+)-\d{8}$/.exec(name)?.[1];
  if (scheduled) return { kind: 'CronJob', name: scheduled };
  for (const [maker, label] of Object.entries(kind === 'ReplicaSet' ? HASH_LABELS : {})) {
    const suffix = `-${own(labels, label)}`;
    if (name.endsWith(suffix)) return { kind: maker, name: name.slice(0, -suffix.length) };
  }
  return undefined;
}

/** `controller` is the object that its `controllerOf` names, if that is known. */
export function workloadOf(pod: JsonObject, controller?: JsonObject): Owner {
  const owner = controllerOf(pod);
  if (!owner) return { kind: 'Pod', name: nameIn(pod) };
  if (owner.kind !== 'ReplicaSet' && owner.kind !== 'Job') return owner;
  return (controller ? controllerOf(controller) : makerByName(owner, labelsOf(pod))) ?? owner;
}

/** The `keyOf` that workload. A pod does not say its API group. */
export function workloadKeyOf(pod: JsonObject): string {
  const { kind, name } = workloadOf(pod);
  return keyOf(kind, namespaceIn(pod), name);
}
