// The two kinds of patch that a MutatingAdmissionPolicy gives. Each throws a RuleError where the server fails.
import { Undecided } from '../../base/go/budget.ts';
import {
  deepEqual,
  itemsOf,
  type Json,
  type JsonObject,
  mapOf,
  setOwn,
  stringOf,
} from '../../base/json.ts';
import { formatPath, type Path } from '../../base/path.ts';
import { repeats } from '../../base/repeats.ts';
import { Box, fail, Message, readable, typeOf, type Value } from '../../cel/value.ts';
import { type Layout, partsOf } from '../../update/server-side/layout.ts';
import { isOperation, patchAt, PatchFault, valueAtPointer } from '../json-patch.ts';

/** `wanted` is the name that an `Object.…{}` must have in this place. */
export function jsonOf(value: Value, wanted?: string): Json {
  if (readable(value) instanceof Box || value instanceof Uint8Array)
    throw new Undecided(`it writes a value of the type ${typeOf(value)}`);
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  // The server fails on some of these.
  if (wanted && Array.isArray(value) && value.some((item) => item?.constructor === Map))
    throw new Undecided(`it writes a list of maps, and not of ${wanted}{…}`);
  if (Array.isArray(value)) return value.map((item) => jsonOf(item, wanted));
  if (!(value instanceof Map)) return value instanceof Box ? null : value;
  const name = value instanceof Message && value.name !== 'JSONPatch' ? value.name : undefined;
  if (name && wanted && name !== wanted) fail(`it writes ${name}{…} where ${wanted}{…} belongs`);
  const object: JsonObject = {};
  for (const [key, child] of value) {
    if (typeof key !== 'string') fail('it writes a map whose keys are not text');
    const outer = name ?? wanted;
    setOwn(object, key, jsonOf(child, outer && `${outer}.${key}`));
  }
  return object;
}

/** Gives false for a `test` that fails. */
function applyOperation(object: JsonObject, { op, path, from, value = null }: JsonObject): boolean {
  const [to, source] = [stringOf(path), stringOf(from)];
  if (op === 'test') {
    if (typeof valueAtPointer(object, to.replace(/\/[^/]*$/, '')) !== 'object')
      fail(`it would test ${to}, and what holds that is not there`);
    return deepEqual(valueAtPointer(object, to) ?? null, value);
  }
  if (isOperation(op)) patchAt(object, op, to, value);
  else if (op === 'move' || op === 'copy') {
    const taken = valueAtPointer(object, source);
    if (taken === undefined) throw new Undecided(`it would ${op} ${source}, which is not there`);
    if (op === 'move') patchAt(object, 'remove', source, null);
    patchAt(object, 'add', to, taken);
  } else fail(`“${stringOf(op)}” is no operation of a JSON patch`);
  return true;
}

/** Changes the object in place. Gives false if a `test` fails, which calls the whole patch off. */
export function applyJsonPatch(object: JsonObject, operations: Json): boolean {
  try {
    return itemsOf(operations).every((operation) => applyOperation(object, mapOf(operation)));
  } catch (error) {
    if (error instanceof PatchFault) fail(error.message);
    throw error;
  }
}

/** A configuration is merged as by server-side apply, but may not hold what that replaces whole. */
export function requireMergeable(given: Json, layout: Layout, path: Path = []): void {
  if (given === null) throw new Undecided(`it writes null to ${formatPath(path)}`);
  if (typeof given !== 'object') return;
  const parts = partsOf(given, layout);
  if (!parts) fail(`${formatPath(path)} can only be replaced whole, which takes a JSONPatch`);
  if (repeats(parts, ({ id }) => id).length > 0)
    fail(`it has the same item of ${formatPath(path)} twice`);
  for (const part of parts) requireMergeable(part.value, part.layout, [...path, part.key]);
}
