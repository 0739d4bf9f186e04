import { groupBy } from './collections.ts';

/** For each item of one list, the index of its counterpart in another. */
export type Pairing = (number | undefined)[];

/**
 * Pairs each of `items` with one of `others` that has the same identity, by the first of the `ways`
 * that finds a free one. Namesakes pair in their order, and an undefined identity pairs with none.
 */
export function pairItems<T>(
  items: readonly T[],
  others: readonly T[],
  ways: readonly ((item: T) => unknown)[],
  known: Pairing = [],
): Pairing {
  const pairing = items.map((_item, index) => known[index]);
  for (const identify of ways) {
    const taken = new Set(pairing);
    if (!taken.has(undefined)) break;
    const free = [...others.entries()].filter(([index]) => !taken.has(index)).reverse();
    const waiting = groupBy(free, ([, other]) => identify(other));
    waiting.delete(undefined);
    items.forEach((item, index) => (pairing[index] ??= waiting.get(identify(item))?.pop()?.[0]));
  }
  return pairing;
}
