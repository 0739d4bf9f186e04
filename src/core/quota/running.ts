// What the user's cluster already has in a namespace, and so what its quotas have counted.
import { filedBy } from '../admission/look-up.ts';
import { type JsonObject, valueAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Member } from '../references/member.ts';
import type { Reviewed } from '../rules/plugin.ts';
import type { Surroundings } from '../rules/surroundings.ts';
import { keyOf } from '../scheduling/live/objects.ts';
import { workloadKeyOf } from '../scheduling/live/pod-owner.ts';
import { decodeAs } from '../schema/decode-as.ts';
import type { ResourceQuota } from '../schema/generated/types.ts';
import { identityOf, namespaceIn } from '../schema/identity.ts';
import { traitsOf } from '../schema/kinds.ts';
import { groupOf } from '../schema/table.ts';
import type { Demand } from './demand.ts';

export const inNamespace = filedBy(namespaceIn);

const byAddress = filedBy((object) => {
  const { apiVersion, name } = identityOf(object);
  return `${groupOf(apiVersion)}/${namespaceIn(object)}/${name}`;
});

const byOwner = filedBy(workloadKeyOf);

type Named = Pick<Member, 'group' | 'kind' | 'namespace' | 'name'>;

/** The cluster's object that a manifest would update. */
export const namesakeOf = ({ group, kind, namespace, name }: Named, around: Surroundings) =>
  around.inCluster(kind, byAddress, `${group}/${namespace}/${name}`).at(0);

export const runningPodsOf = ({ kind, namespace, name }: Named, around: Surroundings) =>
  around.inCluster('Pod', byOwner, keyOf(kind, namespace, name));

/** Applying leaves the cluster's count of pods, unless the manifest or its baseline decides that. */
export function keptReplicas({ member, baseline }: Reviewed, demand: Demand, around: Surroundings) {
  const isPerNode = traitsOf(member.written)?.pods === 'perNode';
  const isStated = !isPerNode && (baseline ?? valueAt(member.written, demand.countPath)) != null;
  if (isStated || demand.runs !== 'always') return undefined;
  const replicas = valueAt(namesakeOf(member, around), ['spec', 'replicas']);
  return typeof replicas === 'number'
    ? replicas
    : runningPodsOf(member, around).length || undefined;
}

/** A pasted pod may lack what the server always writes. */
export const asStored = memoByObject((object: JsonObject): JsonObject =>
  object.kind === 'Pod' ? { ...object, spec: decodeAs('PodSpec', object.spec) } : object,
);

/** The server goes by the limits in the status, which follow those in the spec. */
const asEnforced = memoByObject((written: JsonObject): ResourceQuota => {
  const quota = decodeAs('ResourceQuota', written);
  return { ...quota, spec: { ...quota.spec, hard: quota.status.hard ?? quota.spec.hard } };
});

export const clusterQuotasIn = (namespace: string, around: Surroundings) =>
  around.inCluster('ResourceQuota', inNamespace, namespace).map(asEnforced);

/** The kinds that quotas count, and that a snapshot has all of. */
export const COUNTED_KINDS = [
  'Pod',
  'Service',
  'PersistentVolumeClaim',
  'Deployment',
  'StatefulSet',
  'Job',
];
