import type { Path } from '../../base/path.ts';
import type { LabelSelector, NodeSelectorTerm, PodSpec } from '../../schema/generated/types.ts';
import type { Footprint } from '../cluster.ts';
import type { ClusterState, NodeState } from '../state.ts';

/** A pod that is waiting for a node. */
export interface Incoming {
  footprint: Footprint;
  spec: PodSpec;
  /** What a subset adds to the node affinity of its pods. */
  subset?: { term: NodeSelectorTerm; path: Path };
  /** The pods that it is spread among when it has no constraints of its own. */
  siblings?: LabelSelector;
  /** The one node that a per-node workload made it for. */
  meantFor?: string;
}

export interface Rejection {
  /** A few words that are the same for every node that fails this way. */
  summary: string;
  /** A sentence about this node. */
  message: string;
  /** The rule responsible, from the pod's `spec`. */
  path?: Path;
  /** Instead of `path`, for a rule outside the pod: from the root of its workload. */
  workloadPath?: Path;
  /** Set where the rule is another pod's. */
  owner?: Footprint;
}

interface SchedulerPlugin {
  /** Hears that a replica of the incoming pod went to `node`, so nothing is counted twice. */
  bound?(node: NodeState): void;
}

export interface Filter extends SchedulerPlugin {
  admits(node: NodeState): boolean;
  /** Evicting pods from a node that it refuses is never tried. */
  isFinal?: boolean;
  /** Called only for a node that it does not admit. */
  explain(node: NodeState): Rejection[];
}

/** kube-scheduler's default weights, by its names for its plugins. */
export const WEIGHTS = {
  TaintToleration: 3,
  NodeAffinity: 2,
  PodTopologySpread: 2,
  InterPodAffinity: 2,
  NodeResourcesFit: 1,
  NodeResourcesBalancedAllocation: 1,
} as const;

export const TOP_SCORE = 100;

export interface Scorer extends SchedulerPlugin {
  name: keyof typeof WEIGHTS;
  /** Given the nodes that fit, rates any of them from 0 to 100. Absent when it has no opinion. */
  among(feasible: readonly NodeState[]): ((node: NodeState) => number) | undefined;
}

/** The least and the most that `measure` gives for any of the nodes. */
export function rangeOver(nodes: readonly NodeState[], measure: (node: NodeState) => number) {
  let [least, most] = [Infinity, -Infinity];
  for (const node of nodes) {
    const value = measure(node);
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return { least, most };
}

/** Works something out once for each node. `forget` is for what a new replica changes on its node. */
export function perNode<T>({ nodes }: ClusterState, compute: (node: NodeState) => T) {
  const known = nodes.map((): T | undefined => undefined);
  return {
    at: (node: NodeState): T => (known[node.index] ??= compute(node)),
    forget: (node: NodeState) => {
      known[node.index] = undefined;
    },
  };
}
