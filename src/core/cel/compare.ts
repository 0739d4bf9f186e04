import { deepEqual } from '../base/json.ts';
import { spend } from '../base/go/budget.ts';
import { Box, type CelMap, fail, isBox, mismatch, readable, type Semver } from './value.ts';
import { unorderedLists, type Value } from './value.ts';

type Ordered = number | bigint | string | boolean;

export const sign = (a: Ordered, b: Ordered) => (a < b ? -1 : a > b ? 1 : 0);

function numberOf(value: Value): number | bigint | undefined {
  if (typeof value === 'bigint' || typeof value === 'number') return value;
  return isBox(value, 'uint') ? value.content : undefined;
}

/** Numbers that are equal are one key, whatever their type. */
export function keyOf(value: Value): Value {
  const number = numberOf(value);
  return number !== undefined && Number.isInteger(Number(number)) ? BigInt(number) : value;
}

/** Compares item by item; where one runs out first, it is the smaller. */
function compareSequences<T>(a: ArrayLike<T>, b: ArrayLike<T>, by: (a: T, b: T) => number): number {
  for (let i = 0; ; i++) {
    const [left, right] = [a[i], b[i]];
    if (left === undefined || right === undefined) return sign(a.length, b.length);
    const order = by(left, right);
    if (order !== 0) return order;
  }
}

function comparePrereleaseParts(a: string, b: string): number {
  const [isNumberA, isNumberB] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  return isNumberA && isNumberB
    ? sign(BigInt(a), BigInt(b))
    : sign(isNumberB, isNumberA) || sign(a, b);
}

export function compareVersions(a: Semver, b: Semver): number {
  return (
    compareSequences(a.numbers, b.numbers, sign) ||
    sign(a.prerelease.length === 0, b.prerelease.length === 0) ||
    compareSequences(a.prerelease, b.prerelease, comparePrereleaseParts)
  );
}

export function compare(a: Value, b: Value): number {
  const [left, right] = [numberOf(a), numberOf(b)];
  if (left !== undefined && right !== undefined) {
    if (Number.isNaN(left) || Number.isNaN(right)) fail('NaN has no order');
    return sign(left, right);
  }
  if (typeof a === 'string' && typeof b === 'string') {
    spend(Math.min(a.length, b.length) / 10);
    return sign(a, b);
  }
  if (typeof a === 'boolean' && typeof b === 'boolean') return sign(a, b);
  if (a instanceof Uint8Array && b instanceof Uint8Array) return compareSequences(a, b, sign);
  if (isBox(a, 'timestamp') && isBox(b, 'timestamp')) return sign(a.content.nanos, b.content.nanos);
  if (isBox(a, 'duration') && isBox(b, 'duration')) return sign(a.content, b.content);
  return mismatch('comparing', a, b);
}

export const includes = (list: Value[], value: Value) => list.some((item) => equal(value, item));

function equalLists(a: Value[], b: Value[]): boolean {
  if (a.length !== b.length) return false;
  if (a.every((item, i) => equal(item, b[i] ?? null))) return true;
  // Only the list on the left decides whether order counts.
  return unorderedLists.has(a) && b.every((item) => includes(a, item));
}

function equalMaps(a: CelMap, b: CelMap): boolean {
  if (a.size !== b.size) return false;
  for (const [key, value] of a) {
    const other = b.get(key);
    if (other === undefined || !equal(value, other)) return false;
  }
  return true;
}

function equalBoxes(a: Box, b: Box): boolean {
  if (isBox(a, 'optional') && isBox(b, 'optional')) {
    if (a.content === undefined || b.content === undefined) return a.content === b.content;
    return equal(a.content, b.content);
  }
  if (isBox(a, 'quantity') && isBox(b, 'quantity')) return a.content.nanos === b.content.nanos;
  if (isBox(a, 'timestamp') && isBox(b, 'timestamp')) return compare(a, b) === 0;
  return a.type === b.type && deepEqual(a.content, b.content);
}

export function equal(a: Value, b: Value): boolean {
  spend(typeof a === 'string' && typeof b === 'string' ? 1 + Math.min(a.length, b.length) / 10 : 1);
  if (readable(a) === readable(b)) return true;
  const [left, right] = [numberOf(a), numberOf(b)];
  if (left !== undefined && right !== undefined)
    return sign(left, right) === 0 && !Number.isNaN(left) && !Number.isNaN(right);
  if (Array.isArray(a)) return Array.isArray(b) && equalLists(a, b);
  if (a instanceof Map) return b instanceof Map && equalMaps(a, b);
  if (a instanceof Box) return b instanceof Box && equalBoxes(a, b);
  if (!(a instanceof Uint8Array && b instanceof Uint8Array)) return false;
  spend(a.length / 10);
  return compare(a, b) === 0;
}
