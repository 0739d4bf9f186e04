import { own } from '../base/json.ts';
import { satisfies } from '../base/selectors.ts';
import { wholeNumber } from '../pod/scheduling/tolerations.ts';
import type {
  NodeSelectorRequirement,
  NodeSelectorTerm,
  Taint,
  Toleration,
} from '../schema/generated/types.ts';
import type { ClusterNode } from './cluster.ts';

/** The one field that `matchFields` can test. */
export const NODE_NAME = 'metadata.name';

export const CORDON: Taint = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };

const UNREACHABLE = 'node.kubernetes.io/unreachable';
/** The node controller gives these to a node that stops answering. */
export const CLOSED: Taint = { key: UNREACHABLE, effect: 'NoSchedule' };
export const EVICTING: Taint = { key: UNREACHABLE, effect: 'NoExecute' };

/** Its kubelet does not answer, so no pod there starts, and none finishes stopping. */
export const isSilent = ({ taints }: ClusterNode) => taints.some(({ key }) => key === UNREACHABLE);

export const meetsExpression = (node: ClusterNode, rule: NodeSelectorRequirement) =>
  satisfies(own(node.labels, rule.key), rule);

export const meetsField = (node: ClusterNode, rule: NodeSelectorRequirement) =>
  satisfies(rule.key === NODE_NAME ? node.name : '', rule);

export function isEmptyTerm({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm) {
  return matchExpressions.length + matchFields.length === 0;
}

/** A term with no conditions matches no node. */
export function matchesTerm(node: ClusterNode, term: NodeSelectorTerm): boolean {
  const { matchExpressions = [], matchFields = [] } = term;
  return (
    !isEmptyTerm(term) &&
    matchExpressions.every((rule) => meetsExpression(node, rule)) &&
    matchFields.every((rule) => meetsField(node, rule))
  );
}

const isGreater = (a = '', b = '') => !wholeNumber(a) && !wholeNumber(b) && BigInt(a) > BigInt(b);

// Matches ToleratesTaint.
export function tolerates({ key, operator, value, effect }: Toleration, taint: Taint): boolean {
  if ((effect && effect !== taint.effect) || (key && key !== taint.key)) return false;
  if (operator === 'Exists') return true;
  if (operator === 'Gt') return isGreater(taint.value, value);
  if (operator === 'Lt') return isGreater(value, taint.value);
  return (!operator || operator === 'Equal') && (value ?? '') === (taint.value ?? '');
}

export function isTolerated(taint: Taint, tolerations: readonly Toleration[] = []): boolean {
  return tolerations.some((toleration) => tolerates(toleration, taint));
}

/** Whether a pod is never evicted for this taint. The first toleration that covers it decides. */
export function outlasts(taint: Taint, tolerations: readonly Toleration[] = []): boolean {
  const used = tolerations.find((toleration) => tolerates(toleration, taint));
  return used !== undefined && used.tolerationSeconds === undefined;
}

/** As `kubectl taint` spells it. */
export function formatTaint({ key, value, effect }: Taint): string {
  return `${key}${value ? `=${value}` : ''}:${effect}`;
}
