import { isObject, valueAt, type JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';

/** A map with something in it. */
export function labelsAt(object: JsonObject, path: Path | undefined): JsonObject | undefined {
  const labels = path && valueAt(object, path);
  return isObject(labels) && Object.keys(labels).length > 0 ? labels : undefined;
}
