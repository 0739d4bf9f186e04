// Matches json-patch v4, which the server and webhooks use, and which is laxer than RFC 6902.
import {
  childOf,
  clone,
  isCollection,
  isObject,
  type Json,
  type JsonObject,
  setOwn,
} from '../base/json.ts';
import { keysInPointer, type Path, pointerOf } from '../base/path.ts';
import { quoted } from '../base/wording.ts';

/** The message is a clause, such as "it would remove /a, which is not there". */
export class PatchFault extends Error {}

export type Operation = 'add' | 'replace' | 'remove';

export const isOperation = (op: unknown): op is Operation =>
  op === 'add' || op === 'replace' || op === 'remove';

const INDEX = /^[+-]?\d+$/;

/** A negative index counts from the end. */
const indexIn = (length: number, key: string) =>
  INDEX.test(key) ? Number(key) + (Number(key) < 0 ? length : 0) : NaN;

const step = (value: Json | undefined, key: string) =>
  childOf(value, Array.isArray(value) ? indexIn(value.length, key) : key);

function patchList(list: Json[], op: Operation, key: string, value: Json): boolean {
  const length = list.length + (op === 'add' ? 1 : 0);
  const index = key === '-' ? list.length : indexIn(length, key);
  if (!(index >= 0 && index < length)) return false;
  list.splice(index, op === 'add' ? 0 : 1, ...(op === 'remove' ? [] : [clone(value)]));
  return true;
}

/** Unlike in plain JSON Patch, `replace` creates a missing key. */
function patchMap(map: JsonObject, op: Operation, key: string, value: Json): boolean {
  if (op !== 'remove') setOwn(map, key, clone(value));
  else if (childOf(map, key) === undefined) return false;
  else delete map[key];
  return true;
}

/** Whatever comes before the first slash is passed over. */
function keysIn(pointer: string): string[] {
  if (pointer.includes('/')) return keysInPointer(pointer);
  throw new PatchFault(`the path ${quoted(pointer)} must start with a slash, as in /spec/replicas`);
}

export const valueAtPointer = (object: JsonObject, pointer: string) =>
  pointer ? keysIn(pointer).reduce<Json | undefined>(step, object) : object;

/** Changes the object in place, and gives the place. */
export function patchAt(object: JsonObject, op: Operation, pointer: string, value: Json): Path {
  if (!pointer && op === 'replace' && isObject(value)) {
    for (const key in object) delete object[key];
    for (const key in value) patchMap(object, op, key, value[key] ?? null);
    return [];
  }
  const keys = keysIn(pointer);
  const key = keys.pop() ?? '';
  const parent = keys.reduce<Json | undefined>(step, object);
  const isDone = Array.isArray(parent)
    ? patchList(parent, op, key, value)
    : isObject(parent) && patchMap(parent, op, key, value);
  if (isDone) return [...keys, key];
  const missing = isCollection(parent) ? 'which' : `and ${pointerOf(keys)}`;
  throw new PatchFault(`it would ${op} ${pointer}, ${missing} is not there`);
}
