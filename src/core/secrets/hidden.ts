// A Secret as a comparison shows it.
import { childOf, deepEqual, isObject, type Json, type JsonObject, keysOf } from '../base/json.ts';
import type { Path } from '../base/path.ts';

export const HIDDEN = '(hidden)';
export const DIFFERS = '(hidden, differs)';

const isPublic = (path: Path) =>
  /^(apiVersion|kind|type|immutable|metadata\.(name|namespace|labels(\..+)?))$/.test(
    path.join('.'),
  );

/** A part of a Secret, of which only the keys show, and whether a value is the one in `other`. */
export function hiddenInSecret(
  value: Json | undefined,
  other: Json | undefined,
  path: Path,
): Json | undefined {
  if (value === undefined || isPublic(path)) return value;
  if (isObject(value)) return hiddenSecret(value, other, path);
  return other === undefined || deepEqual(value, other) ? HIDDEN : DIFFERS;
}

export const hiddenSecret = (map: JsonObject, other?: Json, path: Path = []): JsonObject =>
  Object.fromEntries(
    keysOf(map).map((key) => [key, hiddenInSecret(map[key], childOf(other, key), [...path, key])]),
  );
