import { isEmpty, own } from './json.ts';

export type Labels = Readonly<Record<string, string>>;

export interface Requirement {
  key: string;
  operator: string;
  values?: readonly string[];
}

export interface Selector {
  matchLabels?: Labels;
  matchExpressions?: readonly Requirement[];
}

const asInteger = (text: string | undefined) =>
  text && /^[+-]?\d+$/.test(text) ? BigInt(text) : undefined;

/** `value` is what the labels hold for the requirement's key. Gt and Lt exist for nodes only. */
export function satisfies(
  value: string | undefined,
  { operator, values = [] }: Requirement,
): boolean {
  switch (operator) {
    case 'In':
      return value !== undefined && values.includes(value);
    case 'NotIn':
      return value === undefined || !values.includes(value);
    case 'Exists':
      return value !== undefined;
    case 'DoesNotExist':
      return value === undefined;
    case 'Gt':
    case 'Lt': {
      const [actual, bound] = [asInteger(value), asInteger(values[0])];
      if (actual === undefined || bound === undefined || values.length !== 1) return false;
      return operator === 'Gt' ? actual > bound : actual < bound;
    }
    default:
      return false;
  }
}

export function hasLabels(labels: Labels | undefined, wanted: Labels | undefined): boolean {
  for (const key in wanted) if (own(labels, key) !== wanted[key]) return false;
  return true;
}

/** An absent selector matches nothing, and an empty one everything. */
export function selects(selector: Selector | undefined, labels: Labels | undefined): boolean {
  if (!selector || !hasLabels(labels, selector.matchLabels)) return false;
  return selector.matchExpressions?.every((rule) => satisfies(own(labels, rule.key), rule)) ?? true;
}

export function isEmptySelector({ matchLabels, matchExpressions }: Selector): boolean {
  return !matchExpressions?.length && isEmpty(matchLabels);
}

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
