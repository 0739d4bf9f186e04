// How one layer of values must read for the release to have some values.
import {
  clone,
  deepEqual,
  isEmpty,
  isObject,
  type Json,
  type JsonObject,
  mapOf,
  own,
  removeAt,
  setOwn,
  valueAt,
} from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { applyIntents } from '../../yaml/edit.ts';
import { upToList } from '../values/coalesce.ts';
import type { Setting } from './proposals.ts';

export interface Overriding {
  /** The values of the release. */
  values: JsonObject;
  /** The same without this layer. */
  below: JsonObject;
  /** The layer as the user wrote it, if edits have changed it since. */
  original: JsonObject | undefined;
  /** Whether a key should stay even where it only repeats what is below. */
  isWorthKeeping(path: Path): boolean;
}

/** Helm merges maps and replaces lists, so a change within a list is one of the whole list. */
function atWholeList({ key, value }: Setting, values: JsonObject): Setting {
  const list = upToList(key);
  const path = key.slice(list.length);
  if (path.length === 0) return { key, value };
  const intent =
    value === undefined ? ({ op: 'remove', path } as const) : ({ op: 'set', path, value } as const);
  return { key: list, value: applyIntents(valueAt(values, list) ?? [], [intent]) };
}

function put(layer: JsonObject, path: Path, value: Json): void {
  let map = layer;
  for (const key of path.slice(0, -1).map(String)) {
    const inner = own(map, key);
    setOwn(map, key, (map = isObject(inner) ? inner : {}));
  }
  setOwn(map, String(path.at(-1)), value);
}

/** Parents that this leaves empty go too, unless the user had written them so. */
function drop(layer: JsonObject, path: Path, { original }: Overriding): void {
  if (valueAt(layer, path) === undefined) return;
  removeAt(layer, path);
  for (let parent = path.slice(0, -1); parent.length > 0; parent = parent.slice(0, -1)) {
    if (!isEmpty(valueAt(layer, parent))) return;
    const stub = valueAt(original, parent);
    if (stub !== undefined && isEmpty(stub)) return put(layer, parent, stub);
    removeAt(layer, parent);
  }
}

function override(
  layer: JsonObject,
  path: Path,
  now: Json | undefined,
  wanted: Json | undefined,
  how: Overriding,
): void {
  if (deepEqual(now, wanted)) return;
  const below = valueAt(how.below, path);
  if (isObject(wanted) && (isObject(now) || isObject(below))) {
    // A null that stood for the whole map goes, and what is below shows again.
    if (!isObject(now)) drop(layer, path, how);
    const shown = isObject(now) ? now : mapOf(below);
    for (const key of new Set([...Object.keys(wanted), ...Object.keys(shown)])) {
      override(layer, [...path, key], own(shown, key), own(wanted, key), how);
    }
  } else if (wanted === undefined) {
    const written = valueAt(how.original, path);
    if (!isEmpty(below)) put(layer, path, null);
    else if (written === null) put(layer, path, written);
    else drop(layer, path, how);
  } else if (
    deepEqual(below, wanted) &&
    valueAt(how.original, path) === undefined &&
    !how.isWorthKeeping(path)
  ) {
    drop(layer, path, how);
  } else put(layer, path, wanted);
}

/** A copy of a layer, with the least that gives the release this setting. */
export function withSetting(layer: JsonObject, setting: Setting, how: Overriding): JsonObject {
  const changed = clone(layer);
  const { key, value } = atWholeList(setting, how.values);
  if (!setting.reverts) override(changed, key, valueAt(how.values, key), value, how);
  else if (how.original && valueAt(how.original, key) !== undefined)
    put(changed, key, clone(valueAt(how.original, key) ?? null));
  else if (how.original || !how.isWorthKeeping(key)) drop(changed, key, how);
  return changed;
}
