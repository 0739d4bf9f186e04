import type { Path } from '../base/path.ts';
import { selects } from '../base/selectors.ts';
import type { Footprint } from './cluster.ts';
import { nodeAffinityFilter, nodeAffinityScorer } from './plugins/node-affinity.ts';
import {
  type Filter,
  type Incoming,
  type Rejection,
  type Scorer,
  WEIGHTS,
} from './plugins/plugin.ts';
import { isRequired, podAffinityFilters, podAffinityScorer } from './plugins/pod-affinity.ts';
import { portFilter } from './plugins/ports.ts';
import { balanceScorer, freeRoomScorer, resourceFilter } from './plugins/resources.ts';
import { spreadFilters, spreadScorer } from './plugins/spread.ts';
import { cordonFilter, outageFilter, taintFilter, taintScorer } from './plugins/taints.ts';
import { volumeFilters } from './plugins/volumes.ts';
import type { ClusterState, NodeState } from './state.ts';

/** Weighted, by plugin. A plugin with no opinion is absent. */
export type Scores = Partial<Record<Scorer['name'], number>>;

const gateFilter: Filter = {
  isFinal: true,
  admits: () => false,
  explain: () => [
    {
      summary: 'Scheduling gate',
      message: 'The scheduler leaves the pod alone until its scheduling gates are removed.',
      path: ['schedulingGates'],
    },
  ],
};

function nodeNameFilter(nodeName: string | undefined, path?: Path): Filter {
  const message = `The pod is meant for the node ${nodeName}.`;
  return {
    isFinal: true,
    admits: (node) => !nodeName || node.name === nodeName,
    explain: () => [{ summary: 'Meant for another node', message, path }],
  };
}

/**
 * The filters that look at one node alone, in kube-scheduler's order. A pod that names its node
 * skips the scheduler and meets only the kubelet.
 */
function nodeFiltersFor(pod: Incoming, state: ClusterState): Filter[] {
  const { nodeName, schedulingGates } = pod.spec;
  const kubelet = [nodeAffinityFilter(pod, state), portFilter(pod), resourceFilter(pod, state)];
  if (nodeName) {
    const evicting = taintFilter(pod, state, ['NoExecute']);
    return [outageFilter(pod), nodeNameFilter(nodeName, ['nodeName']), evicting, ...kubelet];
  }
  return [
    outageFilter(pod),
    ...(schedulingGates?.length ? [gateFilter] : []),
    ...(pod.meantFor ? [nodeNameFilter(pod.meantFor)] : []),
    cordonFilter(pod),
    taintFilter(pod, state),
    ...kubelet,
    ...volumeFilters(pod, state),
  ];
}

/** The filters that count pods on other nodes too. */
const countingFiltersFor = (pod: Incoming, state: ClusterState) =>
  pod.spec.nodeName ? [] : [...spreadFilters(pod, state), ...podAffinityFilters(pod, state)];

/** Whether a required rule of either pod may be about the other. */
function areRelated({ footprint, spec }: Incoming, other: Footprint): boolean {
  const isAbout = (holder: Footprint, { labels }: Footprint) =>
    holder.rules.some((rule) => isRequired(rule) && selects(rule.term.labelSelector, labels));
  const isCounted = spec.topologySpreadConstraints?.some(({ labelSelector }) =>
    selects(labelSelector, other.labels),
  );
  return isCounted === true || isAbout(footprint, other) || isAbout(other, footprint);
}

/** Where a per-node workload starts a pod, and where it lets one stay. Matches NodeShouldRunDaemonPod. */
export function eligibility(pod: Incoming, state: ClusterState) {
  const chosen = [nodeNameFilter(pod.spec.nodeName), nodeAffinityFilter(pod, state)];
  const passes = (filters: Filter[]) => (node: NodeState) =>
    filters.every((filter) => filter.admits(node));
  return {
    starts: passes([...chosen, outageFilter(pod), cordonFilter(pod), taintFilter(pod, state)]),
    keeps: passes([...chosen, taintFilter(pod, state, ['NoExecute'])]),
  };
}

const SCORERS = [
  taintScorer,
  nodeAffinityScorer,
  spreadScorer,
  podAffinityScorer,
  freeRoomScorer,
  balanceScorer,
];

/** Schedules replicas of one pod. It counts the cluster once, and must hear of any other change. */
export class Scheduler {
  readonly pod: Incoming;
  private readonly state: ClusterState;
  private readonly nodeFilters: Filter[];
  private filters: Filter[];
  private scorers: Scorer[] | undefined;

  constructor(pod: Incoming, state: ClusterState) {
    this.pod = pod;
    this.state = state;
    this.nodeFilters = nodeFiltersFor(pod, state);
    this.filters = [...this.nodeFilters, ...countingFiltersFor(pod, state)];
  }

  fits(node: NodeState): boolean {
    for (const filter of this.filters) if (!filter.admits(node)) return false;
    return true;
  }

  /** Whether the pod would fit but for the rules between pods. */
  hasRoomOn(node: NodeState): boolean {
    return this.nodeFilters.every((filter) => filter.admits(node));
  }

  mayPreemptOn(node: NodeState): boolean {
    return !this.filters.find((filter) => !filter.admits(node))?.isFinal;
  }

  /** Hears that other pods came to `node` or left it. True if the cluster had to be counted again. */
  changed(node: NodeState, others: readonly Footprint[]): boolean {
    for (const filter of this.nodeFilters) filter.bound?.(node);
    this.scorers = undefined;
    if (!others.some((other) => areRelated(this.pod, other))) return false;
    this.filters = [...this.nodeFilters, ...countingFiltersFor(this.pod, this.state)];
    return true;
  }

  feasible(): NodeState[] {
    return this.state.nodes.filter((node) => this.fits(node));
  }

  /** Every reason, the scheduler's own first. Of a node that is down, that is all there is to say. */
  rejections(node: NodeState): Rejection[] {
    const failed = this.filters.filter((one) => !one.admits(node));
    return failed.slice(0, node.down ? 1 : undefined).flatMap((filter) => filter.explain(node));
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

  /** Hears that a replica of its own pod went to `node`. */
  bound(node: NodeState): void {
    for (const plugin of [...this.filters, ...(this.scorers ?? [])]) plugin.bound?.(node);
  }

  private ratersAmong(feasible: readonly NodeState[]) {
    this.scorers ??= SCORERS.map((create) => create(this.pod, this.state));
    return this.scorers.flatMap((scorer) => {
      const rate = scorer.among(feasible);
      return rate ? [{ name: scorer.name, weight: WEIGHTS[scorer.name], rate }] : [];
    });
  }
}
