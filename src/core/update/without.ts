import { clone, type JsonObject, removeAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';

/** A copy that lacks these fields. */
export function without(object: JsonObject, paths: readonly Path[]): JsonObject {
  const copy = clone(object);
  for (const path of paths) removeAt(copy, path);
  return copy;
}
