import { nodeAffinityFilter, nodeAffinityScorer } from './plugins/node-affinity.ts';
import {
  type Filter,
  type Incoming,
  type Rejection,
  type Scorer,
  WEIGHTS,
} from './plugins/plugin.ts';
import { podAffinityFilters, podAffinityScorer } from './plugins/pod-affinity.ts';
import { portFilter } from './plugins/ports.ts';
import { balanceScorer, freeRoomScorer, resourceFilter } from './plugins/resources.ts';
import { spreadFilters, spreadScorer } from './plugins/spread.ts';
import { cordonFilter, outageFilter, taintFilter, taintScorer } from './plugins/taints.ts';
import type { ClusterState, NodeState } from './state.ts';

/** Weighted, by plugin. A plugin with no opinion is absent. */
export type Scores = Partial<Record<Scorer['name'], number>>;

const gateFilter: Filter = {
  admits: () => false,
  explain: () => [
    {
      summary: 'Scheduling gate',
      message: 'The scheduler leaves the pod alone until its scheduling gates are removed.',
      path: ['schedulingGates'],
    },
  ],
};

function nodeNameFilter(nodeName: string | undefined): Filter {
  const message = `The pod is assigned to the node ${nodeName}.`;
  return {
    admits: (node) => !nodeName || node.name === nodeName,
    explain: () => [{ summary: 'Assigned to another node', message, path: ['nodeName'] }],
  };
}

/** In kube-scheduler's order. A pod that names its node skips the scheduler and meets only the kubelet. */
function filtersFor(pod: Incoming, state: ClusterState): Filter[] {
  const { nodeName, schedulingGates } = pod.spec;
  const kubelet = [nodeAffinityFilter(pod, state), portFilter(pod), resourceFilter(pod, state)];
  if (nodeName) {
    const evicting = taintFilter(pod, state, ['NoExecute']);
    return [nodeNameFilter(nodeName), outageFilter, evicting, ...kubelet];
  }
  return [
    ...(schedulingGates?.length ? [gateFilter] : []),
    outageFilter,
    cordonFilter(pod),
    taintFilter(pod, state),
    ...kubelet,
    ...spreadFilters(pod, state),
    ...podAffinityFilters(pod, state),
  ];
}

/** The nodes on which a DaemonSet's controller starts a pod. Matches NodeShouldRunDaemonPod. */
export function eligibleNodes(pod: Incoming, state: ClusterState): NodeState[] {
  const filters = [
    nodeNameFilter(pod.spec.nodeName),
    outageFilter,
    cordonFilter(pod),
    taintFilter(pod, state),
    nodeAffinityFilter(pod, state),
  ];
  return state.nodes.filter((node) => filters.every((filter) => filter.admits(node)));
}

/** Schedules replicas of one pod. It counts the cluster once, so nothing else may be bound meanwhile. */
export class Scheduler {
  private readonly pod: Incoming;
  private readonly state: ClusterState;
  private readonly filters: Filter[];
  private readonly scorers: Scorer[];

  constructor(pod: Incoming, state: ClusterState) {
    this.pod = pod;
    this.state = state;
    this.filters = filtersFor(pod, state);
    this.scorers = [
      taintScorer,
      nodeAffinityScorer,
      spreadScorer,
      podAffinityScorer,
      freeRoomScorer,
      balanceScorer,
    ].map((create) => create(pod, state));
  }

  fits(node: NodeState): boolean {
    for (const filter of this.filters) if (!filter.admits(node)) return false;
    return true;
  }

  feasible(): NodeState[] {
    return this.state.nodes.filter((node) => this.fits(node));
  }

  /** Every reason, the scheduler's own first. Of a node that is down, that is all there is to say. */
  rejections(node: NodeState): Rejection[] {
    const failed = node.down ? [outageFilter] : this.filters.filter((one) => !one.admits(node));
    return failed.flatMap((filter) => filter.explain(node));
  }

  scores(): Map<NodeState, Scores> {
    const feasible = this.feasible();
    const raters = this.ratersAmong(feasible);
    const scoresOf = (node: NodeState) =>
      Object.fromEntries(raters.map(({ name, weight, rate }) => [name, weight * rate(node)]));
    return new Map(feasible.map((node) => [node, scoresOf(node)]));
  }

  /** Of nodes that score the same, the first. kube-scheduler picks one at random. */
  best(): NodeState | undefined {
    const feasible = this.feasible();
    const raters = this.ratersAmong(feasible);
    let best: NodeState | undefined;
    let topScore = -Infinity;
    for (const node of feasible) {
      let score = 0;
      for (const { weight, rate } of raters) score += weight * rate(node);
      if (score > topScore) [best, topScore] = [node, score];
    }
    return best;
  }

  bind(node: NodeState): void {
    this.state.bind(this.pod.footprint, node);
    for (const plugin of [...this.filters, ...this.scorers]) plugin.bound?.(node);
  }

  private ratersAmong(feasible: readonly NodeState[]) {
    return this.scorers.flatMap((scorer) => {
      const rate = scorer.among(feasible);
      return rate ? [{ name: scorer.name, weight: WEIGHTS[scorer.name], rate }] : [];
    });
  }
}
