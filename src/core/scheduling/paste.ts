import { mebibytes } from '../base/bytes.ts';
import { type JsonObject, mapOf, own, stringOf } from '../base/json.ts';
import { LimitError, LIMITS } from '../base/limits.ts';
import { count } from '../base/wording.ts';
import { decodeAs } from '../schema/decode-as.ts';
import { isNamespace } from '../schema/identity.ts';
import { requireObjects } from '../yaml/read.ts';
import { type ClusterModel, MOST_NODES, type NodePool } from './cluster.ts';
import { keep, PLACEMENT_FIELDS } from './fields.ts';
import { readPods } from './live/pods.ts';
import { USUAL_SIZE } from './samples.ts';

function readObjects(text: string): JsonObject[] {
  if (text.length > LIMITS.workspaceBytes) {
    throw new LimitError(`A pasted cluster holds at most ${mebibytes(LIMITS.workspaceBytes)}.`);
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

/** The model of a cluster that has these objects, which hold only `PLACEMENT_FIELDS`. */
export function clusterFrom(objects: readonly JsonObject[], name: string): ClusterModel {
  const ofKind = (kind: string) => objects.filter((object) => object.kind === kind);
  const nodes = ofKind('Node');
  if (nodes.length > MOST_NODES) {
    throw new LimitError(`A cluster holds at most ${count(MOST_NODES, 'node')}.`);
  }
  const namespaces = objects.filter(isNamespace).map((object) => {
    const metadata = decodeAs('ObjectMeta', object.metadata);
    return { name: metadata.name ?? '', labels: metadata.labels ?? {} };
  });
  const others = objects.filter(({ kind }) => kind !== 'Node' && kind !== 'Pod');
  const pods = readPods(ofKind('Pod'), others);
  return { name, pools: nodes.map(toPool), pods, namespaces, objects: others };
}

/**
 * Reads what `kubectl get nodes,pods,… -A -o yaml` or `-o json` prints, and keeps only what
 * scheduling needs. Throws an error that says what is wrong with the text.
 */
export function readCluster(text: string): ClusterModel {
  const objects = readObjects(text).flatMap((object) => {
    const fields = own(PLACEMENT_FIELDS, stringOf(object.kind))?.fields;
    return fields ? [mapOf(keep(object, { apiVersion: true, kind: true, ...fields }))] : [];
  });
  const cluster = clusterFrom(objects, 'Pasted cluster');
  if (cluster.pools.length > 0) return cluster;
  throw new Error('This text has no Node in it. Include the output of kubectl get nodes -o yaml.');
}
