import { compareText } from './text.ts';

/** One list for all that are empty, as most lists of findings are. */
export const NOTHING: readonly never[] = [];

/** Adds a value to the list that a map holds for a key. */
export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<K, T>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

/** Like `groupBy`, for items that have several keys. */
export function fileUnder<K, T>(items: Iterable<T>, keysOf: (item: T) => Iterable<K>): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) for (const key of keysOf(item)) append(groups, key, item);
  return groups;
}

/** For each key the last item that has it, in the place of the first. */
export function lastOfEach<T>(items: readonly T[], keyOf: (item: T) => unknown): T[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

export const sortedByText = <T>(items: Iterable<T>, textOf: (item: T) => string) =>
  [...items].sort((a, b) => compareText(textOf(a), textOf(b)));

export const smallest = <T>(items: readonly T[], measure: (item: T) => number) =>
  items.toSorted((a, b) => measure(a) - measure(b)).at(0);

export function addTo<K>(totals: Map<K, number>, key: K, amount = 0): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

export function sum<T>(items: readonly T[], measure: (item: T, index: number) => number): number {
  return items.reduce((total, item, index) => total + measure(item, index), 0);
}

/** The very same items, in the same order. An absent list is an empty one. */
export function sameItems(a: readonly unknown[] = [], b: readonly unknown[] = []): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** By bisection, how many items pass a test that only a run at the start of the list passes. */
export function countWhile<T>(items: readonly T[], test: (item: T, index: number) => boolean) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const item = items[middle];
    if (item !== undefined && test(item, middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Takes the last item that passes `test` out of `items`. */
export function removeOne<T>(items: T[], test: (item: T) => boolean): void {
  const index = items.findLastIndex(test);
  if (index >= 0) items.splice(index, 1);
}

/** Orders two rows of numbers by the first place in which they differ. */
export const compareInTurn = (a: readonly number[], b: readonly number[]) =>
  a.map((part, index) => part - (b[index] ?? 0)).find(Boolean) ?? 0;
