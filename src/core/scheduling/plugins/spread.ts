import { own } from '../../base/json.ts';
import { isEmptySelector, selects } from '../../base/selectors.ts';
import { count, quoted } from '../../base/wording.ts';
import { withLabelKeys } from '../../pod/scheduling/label-keys.ts';
import type { TopologySpreadConstraint } from '../../schema/generated/types.ts';
import { HOSTNAME, ZONE } from '../cluster.ts';
import type { Tally } from '../domains.ts';
import { domainName } from '../sentences.ts';
import type { ClusterState, NodeState } from '../state.ts';
import { nodeAffinityFilter } from './node-affinity.ts';
import {
  type Filter,
  type Incoming,
  rangeOver,
  type Rejection,
  type Scorer,
  TOP_SCORE,
} from './plugin.ts';
import { taintFilter } from './taints.ts';

interface Spread extends TopologySpreadConstraint {
  index: number;
  pods: Tally;
  /** 1 if the incoming pod matches the selector itself, else 0. */
  self: number;
  /** The nodes whose pods count. */
  includes: (node: NodeState) => boolean;
  bound: (node: NodeState) => void;
}

/** What the scheduler assumes for a pod with siblings and no constraints. Matches systemDefaultConstraints. */
function builtInConstraints({ siblings }: Incoming): TopologySpreadConstraint[] {
  if (!siblings || isEmptySelector(siblings)) return [];
  const shared = { whenUnsatisfiable: 'ScheduleAnyway', labelSelector: siblings };
  return [
    { ...shared, topologyKey: HOSTNAME, maxSkew: 3 },
    { ...shared, topologyKey: ZONE, maxSkew: 5 },
  ];
}

/** The constraints of one strength, with the pods counted that each is about. */
function countSpreads(pod: Incoming, state: ClusterState, strength: string) {
  const { footprint, spec } = pod;
  const written = spec.topologySpreadConstraints ?? [];
  const isBuiltIn = written.length === 0;
  const chosen = (isBuiltIn ? builtInConstraints(pod) : written)
    .map((constraint, index) => ({ ...constraint, index }))
    .filter(({ whenUnsatisfiable }) => whenUnsatisfiable === strength)
    .map((constraint) => ({ ...constraint, pods: state.tally(constraint.topologyKey) }));
  const takesPart = (node: NodeState) => isBuiltIn || chosen.every(({ pods }) => pods.covers(node));
  const [affinity, taints] = [nodeAffinityFilter(pod, state), taintFilter(pod, state)];

  const spreads = chosen.map((constraint): Spread => {
    const { pods, nodeAffinityPolicy, nodeTaintsPolicy } = constraint;
    const includes = (node: NodeState) =>
      takesPart(node) &&
      (nodeAffinityPolicy === 'Ignore' || affinity.admits(node)) &&
      (nodeTaintsPolicy !== 'Honor' || taints.admits(node));
    const countAt = (node: NodeState) => {
      if (includes(node)) pods.add(node, 1);
    };
    const labelSelector = withLabelKeys(constraint, footprint.labels);
    const self = Number(selects(labelSelector, footprint.labels));
    // An empty selector matches the incoming pod, yet counts no pod on a node.
    const counts = labelSelector && !isEmptySelector(labelSelector);
    for (const residents of counts ? state.residentsFor({ labelSelector }, footprint) : []) {
      if (!residents.pod.terminating) residents.nodes.forEach(countAt);
    }
    return { ...constraint, self, includes, bound: counts && self ? countAt : () => {} };
  });
  return { spreads, takesPart };
}

function explainSkew(spread: Spread, node: NodeState, fewest: number, domains: number): Rejection {
  const { index, topologyKey, pods, self, maxSkew, minDomains = 1 } = spread;
  const path = ['topologySpreadConstraints', index];
  const domain = domainName(topologyKey);
  if (!pods.covers(node)) {
    const message = `The pod spreads by ${topologyKey}, and the node has no such label.`;
    return { summary: 'No label to spread by', message, path };
  }
  const place =
    topologyKey === HOSTNAME
      ? 'This node'
      : `The ${domain} ${quoted(own(node.labels, topologyKey) ?? '')}`;
  const comparison =
    domains < minDomains
      ? `With ${count(domains, domain)} where ${minDomains} are asked for, each may hold only ${maxSkew}.`
      : `The emptiest has ${fewest}, and they may differ by only ${maxSkew}.`;
  const message = `${place} would have ${count(pods.at(node) + self, 'matching pod')}. ${comparison}`;
  return { summary: 'Uneven spread', message, path };
}

// Matches PodTopologySpread.
export function spreadFilters(pod: Incoming, state: ClusterState): Filter[] {
  return countSpreads(pod, state, 'DoNotSchedule').spreads.map((spread) => {
    const { pods, self, maxSkew, minDomains = 1 } = spread;
    const domains = pods.representatives(state.nodes.filter(spread.includes));
    const findFewest = () =>
      domains.length < minDomains ? 0 : rangeOver(domains, (node) => pods.at(node)).least;
    let fewest = findFewest();
    return {
      admits: (node) => pods.covers(node) && pods.at(node) + self - fewest <= maxSkew,
      explain: (node) => [explainSkew(spread, node, fewest, domains.length)],
      bound(node) {
        spread.bound(node);
        fewest = findFewest();
      },
    };
  });
}

export function spreadScorer(pod: Incoming, state: ClusterState): Scorer {
  const { spreads, takesPart } = countSpreads(pod, state, 'ScheduleAnyway');
  return {
    name: 'PodTopologySpread',
    bound: (node) => spreads.forEach((spread) => spread.bound(node)),
    among(feasible) {
      if (spreads.length === 0) return undefined;
      const rated = feasible.filter(takesPart);
      const weighted = spreads.map(({ topologyKey, pods, maxSkew }) => {
        const domains = topologyKey === HOSTNAME ? rated : pods.representatives(rated);
        return { pods, maxSkew, weight: Math.log(domains.length + 2) };
      });
      const crowding = (node: NodeState) => {
        let total = 0;
        for (const { pods, maxSkew, weight } of weighted) {
          if (pods.covers(node)) total += pods.at(node) * weight + (maxSkew - 1);
        }
        return Math.round(total);
      };
      const { least, most } = rangeOver(rated, crowding);
      return (node) => {
        if (!takesPart(node)) return 0;
        if (most <= 0) return TOP_SCORE;
        return Math.trunc((TOP_SCORE * (most + least - crowding(node))) / most);
      };
    },
  };
}
