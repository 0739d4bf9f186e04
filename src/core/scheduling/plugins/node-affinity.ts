import { own } from '../../base/json.ts';
import { hasLabels } from '../../base/selectors.ts';
import { PREFERRED, REQUIRED, REQUIRED_NODE_TERMS } from '../../base/well-known.ts';
import type { NodeSelectorTerm } from '../../schema/generated/types.ts';
import { isEmptyTerm, matchesTerm, meetsExpression, meetsField } from '../node-rules.ts';
import { describeRequirement, keyName } from '../sentences.ts';
import type { ClusterState, NodeState } from '../state.ts';
import {
  type Filter,
  type Incoming,
  perNode,
  rangeOver,
  type Rejection,
  type Scorer,
  TOP_SCORE,
} from './plugin.ts';

function whatItHas({ labels }: NodeState, key: string): string {
  const value = own(labels, key);
  if (value === undefined) return `it has no ${keyName(key)} label`;
  return `its ${keyName(key)} is ${value || 'empty'}`;
}

/** The first condition of a term that the node fails, and where that is in the term. */
function firstUnmet(
  node: NodeState,
  { matchExpressions = [], matchFields = [] }: NodeSelectorTerm,
) {
  for (const [index, rule] of matchExpressions.entries()) {
    if (meetsExpression(node, rule)) continue;
    const message = `The pod needs a node where ${describeRequirement(rule)}, but ${whatItHas(node, rule.key)}.`;
    return { message, path: ['matchExpressions', index] };
  }
  for (const [index, rule] of matchFields.entries()) {
    if (meetsField(node, rule)) continue;
    const message = `The pod needs a node where ${describeRequirement(rule)}.`;
    return { message, path: ['matchFields', index] };
  }
  return { message: 'A rule with no conditions matches no node.', path: [] };
}

function explainSelector(node: NodeState, wanted: Record<string, string> = {}): Rejection[] {
  return Object.entries(wanted)
    .filter(([key, value]) => own(node.labels, key) !== value)
    .map(([key, value]) => ({
      summary: 'Node selector',
      message: firstUnmet(node, { matchExpressions: [{ key, operator: 'In', values: [value] }] })
        .message,
      path: ['nodeSelector', key],
    }));
}

function explainTerms(node: NodeState, terms: readonly NodeSelectorTerm[]): Rejection[] {
  const summary = 'Node affinity';
  if (terms.length === 0) {
    return [
      {
        summary,
        message: 'Node affinity with no rules matches no node.',
        path: REQUIRED_NODE_TERMS,
      },
    ];
  }
  return terms.map((term, index) => {
    const { message, path } = firstUnmet(node, term);
    const prefix = terms.length > 1 ? `Alternative ${index + 1}: ` : '';
    return { summary, message: prefix + message, path: [...REQUIRED_NODE_TERMS, index, ...path] };
  });
}

// Matches NodeAffinity, which also applies `nodeSelector`.
export function nodeAffinityFilter({ spec, subset }: Incoming, state: ClusterState): Filter {
  const required = spec.affinity?.nodeAffinity?.[REQUIRED];
  const terms = required?.nodeSelectorTerms ?? [];
  const meetsTerms = (node: NodeState) =>
    !required || terms.some((term) => matchesTerm(node, term));
  const isInSubset = (node: NodeState) =>
    !subset || isEmptyTerm(subset.term) || matchesTerm(node, subset.term);

  return {
    isFinal: true,
    admits: perNode(
      state,
      (node) => hasLabels(node.labels, spec.nodeSelector) && meetsTerms(node) && isInSubset(node),
    ).at,
    explain(node) {
      const rejections = explainSelector(node, spec.nodeSelector);
      if (!meetsTerms(node)) rejections.push(...explainTerms(node, terms));
      if (subset && !isInSubset(node)) {
        const { message, path } = firstUnmet(node, subset.term);
        const workloadPath = [...subset.path, ...path];
        rejections.push({ summary: 'Not in the subset', message, workloadPath });
      }
      return rejections;
    },
  };
}

export function nodeAffinityScorer({ spec }: Incoming, state: ClusterState): Scorer {
  const preferences = spec.affinity?.nodeAffinity?.[PREFERRED] ?? [];
  const weightAt = perNode(state, (node) =>
    preferences
      .filter(({ weight, preference }) => weight > 0 && matchesTerm(node, preference))
      .reduce((total, { weight }) => total + weight, 0),
  ).at;
  return {
    name: 'NodeAffinity',
    among(feasible) {
      if (preferences.length === 0) return undefined;
      const { most } = rangeOver(feasible, weightAt);
      return (node) => most && Math.trunc((TOP_SCORE * weightAt(node)) / most);
    },
  };
}
