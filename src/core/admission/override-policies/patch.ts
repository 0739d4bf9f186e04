import { Pointer } from 'rfc6902';
import { childOf, clone, isObject, type Json, type JsonObject, setOwn } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { quoted } from '../../base/wording.ts';
import { Denial, TEMPLATE } from './run.ts';
import type { Plaintext } from './types.ts';

const INDEX = /^[+-]?\d+$/;

export const NO_OPERATION = 'It names no operation. Use add, replace or remove.';

export const pointerTo = (path: Path) => new Pointer(['', ...path.map(String)]).toString();

/** Upstream passes over whatever comes before the first slash. */
const tokensOf = (pointer: string) =>
  Pointer.fromJSON(pointer.slice(pointer.indexOf('/'))).tokens.slice(1);

/** A negative index counts from the end. */
const indexIn = (length: number, key: string) =>
  INDEX.test(key) ? Number(key) + (Number(key) < 0 ? length : 0) : NaN;

const step = (value: Json | undefined, key: string) =>
  childOf(value, Array.isArray(value) ? indexIn(value.length, key) : key);

function patchList(list: Json[], op: string, key: string, value: Json): boolean {
  const length = list.length + (op === 'add' ? 1 : 0);
  const index = key === '-' ? list.length : indexIn(length, key);
  if (!(index >= 0 && index < length)) return false;
  list.splice(index, op === 'add' ? 0 : 1, ...(op === 'remove' ? [] : [clone(value)]));
  return true;
}

/** Unlike in plain JSON Patch, `replace` creates a missing key. */
function patchMap(map: JsonObject, op: string, key: string, value: Json): boolean {
  if (op !== 'remove') setOwn(map, key, clone(value));
  else if (childOf(map, key) === undefined) return false;
  else delete map[key];
  return true;
}

/** Changes the object in place, as upstream's JSON Patch would. Gives the place. `source` is the part of the rule that asks for it. */
export function patch(
  object: JsonObject,
  { op, path = '', value = null }: Plaintext,
  source: Path,
): Path {
  if (op !== 'add' && op !== 'replace' && op !== 'remove') {
    throw new Denial([...TEMPLATE, 'operation'], NO_OPERATION, 'PolicyNoOperation');
  }
  if (!path && op === 'replace' && isObject(value)) {
    for (const key in object) delete object[key];
    for (const key in value) patchMap(object, op, key, value[key] ?? null);
    return [];
  }
  if (!path.includes('/')) {
    throw new Denial(
      source,
      `The path ${quoted(path)} must start with a slash, as in /spec/replicas.`,
    );
  }
  const keys = tokensOf(path);
  const key = keys.pop() ?? '';
  const parent = keys.reduce<Json | undefined>(step, object);
  const isDone = Array.isArray(parent)
    ? patchList(parent, op, key, value)
    : isObject(parent) && patchMap(parent, op, key, value);
  if (isDone) return [...keys, key];
  const missing =
    parent !== null && typeof parent === 'object' ? 'which' : `and ${pointerTo(keys)}`;
  throw new Denial(source, `It would ${op} ${path}, ${missing} is not there.`);
}
