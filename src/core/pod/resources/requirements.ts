import type { Requirement, Selector } from '../../base/selectors.ts';

/** A selector as one list, in which a label is an `In` with one value. */
export function requirementsOf({
  matchLabels = {},
  matchExpressions = [],
}: Selector): Requirement[] {
  const exact = Object.entries(matchLabels).map(([key, value]) => ({
    key,
    operator: 'In',
    values: [value],
  }));
  return [...exact, ...matchExpressions];
}
