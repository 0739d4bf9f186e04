import type { Time } from '../base/go/time.ts';
import { compare, equal, includes, keyOf } from './compare.ts';
import { type Overload, overload } from './overload.ts';
import { duration, fail, int, timestamp, uint, unorderedLists, type Value } from './value.ts';

const divisor = (value: bigint) => value || fail('it divides by zero');

const later = (time: Time, by: bigint) => timestamp({ ...time, nanos: time.nanos + by });

const WHOLE: Record<string, (a: bigint, b: bigint) => bigint> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / divisor(b),
  '%': (a, b) => a % divisor(b),
};

/** Adding to a `set` list is a union; in a `map` list, an item replaces the one with its keys. */
function concatenate(a: Value[], b: Value[]): Value[] {
  const schema = unorderedLists.get(a);
  if (!schema) return a.concat(b);
  const keys = schema['x-kubernetes-list-map-keys'];
  const identity = (item: Value) =>
    keys && item instanceof Map ? keys.map((key) => item.get(key) ?? null) : item;
  const union = [...a];
  for (const item of b) {
    const wanted = identity(item);
    const index = union.findIndex((other) => equal(identity(other), wanted));
    union[index < 0 ? union.length : index] = item;
  }
  unorderedLists.set(union, schema);
  return union;
}

function concatenateBytes(a: Uint8Array, b: Uint8Array): Uint8Array {
  const joined = new Uint8Array(a.length + b.length);
  joined.set(a);
  joined.set(b, a.length);
  return joined;
}

export const OPERATORS: Overload[] = [
  overload('==', ['any', 'any'], equal),
  overload('!=', ['any', 'any'], (a, b) => !equal(a, b)),
  overload('<', ['any', 'any'], (a, b) => compare(a, b) < 0),
  overload('<=', ['any', 'any'], (a, b) => compare(a, b) <= 0),
  overload('>', ['any', 'any'], (a, b) => compare(a, b) > 0),
  overload('>=', ['any', 'any'], (a, b) => compare(a, b) >= 0),
  overload('in', ['any', 'list'], (value, list) => includes(list, value)),
  overload('in', ['any', 'map'], (key, map) => map.has(keyOf(key))),
  overload('!_', ['bool'], (value) => !value),
  overload('-_', ['int'], (value) => int(-value)),
  overload('-_', ['double'], (value) => -value),

  ...Object.entries(WHOLE).flatMap(([name, apply]) => [
    overload(name, ['int', 'int'], (a, b) => int(apply(a, b))),
    overload(name, ['uint', 'uint'], (a, b) => uint(apply(a, b))),
  ]),
  overload('+', ['double', 'double'], (a, b) => a + b),
  overload('-', ['double', 'double'], (a, b) => a - b),
  overload('*', ['double', 'double'], (a, b) => a * b),
  overload('/', ['double', 'double'], (a, b) => a / b),

  overload('+', ['string', 'string'], (a, b) => a + b),
  overload('+', ['bytes', 'bytes'], concatenateBytes),
  overload('+', ['list', 'list'], concatenate),
  overload('+', ['duration', 'duration'], (a, b) => duration(a + b)),
  overload('+', ['timestamp', 'duration'], later),
  overload('+', ['duration', 'timestamp'], (a, b) => later(b, a)),
  overload('-', ['duration', 'duration'], (a, b) => duration(a - b)),
  overload('-', ['timestamp', 'timestamp'], (a, b) => duration(a.nanos - b.nanos)),
  overload('-', ['timestamp', 'duration'], (a, b) => later(a, -b)),
];
