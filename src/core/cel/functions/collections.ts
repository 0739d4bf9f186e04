import { spend, Undecided } from '../../base/go/budget.ts';
import { compare, equal, includes } from '../compare.ts';
import { OPERATORS } from '../operators.ts';
import { dispatch, type Overload, overload } from '../overload.ts';
import { Box, contentOf, fail, mismatch, NONE, optional, type Value } from '../value.ts';

const ADDITION = OPERATORS.filter(({ name }) => name === '+');

const add = (a: Value, b: Value) => dispatch(ADDITION, [a, b]) ?? mismatch('sum', a, b);

function extreme(list: Value[], direction: number): Value {
  if (list.length === 0) fail('an empty list has no smallest or largest item');
  return list.reduce((best, item) => (compare(item, best) === direction ? item : best));
}

function flatten(list: Value[], depth = 1n): Value[] {
  if (depth < 0n) fail('flatten has a negative depth');
  spend(list.length);
  if (depth === 0n) return list;
  return list.flatMap((item) => (Array.isArray(item) ? flatten(item, depth - 1n) : [item]));
}

function slice(list: Value[], start: bigint, end: bigint): Value[] {
  if (start < 0n || start > end || end > list.length) fail('an index is outside the list');
  return list.slice(Number(start), Number(end));
}

function range(count: bigint): Value[] {
  const length = Math.max(Number(count), 0);
  spend(length);
  return Array.from({ length }, (_, index) => BigInt(index));
}

function isZero(value: Value): boolean {
  if (value instanceof Box) return value.content === 0n;
  if (typeof value !== 'object' || value === null) return !value;
  if ((value instanceof Map ? value.size : value.length) > 0) return false;
  // For the server, that depends on whether it comes from the object or from the rule.
  throw new Undecided('it asks whether something empty is a zero value');
}

const containsAll = (list: Value[], items: Value[]) => items.every((item) => includes(list, item));
const present = (list: Value[]) => list.map(contentOf).filter((item) => item !== undefined);

export const COLLECTIONS: Overload[] = [
  ...['size', '.size'].flatMap((name) => [
    overload(name, ['list'], (list) => BigInt(list.length)),
    overload(name, ['map'], (map) => BigInt(map.size)),
  ]),
  overload('.isSorted', ['list'], (list) =>
    list.every((item, index) => compare(list[index - 1] ?? item, item) <= 0),
  ),
  overload('.sum', ['list'], (list) => (list.length > 0 ? list.reduce(add) : 0n)),
  overload('.min', ['list'], (list) => extreme(list, -1)),
  overload('.max', ['list'], (list) => extreme(list, 1)),
  overload('.indexOf', ['list', 'any'], (list, value) =>
    BigInt(list.findIndex((item) => equal(item, value))),
  ),
  overload('.lastIndexOf', ['list', 'any'], (list, value) =>
    BigInt(list.findLastIndex((item) => equal(item, value))),
  ),
  overload('.slice', ['list', 'int', 'int'], slice),
  overload('.flatten', ['list'], flatten),
  overload('.flatten', ['list', 'int'], flatten),
  overload('.distinct', ['list'], (list) =>
    list.filter((item, index) => list.findIndex((other) => equal(other, item)) === index),
  ),
  overload('.reverse', ['list'], (list) => list.toReversed()),
  overload('.sort', ['list'], (list) => list.toSorted(compare)),
  overload('lists.range', ['int'], range),

  overload('sets.contains', ['list', 'list'], containsAll),
  overload('sets.equivalent', ['list', 'list'], (a, b) => containsAll(a, b) && containsAll(b, a)),
  overload('sets.intersects', ['list', 'list'], (a, b) => a.some((item) => includes(b, item))),

  overload('optional.none', [], () => NONE),
  overload('optional.of', ['any'], optional),
  overload('optional.ofNonZeroValue', ['any'], (value) => (isZero(value) ? NONE : optional(value))),
  overload('optional.unwrap', ['list'], present),
  overload('.unwrapOpt', ['list'], present),
  overload('.first', ['list'], (list) => optional(list[0])),
  overload('.last', ['list'], (list) => optional(list.at(-1))),
  overload('.hasValue', ['optional'], (value) => value !== undefined),
  overload('.value', ['optional'], (value) =>
    value === undefined ? fail('an optional value is not there') : value,
  ),
];
