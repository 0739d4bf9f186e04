import { NOTHING } from './collections.ts';
/** Up to here, comparing every pair is quicker than building a set. */
const SHORT = 8;

type KeyOf<T> = (item: T) => string | number | undefined;

function hasRepeat<T>(list: readonly T[], keyOf: KeyOf<T>): boolean {
  for (let later = 1; later < list.length; later++) {
    const key = keyOf(list[later] as T);
    for (let earlier = 0; key !== undefined && earlier < later; earlier++) {
      if (keyOf(list[earlier] as T) === key) return true;
    }
  }
  return false;
}

/** The indexes of the items whose key an earlier item has too. Items with no key are left out. */
export function repeats<T>(list: readonly T[] | undefined, keyOf: KeyOf<T>): readonly number[] {
  if (!list || (list.length <= SHORT && !hasRepeat(list, keyOf))) return NOTHING;
  const seen = new Set<string | number>();
  const repeated: number[] = [];
  list.forEach((item, index) => {
    const key = keyOf(item);
    if (key === undefined) return;
    if (seen.has(key)) repeated.push(index);
    seen.add(key);
  });
  return repeated;
}

export const nameOf = (item: { name?: string }) => item.name ?? '';

/** For lists in which several items may go without a name. */
export const nameIfAny = (item: { name?: string }) => item.name || undefined;
