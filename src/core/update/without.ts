import { clone, isObject, type JsonObject, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';

/** A copy that lacks these fields. */
export function without(object: JsonObject, paths: readonly Path[]): JsonObject {
  const copy = clone(object);
  for (const path of paths) {
    const parent = valueAt(copy, path.slice(0, -1));
    if (isObject(parent)) delete parent[String(path.at(-1))];
  }
  return copy;
}
