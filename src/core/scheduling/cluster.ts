import type { JsonObject } from '../base/json.ts';
import type { Labels } from '../base/selectors.ts';
import type {
  LabelSelector,
  PersistentVolumeClaimSpec,
  PodAffinityTerm,
  PodSpec,
  Taint,
} from '../schema/generated/types.ts';

export const HOSTNAME = 'kubernetes.io/hostname';
export const ZONE = 'topology.kubernetes.io/zone';
export const REGION = 'topology.kubernetes.io/region';
export const ARCHITECTURE = 'kubernetes.io/arch';
export const OPERATING_SYSTEM = 'kubernetes.io/os';
export const INSTANCE_TYPE = 'node.kubernetes.io/instance-type';

/** The largest cluster that Kubernetes supports. */
export const MOST_NODES = 5000;

export interface ClusterNode {
  name: string;
  labels: Labels;
  taints: readonly Taint[];
  /** Quantities by resource name, as in a Node's status. */
  allocatable: Readonly<Record<string, string>>;
  cordoned?: boolean;
}

/** Without a `count`, it is one node with exactly this name and these labels. */
export interface NodePool extends ClusterNode {
  count?: number;
  /** The pool's nodes take these in turn. */
  zones?: readonly string[];
}

/** By resource name. CPU is in thousandths of a core, all others in whole units. */
export type Amounts = Readonly<Record<string, number>>;

export interface HostPort {
  port: number;
  protocol: string;
  /** Absent for a port on every address. */
  ip?: string;
}

/** One term of pod affinity or anti-affinity, with its label keys merged into its selector. */
export interface PodRule {
  avoid: boolean;
  /** Absent for a required term. */
  weight?: number;
  /** Its place in the list that it came from. */
  index: number;
  term: PodAffinityTerm;
}

/** A volume of a pod that comes from a claim. */
export interface ClaimUse {
  name: string;
  volume: string;
  /** Set where a claim is made for each number of an ordered workload, or for each pod. */
  madeFor?: 'ordinal' | 'pod';
  template?: PersistentVolumeClaimSpec;
}

/** All that a pod on a node means to the pods scheduled after it. */
export interface Footprint {
  /** The name of its workload, or its own. */
  name: string;
  namespace: string;
  labels: Labels;
  requests: Amounts;
  /** What scoring counts, which assumes a little for a container that requests nothing. */
  assumed: Amounts;
  ports: readonly HostPort[];
  rules: readonly PodRule[];
  claims?: readonly ClaimUse[];
  terminating?: boolean;
}

/** What sets a pod of the cluster apart from those like it. Times are in milliseconds. */
export interface PodFacts {
  name: string;
  created: number;
  started: number;
  isReady: boolean;
  deletionCost?: number;
  /** The node that a DaemonSet's pod was made for. */
  meantFor?: string;
  /** What the cluster's scheduler said, if it found no node. */
  refusal?: string;
}

/** Pods that are alike and already in the cluster. Older saved clusters have only the required fields. */
export interface RunningPods extends Footprint {
  /** The kind of their workload, or `Pod`. */
  kind: string;
  /** One entry a pod, which is empty for one that has no node. */
  nodes: readonly string[];
  facts?: readonly PodFacts[];
  spec?: PodSpec;
  /** The selector of their controller, if the scheduler spreads its pods unasked. */
  owned?: LabelSelector;
  /** Higher for a later template of their workload. */
  generation?: number;
}

/** The cluster that placement assumes. Plain data, as it is saved and shared. */
export interface ClusterModel {
  name: string;
  pools: readonly NodePool[];
  pods?: readonly RunningPods[];
  namespaces?: readonly { name: string; labels: Labels }[];
  /** Its workloads, Services, budgets, classes, claims and volumes. */
  objects?: readonly JsonObject[];
  /** The kinds of which it has all, where that is known. */
  listed?: readonly string[];
  /** These nodes stand in for those of the snapshot, which gives all else. */
  extendsSnapshot?: boolean;
}

/** The kubelet still gives every node the old names of these two, and old manifests select by them. */
function betaLabels(labels: Labels): Labels {
  const known = Object.entries(labels).filter(
    ([key]) => key === OPERATING_SYSTEM || key === ARCHITECTURE,
  );
  return Object.fromEntries(known.map(([key, value]) => [`beta.${key}`, value]));
}

/** Such a label repeats another and is deprecated, so it is not offered. */
export const isBetaLabel = (key: string) => key.startsWith('beta.kubernetes.io/');

function* nodesInPool({ count, zones = [], ...pool }: NodePool): Generator<ClusterNode> {
  if (count === undefined) yield pool;
  for (let index = 0; index < (count ?? 0); index++) {
    const name = `${pool.name}-${index + 1}`;
    const zone = zones[index % zones.length];
    const labels = {
      ...betaLabels(pool.labels),
      ...pool.labels,
      [HOSTNAME]: name,
      ...(zone && { [ZONE]: zone }),
    };
    yield { ...pool, name, labels };
  }
}

/** In the order that breaks ties. Of two nodes with one name, the first counts. */
export function nodesOf({ pools }: Pick<ClusterModel, 'pools'>): ClusterNode[] {
  const nodes = new Map<string, ClusterNode>();
  for (const pool of pools) {
    for (const node of nodesInPool(pool)) {
      if (nodes.size === MOST_NODES) break;
      if (!nodes.has(node.name)) nodes.set(node.name, node);
    }
  }
  return [...nodes.values()];
}
