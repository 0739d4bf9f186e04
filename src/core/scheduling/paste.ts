import { type JsonObject, own, stringAt, valueAt } from '../base/json.ts';
import { LimitError, LIMITS } from '../base/limits.ts';
import { remembered } from '../base/memo.ts';
import { DEFAULT_NAMESPACE } from '../base/well-known.ts';
import { count } from '../base/wording.ts';
import { decodeAs } from '../schema/decode-as.ts';
import type { ObjectMeta } from '../schema/generated/types.ts';
import { isNamespace } from '../schema/identity.ts';
import { requireObjects } from '../yaml/read.ts';
import { type ClusterModel, MOST_NODES, type NodePool, type RunningPods } from './cluster.ts';
import { footprintOf, podFromTemplate } from './pod.ts';
import { USUAL_SIZE } from './samples.ts';

function readObjects(text: string): JsonObject[] {
  if (text.length > LIMITS.workspaceBytes) {
    throw new LimitError(`A pasted cluster holds at most ${LIMITS.workspaceBytes / 2 ** 20} MiB.`);
  }
  return requireObjects(text);
}

function toPool(object: JsonObject, index: number): NodePool {
  const { metadata, spec, status } = decodeAs('Node', object);
  // A node that was typed rather than pasted may not state its size.
  const size = status.allocatable ?? status.capacity ?? USUAL_SIZE;
  return {
    name: metadata.name ?? `node-${index + 1}`,
    labels: metadata.labels ?? {},
    taints: (spec.taints ?? []).map(({ key, value, effect }) => ({ key, value, effect })),
    allocatable: { pods: USUAL_SIZE.pods, ...size },
    cordoned: spec.unschedulable,
  };
}

/** The workload behind a pod. A Deployment names its ReplicaSets after itself and the pods' hash. */
function ownerOf({ name = '', labels, ownerReferences }: ObjectMeta) {
  const owner = ownerReferences?.find(({ controller }) => controller);
  if (!owner || owner.kind === 'Node') return { kind: 'Pod', name };
  const suffix = `-${own(labels, 'pod-template-hash')}`;
  return owner.kind === 'ReplicaSet' && owner.name.endsWith(suffix)
    ? { kind: 'Deployment', name: owner.name.slice(0, -suffix.length) }
    : { kind: owner.kind, name: owner.name };
}

function toRunningPods(objects: readonly JsonObject[]): RunningPods[] {
  const groups = new Map<string, RunningPods & { nodes: string[] }>();
  for (const object of objects) {
    const node = stringAt(object, ['spec', 'nodeName']);
    const phase = stringAt(object, ['status', 'phase']);
    if (!node || phase === 'Succeeded' || phase === 'Failed') continue;
    const pod = podFromTemplate(
      object,
      stringAt(object, ['metadata', 'namespace']) || DEFAULT_NAMESPACE,
    );
    const { kind, name } = ownerOf(pod.metadata);
    const terminating = valueAt(object, ['metadata', 'deletionTimestamp']) ? true : undefined;
    const footprint = { ...footprintOf(pod, name), kind, terminating };
    const key = JSON.stringify(footprint);
    remembered(groups, key, () => ({ ...footprint, nodes: [] })).nodes.push(node);
  }
  return [...groups.values()];
}

/**
 * Reads what `kubectl get nodes,pods,namespaces -A -o yaml` or `-o json` prints, and keeps only what
 * scheduling needs. Throws an error that says what is wrong with the text.
 */
export function readCluster(text: string): ClusterModel {
  const objects = readObjects(text);
  const ofKind = (kind: string) => objects.filter((object) => object.kind === kind);
  const nodes = ofKind('Node');
  if (nodes.length === 0) {
    throw new Error(
      'This text has no Node in it. Include the output of kubectl get nodes -o yaml.',
    );
  }
  if (nodes.length > MOST_NODES) {
    throw new LimitError(`A cluster holds at most ${count(MOST_NODES, 'node')}.`);
  }
  const namespaces = objects.filter(isNamespace).map((object) => {
    const { name = '', labels = {} } = decodeAs('ObjectMeta', object.metadata);
    return { name, labels };
  });
  const pods = toRunningPods(ofKind('Pod'));
  return { name: 'Pasted cluster', pools: nodes.map(toPool), pods, namespaces };
}
