import { compare } from './compare.ts';
import { type CelMap, fail, mismatch, RuleError, Unknown, type Value } from './value.ts';

/** An item with its index, or a value with its key. */
export type MapEntry = [key: Value, value: Value];

/** Evaluates one of the macro's expressions with its variables set to an entry. */
export type Body = (entry: MapEntry) => Value;

export interface Macro {
  /** How many variables it takes. With two choices, the count of arguments tells which. */
  variables: readonly number[];
  /** It may have a condition before its last expression. */
  filters?: boolean;
  run(entries: MapEntry[], body: Body, element: Body): Value;
}

/** How many of a loop's arguments are variables; 0 if it cannot take so many arguments. */
export function variableCount({ variables, filters }: Macro, arity: number): number {
  return variables.find((count) => arity === count + 1 || (filters && arity === count + 2)) ?? 0;
}

export const truthOf = (value: Value) =>
  typeof value === 'boolean' ? value : mismatch('a condition', value);

/** `&&`, `||`, `all` and `exists`: one deciding part outweighs an error in any other. */
export function decide<T>(parts: readonly T[], evaluate: (part: T) => Value, decisive: boolean) {
  let firstError: RuleError | Unknown | undefined;
  for (const part of parts) {
    try {
      if (truthOf(evaluate(part)) === decisive) return decisive;
    } catch (error) {
      // What is unknown might have decided, so it outweighs an error too.
      if (error instanceof Unknown) firstError = error;
      else if (error instanceof RuleError) firstError ??= error;
      else throw error;
    }
  }
  if (firstError) throw firstError;
  return !decisive;
}

const existsOne: Macro['run'] = (entries, body) =>
  entries.filter((entry) => truthOf(body(entry))).length === 1;

function mergeEntries(entries: MapEntry[], body: Body): CelMap {
  const merged: CelMap = new Map();
  for (const part of entries.map(body)) {
    for (const [key, value] of part instanceof Map ? part : mismatch('transformMapEntry', part)) {
      if (merged.has(key)) fail('it makes a map with the same key twice');
      merged.set(key, value);
    }
  }
  return merged;
}

function sortBy(entries: MapEntry[], body: Body, element: Body): Value[] {
  const ranked = entries.map((entry) => ({ rank: body(entry), item: element(entry) }));
  return ranked.sort((a, b) => compare(a.rank, b.rank)).map(({ item }) => item);
}

export const MACROS: Readonly<Record<string, Macro>> = {
  all: { variables: [1, 2], run: (entries, body) => decide(entries, body, false) },
  exists: { variables: [1, 2], run: (entries, body) => decide(entries, body, true) },
  exists_one: { variables: [1, 2], run: existsOne },
  existsOne: { variables: [2], run: existsOne },
  filter: {
    variables: [1],
    run: (entries, body, element) => entries.filter((entry) => truthOf(body(entry))).map(element),
  },
  map: { variables: [1], filters: true, run: (entries, body) => entries.map(body) },
  sortBy: { variables: [1], run: sortBy },
  transformList: { variables: [2], filters: true, run: (entries, body) => entries.map(body) },
  transformMap: {
    variables: [2],
    filters: true,
    run: (entries, body) => new Map(entries.map((entry) => [entry[0], body(entry)])),
  },
  transformMapEntry: { variables: [2], filters: true, run: mergeEntries },
};

export function entriesOf(collection: Value): MapEntry[] {
  if (Array.isArray(collection)) return collection.map((item, index) => [BigInt(index), item]);
  return collection instanceof Map ? [...collection] : mismatch('a loop', collection);
}
