import { childOf } from '../base/json.ts';
import type { Path } from '../base/path.ts';

/** For a list that the server has thinned out: where each item that is left was written. */
const writtenIndexes = new WeakMap<object, readonly number[]>();

/** A list without some of its items. Findings about the others still land where those are written. */
export function withoutItems<T>(list: readonly T[], isDropped: (item: T) => boolean): T[] {
  const kept = list.filter((item) => !isDropped(item));
  const indexes = list.flatMap((item, index) => (isDropped(item) ? [] : [index]));
  writtenIndexes.set(kept, indexes);
  return kept;
}

/** Turns a path in the object that the rules see into the path in the text. */
export function writtenPath(object: unknown, path: Path): Path {
  let value = object;
  return path.map((key) => {
    const indexes = Array.isArray(value) ? writtenIndexes.get(value) : undefined;
    const written = typeof key === 'number' ? indexes?.[key] : undefined;
    value = childOf(value, key);
    return written ?? key;
  });
}
