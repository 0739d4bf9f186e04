import { own } from '../../base/json.ts';
import { remembered } from '../../base/memo.ts';
import { quoted } from '../../base/wording.ts';
import { type Footprint, HOSTNAME, type PodRule } from '../cluster.ts';
import type { Tally } from '../domains.ts';
import { rulePath } from '../pod.ts';
import { describePods, domainName } from '../sentences.ts';
import type { ClusterState, NodeState, Residents } from '../state.ts';
import { type Filter, type Incoming, rangeOver, type Scorer, TOP_SCORE } from './plugin.ts';

export const isRequired = (rule: PodRule) => rule.weight === undefined;

function tallyOf(state: ClusterState, { term }: PodRule, residents: readonly Residents[]): Tally {
  const tally = state.tally(term.topologyKey);
  for (const { nodes } of residents) for (const node of nodes) tally.add(node, 1);
  return tally;
}

/** `this node`, `the zone “eu-1a”` */
function placeOf({ labels }: NodeState, { term: { topologyKey } }: PodRule): string {
  if (topologyKey === HOSTNAME) return 'this node';
  return `the ${domainName(topologyKey)} ${quoted(own(labels, topologyKey) ?? '')}`;
}

/** Only a pod that matches all of the rules counts for any of them. */
export function affinityFilter(pod: Footprint, state: ClusterState, rules: PodRule[]): Filter {
  const matchesAll = (other: Footprint) =>
    rules.every(({ term }) => state.isAbout(term, pod, other));
  const candidates = rules[0] ? state.residentsFor(rules[0].term, pod) : [];
  const partners = candidates.filter((residents) => matchesAll(residents.pod));
  const counted = rules.map((rule) => ({ rule, pods: tallyOf(state, rule, partners) }));
  const isOwnPartner = matchesAll(pod);
  // The first of a group of pods that seek each other has to start somewhere.
  const mayStartAnywhere = () => isOwnPartner && counted.every(({ pods }) => pods.isEmpty);
  const isMet = (pods: Tally, node: NodeState) =>
    pods.at(node) > 0 || (pods.covers(node) && mayStartAnywhere());

  function whyNot(rule: PodRule, pods: Tally, node: NodeState): string {
    if (!pods.covers(node)) return `the node has no ${rule.term.topologyKey} label`;
    const sought = rules.length > 1 ? 'none that meets all its required rules' : 'none';
    return `${partners.length > 0 || isOwnPartner ? placeOf(node, rule) : 'the cluster'} has ${sought}`;
  }

  return {
    isFinal: true,
    admits: (node) => counted.every(({ pods }) => isMet(pods, node)),
    bound(node) {
      if (isOwnPartner) for (const { pods } of counted) pods.add(node, 1);
    },
    explain: (node) =>
      counted
        .filter(({ pods }) => !isMet(pods, node))
        .map(({ rule, pods }) => ({
          summary: 'Pod affinity',
          message: `The pod must be near ${describePods(rule.term)}, but ${whyNot(rule, pods, node)}.`,
          path: rulePath(rule),
        })),
  };
}

export function antiAffinityFilter(pod: Footprint, state: ClusterState, rule: PodRule): Filter {
  const pods = tallyOf(state, rule, state.residentsFor(rule.term, pod));
  const avoidsItself = state.isAbout(rule.term, pod, pod);
  return {
    admits: (node) => pods.at(node) === 0,
    bound(node) {
      if (avoidsItself) pods.add(node, 1);
    },
    explain: (node) => [
      {
        summary: 'Pod anti-affinity',
        message: `The pod must keep away from ${describePods(rule.term)}, and ${placeOf(node, rule)} already has ${pods.at(node)}.`,
        path: rulePath(rule),
      },
    ],
  };
}

/** Sums by node label, so that many rules over one label cost no more than one. */
function createTotals(state: ClusterState) {
  const byKey = new Map<string, Tally>();
  const tallies: Tally[] = [];
  function start(topologyKey: string): Tally {
    const tally = state.tally(topologyKey);
    tallies.push(tally);
    return tally;
  }
  return {
    isEmpty: () => tallies.every((tally) => tally.isEmpty),
    add({ term: { topologyKey } }: PodRule, nodes: readonly NodeState[], amount: number) {
      const tally = remembered(byKey, topologyKey, start);
      for (const node of nodes) tally.add(node, amount);
    },
    at: (node: NodeState) => {
      let total = 0;
      for (const tally of tallies) total += tally.at(node);
      return total;
    },
  };
}

/** The pod's rules about its own replicas are left to `antiAffinityFilter`, as they bar the same nodes. */
function othersAntiAffinityFilter(pod: Footprint, state: ClusterState): Filter {
  const objections = state
    .rulesAbout(pod)
    .filter(({ rule, holders }) => rule.avoid && isRequired(rule) && holders.pod !== pod);
  const totals = createTotals(state);
  for (const { rule, holders } of objections) totals.add(rule, holders.nodes, 1);

  let counted: { rule: PodRule; owner: Footprint; pods: Tally }[] | undefined;
  return {
    admits: (node) => totals.at(node) === 0,
    explain(node) {
      counted ??= objections.map(({ rule, holders }) => ({
        rule,
        owner: holders.pod,
        pods: tallyOf(state, rule, [holders]),
      }));
      const first = counted.find(({ pods }) => pods.at(node) > 0);
      if (!first) return [];
      const { rule, owner } = first;
      const message = `A pod of ${owner.name} keeps ${describePods(rule.term)} out of ${placeOf(node, rule)}.`;
      return [{ summary: 'Another pod’s anti-affinity', message, path: rulePath(rule), owner }];
    },
  };
}

// Matches InterPodAffinity.
export function podAffinityFilters({ footprint: pod }: Incoming, state: ClusterState): Filter[] {
  const required = pod.rules.filter(isRequired);
  const sought = required.filter(({ avoid }) => !avoid);
  return [
    affinityFilter(pod, state, sought),
    ...required.filter(({ avoid }) => avoid).map((rule) => antiAffinityFilter(pod, state, rule)),
    othersAntiAffinityFilter(pod, state),
  ];
}

/** What a rule adds for each pod that the incoming pod's own rule is about. */
const pullOf = ({ avoid, weight = 0 }: PodRule) => (avoid ? -weight : weight);

/** What a rule adds when a pod on a node holds it. Even required affinity then pulls a little. */
const heldPullOf = (rule: PodRule) => (isRequired(rule) && !rule.avoid ? 1 : pullOf(rule));

export function podAffinityScorer({ footprint: pod }: Incoming, state: ClusterState): Scorer {
  const totals = createTotals(state);
  for (const rule of pod.rules) {
    if (isRequired(rule)) continue;
    for (const { nodes } of state.residentsFor(rule.term, pod)) {
      totals.add(rule, nodes, pullOf(rule));
    }
  }
  for (const { rule, holders } of state.rulesAbout(pod)) {
    if (heldPullOf(rule)) totals.add(rule, holders.nodes, heldPullOf(rule));
  }
  const aboutItself = pod.rules
    .filter((rule) => heldPullOf(rule) && state.isAbout(rule.term, pod, pod))
    .map((rule) => ({ rule, held: state.reaches(rule.term, pod, pod) ? heldPullOf(rule) : 0 }));
  return {
    name: 'InterPodAffinity',
    bound(node) {
      for (const { rule, held } of aboutItself) totals.add(rule, [node], pullOf(rule) + held);
    },
    among(feasible) {
      if (totals.isEmpty()) return undefined;
      const { least, most } = rangeOver(feasible, totals.at);
      if (most === least) return () => 0;
      return (node) => Math.trunc(TOP_SCORE * ((totals.at(node) - least) / (most - least)));
    },
  };
}
