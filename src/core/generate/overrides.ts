// The flags --overrides and --override-type.
import {
  clone,
  isObject,
  type Json,
  type JsonObject,
  mapOf,
  own,
  setOwn,
  valueAt,
} from '../base/json.ts';
import { readDocument } from '../yaml/read.ts';
import { CommandError, CommandLine } from './flags.ts';

/** A JSON merge patch. A strategic one also merges lists, by the key that names their items. */
function patched(target: Json | undefined, patch: Json, strategic: boolean): Json {
  if (strategic && Array.isArray(patch) && Array.isArray(target) && target.every(isObject)) {
    const identity = (item: Json) => valueAt(item, ['containerPort']) ?? valueAt(item, ['name']);
    const namesake = (list: Json[], item: Json) =>
      list.find((one) => identity(one) === identity(item));
    const merged = patch.map((item) => patched(namesake(target, item), item, true));
    return [...merged, ...target.filter((old) => namesake(patch, old) === undefined)];
  }
  return isObject(patch) ? patchedMap(mapOf(target), patch, strategic) : patch;
}

function patchedMap(target: JsonObject, patch: JsonObject, strategic: boolean): JsonObject {
  const result = { ...target };
  for (const [key, value = null] of Object.entries(patch)) {
    setOwn(result, key, value === null ? undefined : patched(own(target, key), value, strategic));
  }
  return clone(result);
}

export function override(object: JsonObject, line: CommandLine): JsonObject {
  const text = line.last('overrides');
  if (!text) return object;
  const type = line.last('override-type') ?? 'merge';
  if (type !== 'merge' && type !== 'strategic') {
    throw new CommandError(
      'Only merge and strategic overrides can be read. Remove --overrides, and make its changes in the YAML.',
    );
  }
  const [root] = readDocument(text).roots;
  if (!root?.json || !isObject(root.node.value)) {
    throw new CommandError('--overrides takes one JSON object.');
  }
  return patchedMap(object, root.node.value, type === 'strategic');
}
