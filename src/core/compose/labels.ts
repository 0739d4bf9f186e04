import { isObject, valueAt, type JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';

/** A map with something in it. */
export function labelsAt(object: JsonObject, path: Path | undefined): JsonObject | undefined {
  const labels = path && valueAt(object, path);
  return isObject(labels) && Object.keys(labels).length > 0 ? labels : undefined;
}

/** The entries of a map of labels, each as `key=value`. */
export const labelTexts = (object: JsonObject, path: Path) =>
  Object.entries(labelsAt(object, path) ?? {}).map(
    ([key, value]) => `${key}=${typeof value === 'object' ? '' : String(value)}`,
  );

export function splitLabel(text: string): [key: string, value: string] {
  const [key = '', ...value] = text.split('=');
  return [key, value.join('=')];
}
