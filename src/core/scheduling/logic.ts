import { type Requirement, satisfies } from '../base/selectors.ts';

/** Past this many values for one key we say nothing, as comparing them is quadratic. */
const MOST_VALUES = 200;

/** Label values that between them behave in every way that these rules can tell apart. */
function telltaleValues(rules: readonly Requirement[]): (string | undefined)[] | undefined {
  const named = rules.flatMap(({ values = [] }) => values);
  if (named.length + rules.length > MOST_VALUES) return undefined;
  const numbers = named.filter((value) => /^[+-]?\d{1,19}$/.test(value)).map(BigInt);
  const neighbours = numbers.flatMap((number) => [`${number - 1n}`, `${number + 1n}`]);
  return [undefined, 'any other value', ...named, ...neighbours];
}

const about = (key: string, rules: readonly Requirement[]) =>
  rules.filter((rule) => rule.key === key);

const meetsAll = (value: string | undefined, rules: readonly Requirement[]) =>
  rules.every((rule) => satisfies(value, rule));

/** A rule that is still being typed proves nothing. */
function isComplete({ key, operator, values = [] }: Requirement): boolean {
  if (operator === 'Exists' || operator === 'DoesNotExist') return key !== '';
  return key !== '' && values.length > 0 && ['In', 'NotIn', 'Gt', 'Lt'].includes(operator);
}

/** A key for which no value, nor having none, meets all the rules. */
export function impossibleKey(rules: readonly Requirement[]): string | undefined {
  const complete = rules.filter(isComplete).slice(0, MOST_VALUES);
  return complete.find(({ key }) => {
    const related = about(key, complete);
    return telltaleValues(related)?.every((value) => !meetsAll(value, related));
  })?.key;
}

/** Whatever meets all of `given` is sure to meet all of `wanted`. */
export function implies(given: readonly Requirement[], wanted: readonly Requirement[]): boolean {
  if (!given.every(isComplete) || !wanted.every(isComplete)) return false;
  return wanted.every((rule) => {
    const related = about(rule.key, given);
    return telltaleValues([...related, rule])?.every(
      (value) => !meetsAll(value, related) || satisfies(value, rule),
    );
  });
}
