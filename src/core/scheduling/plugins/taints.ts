import { CLOSED, CORDON, EVICTING, formatTaint, isTolerated, outlasts } from '../node-rules.ts';
import type { ClusterState, NodeState } from '../state.ts';
import {
  type Filter,
  type Incoming,
  perNode,
  rangeOver,
  type Scorer,
  TOP_SCORE,
} from './plugin.ts';

const KEEPING_OUT = ['NoSchedule', 'NoExecute'];

function untolerated({ spec }: Incoming, { taints }: NodeState, effects: readonly string[]) {
  return taints.filter(
    (taint) => effects.includes(taint.effect) && !isTolerated(taint, spec.tolerations),
  );
}

/** The scheduler does send a pod that tolerates everything to a node that is down. */
export function outageFilter({ spec: { tolerations } }: Incoming): Filter {
  const isExempt = isTolerated(CLOSED, tolerations) && outlasts(EVICTING, tolerations);
  return {
    isFinal: true,
    admits: (node) => isExempt || !node.down,
    explain: () => [{ summary: 'Down', message: 'The node is down.' }],
  };
}

// Matches NodeUnschedulable.
export function cordonFilter({ spec }: Incoming): Filter {
  const isExempt = isTolerated(CORDON, spec.tolerations);
  return {
    isFinal: true,
    admits: (node) => isExempt || !node.cordoned,
    explain: () => [
      { summary: 'Cordoned', message: 'The node is cordoned, so it takes no new pods.' },
    ],
  };
}

// Matches TaintToleration.
export function taintFilter(pod: Incoming, state: ClusterState, effects = KEEPING_OUT): Filter {
  return {
    isFinal: true,
    admits: perNode(state, (node) => untolerated(pod, node, effects).length === 0).at,
    explain: (node) =>
      untolerated(pod, node, effects).map((taint) => ({
        summary: 'Taint',
        message: `The node has the taint ${formatTaint(taint)}, which the pod does not tolerate.`,
        path: ['tolerations'],
      })),
  };
}

export function taintScorer(pod: Incoming, state: ClusterState): Scorer {
  const dislikes = perNode(state, (node) => untolerated(pod, node, ['PreferNoSchedule']).length).at;
  return {
    name: 'TaintToleration',
    among(feasible) {
      const { most } = rangeOver(feasible, dislikes);
      return (node) => TOP_SCORE - (most && Math.trunc((TOP_SCORE * dislikes(node)) / most));
    },
  };
}
