import { own } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { count } from '../../base/wording.ts';
import type { PodSpec } from '../../schema/generated/types.ts';
import { amountOf, assumedOnArrival, formatAmount } from '../amounts.ts';
import type { ClusterState, NodeState } from '../state.ts';
import {
  type Filter,
  type Incoming,
  perNode,
  type Rejection,
  type Scorer,
  TOP_SCORE,
} from './plugin.ts';

const capacityOf = (node: NodeState, resource: string) => node.capacity.get(resource) ?? 0;

const freeOn = (node: NodeState, resource: string) =>
  capacityOf(node, resource) - (node.requested.get(resource) ?? 0);

/** The request that takes the most of a resource. */
function largestRequest(spec: PodSpec, resource: string): Path {
  const request = ['resources', 'requests', resource];
  if (own(spec.resources?.requests, resource)) return request;
  let largest: { amount: number; path: Path } = { amount: 0, path: ['overhead', resource] };
  for (const list of ['containers', 'initContainers'] as const) {
    for (const [index, { resources }] of (spec[list] ?? []).entries()) {
      const amount = amountOf(resource, own(resources.requests, resource));
      if (amount > largest.amount) largest = { amount, path: [list, index, ...request] };
    }
  }
  return largest.path;
}

function explainShortage(spec: PodSpec, node: NodeState, resource: string, amount: number) {
  const capacity = capacityOf(node, resource);
  if (resource === 'pods') {
    const message = `The node has room for ${count(capacity, 'pod')}, and is full.`;
    return { summary: 'Too many pods', message } satisfies Rejection;
  }
  const name = resource === 'cpu' ? 'CPU' : resource;
  const format = (value: number) => formatAmount(resource, Math.max(value, 0));
  const supply = capacity
    ? `${format(freeOn(node, resource))} of ${format(capacity)} free`
    : 'none';
  return {
    summary: `Not enough ${name}`,
    message: `The pod requests ${format(amount)} ${name}, and the node has ${supply}.`,
    path: largestRequest(spec, resource),
  } satisfies Rejection;
}

// Matches NodeResourcesFit.
export function resourceFilter({ footprint, spec }: Incoming, state: ClusterState): Filter {
  const needs = Object.entries({ pods: 1, ...footprint.requests })
    .map(([resource, amount]) => ({ resource, amount }))
    .filter(({ amount }) => amount > 0);
  const shortages = (node: NodeState) =>
    needs.filter(({ resource, amount }) => amount > freeOn(node, resource));
  const { at, forget } = perNode(state, (node) => shortages(node).length === 0);
  return {
    admits: at,
    bound: forget,
    explain: (node) =>
      shortages(node).map(({ resource, amount }) => explainShortage(spec, node, resource, amount)),
  };
}

/** Scoring looks at these two, and skips one that the node does not have. */
const scoredOn = (node: NodeState) =>
  ['cpu', 'memory'].filter((resource) => capacityOf(node, resource) > 0);

// Matches the LeastAllocated strategy.
export function freeRoomScorer({ spec }: Incoming, state: ClusterState): Scorer {
  const assumed = assumedOnArrival(spec);
  const { at, forget } = perNode(state, (node) => {
    const resources = scoredOn(node);
    let total = 0;
    for (const resource of resources) {
      const capacity = capacityOf(node, resource);
      const free = capacity - (node.assumed.get(resource) ?? 0) - (assumed[resource] ?? 0);
      total += Math.trunc((Math.max(free, 0) * TOP_SCORE) / capacity);
    }
    return total && Math.trunc(total / resources.length);
  });
  return { name: 'NodeResourcesFit', among: () => at, bound: forget };
}

export function balanceScorer({ footprint: { requests } }: Incoming, state: ClusterState): Scorer {
  const { at, forget } = perNode(state, (node) => {
    const [cpu, memory] = scoredOn(node).map((resource) => {
      const requested = (node.requested.get(resource) ?? 0) + (requests[resource] ?? 0);
      return Math.min(requested / capacityOf(node, resource), 1);
    });
    const imbalance = cpu === undefined || memory === undefined ? 0 : Math.abs((cpu - memory) / 2);
    return Math.trunc((1 - imbalance) * TOP_SCORE);
  });
  const among = () => (requests.cpu || requests.memory ? at : undefined);
  return { name: 'NodeResourcesBalancedAllocation', among, bound: forget };
}
