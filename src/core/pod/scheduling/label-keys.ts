// matchLabelKeys and mismatchLabelKeys: selecting by the pod's own values for some labels.
import { qualifiedName } from '../../base/formats.ts';
import type { Gates } from '../../base/gates.ts';
import { own } from '../../base/json.ts';
import { type Labels, requirementsOf } from '../../base/selectors.ts';
import { PREFERRED, REQUIRED } from '../../base/well-known.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import type * as api from '../../schema/generated/types.ts';
import { hasFormat } from '../formats.ts';

type Keyed = Pick<api.PodAffinityTerm, 'labelSelector' | 'matchLabelKeys' | 'mismatchLabelKeys'>;

const KEY_LISTS = ['matchLabelKeys', 'mismatchLabelKeys'] as const;
const NEEDS_SELECTOR = 'This adds to labelSelector, so that must be set too. It may be {}.';
const ALREADY_SELECTED = 'labelSelector already has this key. Keep it in one place.';

export function podAffinityTerms({ affinity }: api.PodSpec): api.PodAffinityTerm[] {
  return [affinity?.podAffinity, affinity?.podAntiAffinity].flatMap((rules) => [
    ...(rules?.[REQUIRED] ?? []),
    ...(rules?.[PREFERRED] ?? []).map((weighted) => weighted.podAffinityTerm),
  ]);
}

/** The selector with the pod's own values for the label keys. Keys that it lacks are skipped. */
export function withLabelKeys(
  term: Keyed,
  labels: Labels | undefined,
): api.LabelSelector | undefined {
  const { labelSelector, matchLabelKeys, mismatchLabelKeys } = term;
  if (!labelSelector || (!matchLabelKeys && !mismatchLabelKeys)) return labelSelector;
  const expressions = (operator: string, keys: string[] = []) =>
    keys.flatMap((key) => {
      const value = own(labels, key);
      return value === undefined ? [] : [{ key, operator, values: [value] }];
    });
  const added = [...expressions('In', matchLabelKeys), ...expressions('NotIn', mismatchLabelKeys)];
  if (added.length === 0) return labelSelector;
  const { matchExpressions = [] } = labelSelector;
  return { ...labelSelector, matchExpressions: [...matchExpressions, ...added] };
}

function merge(term: Keyed, labels: Labels | undefined): void {
  term.labelSelector &&= withLabelKeys(term, labels);
}

/** A new Pod gets its own label values written into its selectors. Matches mutatePodAffinity. */
export function mergeLabelKeys({ metadata, spec }: api.PodTemplateSpec, gates: Gates): void {
  if (spec.affinity) for (const term of podAffinityTerms(spec)) merge(term, metadata.labels);
  if (spec.topologySpreadConstraints && gates.MatchLabelKeysInPodTopologySpreadSelectorMerge) {
    for (const constraint of spec.topologySpreadConstraints) merge(constraint, metadata.labels);
  }
}

/** After merging, a key that was also written in the selector is there twice. */
function refuseKeysSelectedTwice(
  { labelSelector, matchLabelKeys = [] }: Keyed,
  at: Cursor<Keyed>,
): void {
  const indexes = new Map(matchLabelKeys.map((key, index) => [key, index]));
  const selected = new Set(Object.keys(labelSelector?.matchLabels ?? {}));
  for (const { key } of labelSelector?.matchExpressions ?? []) {
    const index = indexes.get(key);
    if (index !== undefined && selected.has(key)) {
      at.as(`[${index}]`).invalid(['matchLabelKeys', index], ALREADY_SELECTED);
    }
    selected.add(key);
  }
}

/** Matches ValidateMatchLabelKeysAndMismatchLabelKeys. */
export const validateMergedLabelKeys: Rule<Keyed> = (term, at) => {
  for (const list of KEY_LISTS) {
    if (term.labelSelector) at.each(list, hasFormat, qualifiedName);
    else if (term[list]?.length) at.absent(list, NEEDS_SELECTOR);
  }
  if (!term.matchLabelKeys) return;
  refuseKeysSelectedTwice(term, at);
  const mismatched = new Set(term.mismatchLabelKeys);
  term.matchLabelKeys.forEach((key, index) => {
    if (!mismatched.has(key)) return;
    at.invalid(['matchLabelKeys', index], 'This key is in mismatchLabelKeys too. Keep it in one.');
  });
};

/** Matches ValidateMatchLabelKeysInTopologySpread. */
export const validateUnmergedLabelKeys: Rule<Keyed> = ({ labelSelector, matchLabelKeys }, at) => {
  if (!matchLabelKeys?.length) return;
  if (!labelSelector) at.absent('matchLabelKeys', NEEDS_SELECTOR);
  at.each('matchLabelKeys', hasFormat, qualifiedName);
  const selected = new Set(requirementsOf(labelSelector ?? {}).map(({ key }) => key));
  matchLabelKeys.forEach((key, index) => {
    if (selected.has(key)) at.invalid(['matchLabelKeys', index], ALREADY_SELECTED);
  });
};
