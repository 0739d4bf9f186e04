import { deepEqual, own } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import {
  isEmptySelector,
  type Labels,
  type Requirement,
  requirementsOf,
  selects,
} from '../base/selectors.ts';
import { PREFERRED, REQUIRED } from '../base/well-known.ts';
import type {
  NodeSelectorTerm,
  PodAffinityTerm,
  PodSpec,
  Toleration,
  TopologySpreadConstraint,
} from '../schema/generated/types.ts';
import { isControllerLabel } from '../schema/kinds.ts';
import { HOSTNAME, type PodRule, REGION, ZONE } from './cluster.ts';
import { implies, impossibleKey } from './logic.ts';
import { podRulesOf, rulePath } from './pod.ts';
import { describePods, domainName, keyName } from './sentences.ts';

/** A rule that has no effect, or that contradicts another, in any cluster. */
export interface Conflict {
  /** From the pod's `spec` to the list item that holds the rule. */
  path: Path;
  message: string;
}

/** Rules are compared in pairs, so only this many of each list. */
const MOST_COMPARED = 50;

function collect<T>(
  rules: readonly T[] = [],
  pathOf: (rule: T, index: number) => Path,
  check: (rule: T, index: number, all: readonly T[]) => string | undefined,
): Conflict[] {
  return rules.slice(0, MOST_COMPARED).flatMap((rule, index, all) => {
    const message = check(rule, index, all);
    return message ? [{ path: pathOf(rule, index), message }] : [];
  });
}

/** Of two rules that cover each other, the later one is the spare. */
function coveringIndex<T>(all: readonly T[], index: number, covers: (a: T, b: T) => boolean) {
  const rule = all[index];
  if (rule === undefined) return -1;
  return all.findIndex(
    (other, at) => at !== index && covers(other, rule) && (at < index || !covers(rule, other)),
  );
}

const conditionsOf = ({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm) => [
  ...matchExpressions,
  ...matchFields,
];

function whyNoNode(conditions: Requirement[], selector: Requirement[]): string | undefined {
  if (conditions.length === 0) return 'With no conditions, this matches no node.';
  const inner = impossibleKey(conditions);
  if (inner) {
    return `Its conditions on ${keyName(inner)} contradict each other, so it matches no node.`;
  }
  const outer = impossibleKey([...conditions, ...selector]);
  return outer && `It contradicts the node selector on ${keyName(outer)}, and both have to hold.`;
}

/** The ways in which a node can meet the node selector and required affinity together. */
function allowedNodes({ nodeSelector, affinity }: PodSpec): Requirement[][] {
  const selector = requirementsOf({ matchLabels: nodeSelector });
  const terms = affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms ?? [];
  if (terms.length === 0) return [selector];
  return terms.map((term) => [...selector, ...conditionsOf(term)]);
}

function nodeAffinityConflicts(spec: PodSpec): Conflict[] {
  const lists = spec.affinity?.nodeAffinity;
  const selector = requirementsOf({ matchLabels: spec.nodeSelector });
  const allowed = allowedNodes(spec);

  const checkGroup = (conditions: Requirement[], index: number, all: readonly Requirement[][]) => {
    const wider = coveringIndex(all, index, (a, b) => a.length > 0 && implies(b, a));
    const spare = `No effect: node rule ${wider + 1} already allows every node that this one does.`;
    return whyNoNode(conditions, selector) ?? (wider < 0 ? undefined : spare);
  };
  const checkPreference = (conditions: Requirement[]) => {
    const fault = whyNoNode(conditions, selector);
    if (fault) return fault;
    if (allowed.every((way) => impossibleKey([...way, ...conditions]))) {
      return 'No effect: the required rules exclude every node that this prefers.';
    }
    const isGiven = allowed.every((way) => implies(way, conditions));
    return isGiven ? 'No effect: every node that the required rules allow meets it.' : undefined;
  };

  const base = ['affinity', 'nodeAffinity'];
  return [
    ...collect(
      lists?.[REQUIRED]?.nodeSelectorTerms?.map(conditionsOf),
      (_, index) => [...base, REQUIRED, 'nodeSelectorTerms', index],
      checkGroup,
    ),
    ...collect(
      lists?.[PREFERRED]?.map(({ preference }) => conditionsOf(preference)),
      (_, index) => [...base, PREFERRED, index],
      checkPreference,
    ),
  ];
}

function whyNoPod({ labelSelector }: Partial<PodAffinityTerm>): string | undefined {
  if (!labelSelector) return 'it has no labels to select pods by';
  const key = impossibleKey(requirementsOf(labelSelector));
  return key && `its conditions on ${key} contradict each other`;
}

function unusedLabelKey(term: Partial<PodAffinityTerm>, labels: Labels | undefined) {
  const unused = [...(term.matchLabelKeys ?? []), ...(term.mismatchLabelKeys ?? [])].find(
    (key) => labels && own(labels, key) === undefined && !isControllerLabel(key),
  );
  return unused && `The label key ${unused} has no effect, as this pod has no such label.`;
}

/** Every pod that `narrow` is about, `wide` is about too. */
function includesPods(wide: PodAffinityTerm, narrow: PodAffinityTerm): boolean {
  const scope = ['namespaces', 'namespaceSelector', 'matchLabelKeys', 'mismatchLabelKeys'] as const;
  if (!wide.labelSelector || !narrow.labelSelector) return false;
  return (
    scope.every((key) => deepEqual(wide[key], narrow[key])) &&
    implies(requirementsOf(narrow.labelSelector), requirementsOf(wide.labelSelector))
  );
}

function isWithin(inner: string, outer: string): boolean {
  return inner === outer || inner === HOSTNAME || (inner === ZONE && outer === REGION);
}

const opposes = (seeking: PodRule, avoiding: PodRule) =>
  !seeking.avoid &&
  avoiding.avoid &&
  isWithin(seeking.term.topologyKey, avoiding.term.topologyKey) &&
  includesPods(avoiding.term, seeking.term);

const enforces = (strict: PodRule, rule: PodRule) =>
  strict.weight === undefined && strict.avoid === rule.avoid && deepEqual(strict.term, rule.term);

function checkPodRule(rule: PodRule, index: number, all: readonly PodRule[]): string | undefined {
  const fault = whyNoPod(rule.term);
  const isMust = !rule.avoid && rule.weight === undefined;
  if (fault) return isMust ? `No node can meet this: ${fault}.` : `No effect: ${fault}.`;
  const opposite = all.find((other) => opposes(rule, other) || opposes(other, rule));
  if (opposite) {
    const verb = (rule.weight ?? opposite.weight) === undefined ? 'contradicts' : 'works against';
    const other = opposite.avoid ? 'anti-affinity rule that avoids' : 'affinity rule that seeks';
    return `It ${verb} the ${other} ${describePods(opposite.term)}.`;
  }
  const isSpare = coveringIndex(all, index, enforces) >= 0;
  return isSpare ? 'No effect: a required rule already says the same.' : undefined;
}

function coversToleration(wide: Toleration, narrow: Toleration): boolean {
  if (wide.tolerationSeconds !== narrow.tolerationSeconds) return false;
  if (wide.effect && wide.effect !== narrow.effect) return false;
  if (wide.operator === 'Exists') return !wide.key || wide.key === narrow.key;
  return narrow.operator !== 'Exists' && wide.key === narrow.key && wide.value === narrow.value;
}

function checkToleration(_toleration: Toleration, index: number, all: readonly Toleration[]) {
  const wider = coveringIndex(all, index, coversToleration);
  return wider < 0 ? undefined : `No effect: toleration ${wider + 1} already covers this one.`;
}

function checkSpread(spread: TopologySpreadConstraint, spec: PodSpec, labels: Labels | undefined) {
  const { labelSelector = {}, matchLabelKeys = [], topologyKey: key } = spread;
  const fault = whyNoPod(spread);
  if (fault) return `No effect: ${fault}.`;
  if (isEmptySelector(labelSelector) && matchLabelKeys.length === 0) {
    return 'No effect: in a spread, an empty selector counts no pods.';
  }
  if (labels && !selects(labelSelector, labels)) {
    return 'It does not select this workload’s own pods, so it does not spread them.';
  }
  const holdsTogether = ({ avoid, weight, term }: PodRule) =>
    !avoid &&
    weight === undefined &&
    isWithin(term.topologyKey, key) &&
    selects(term.labelSelector, labels);
  if (labels && podRulesOf(spec).some(holdsTogether)) {
    return `It contradicts the affinity rule that keeps these pods in one ${domainName(key)}.`;
  }
  const allowed = allowedNodes(spec);
  const values = allowed.flat().find((rule) => rule.key === key && rule.operator === 'In')?.values;
  const isPinned =
    values?.length === 1 && allowed.every((way) => implies(way, [{ key, operator: 'In', values }]));
  if (isPinned && spread.nodeAffinityPolicy !== 'Ignore' && !spread.minDomains) {
    return `No effect: the node rules allow only one ${domainName(key)}.`;
  }
  return unusedLabelKey(spread, labels);
}

/** `labels` are the pod's own, where they are known. */
export function findConflicts(spec: PodSpec, labels?: Labels): Conflict[] {
  return [
    ...nodeAffinityConflicts(spec),
    ...collect(
      podRulesOf(spec),
      rulePath,
      (rule, index, all) => checkPodRule(rule, index, all) ?? unusedLabelKey(rule.term, labels),
    ),
    ...collect(spec.tolerations, (_, index) => ['tolerations', index], checkToleration),
    ...collect(
      spec.topologySpreadConstraints,
      (_, index) => ['topologySpreadConstraints', index],
      (spread) => checkSpread(spread, spec, labels),
    ),
  ];
}
