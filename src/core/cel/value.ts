import type { Address, Cidr } from '../base/ip.ts';
import type { Schema } from '../schema/openapi/schema.ts';
import { Undecided } from '../base/go/budget.ts';
import type { Time } from '../base/go/time.ts';
import type { UrlParts } from '../base/go/url.ts';

/** The rule fails on the server too: a missing key, a division by zero, an overflow. */
export class RuleError extends Error {
  override name = 'RuleError';
}

/** Values of types that do not fit an operator or function. The server refuses most such rules. */
export class Mismatch extends RuleError {}

/** It reads what only a cluster knows. That may yet be outweighed, as in `unknown || true`. */
export class Unknown extends Undecided {}

export function fail(message: string): never {
  throw new RuleError(message);
}

export interface Semver {
  numbers: [major: bigint, minor: bigint, patch: bigint];
  prerelease: string[];
}

/** The types that JavaScript has no value for, and what stands for each. */
export interface Contents {
  uint: bigint;
  timestamp: Time;
  /** Nanoseconds. */
  duration: bigint;
  optional: Value | undefined;
  type: string;
  /** `isSmall` if Go holds it as a scaled int64, with no digits after the point. */
  quantity: { nanos: bigint; isSmall: boolean };
  url: UrlParts & { text: string };
  ip: Address;
  cidr: Cidr;
  semver: Semver;
  format: string;
  unreadable: undefined;
  /** Why we do not know it. */
  unknown: string;
}

export class Box<T extends keyof Contents = keyof Contents> {
  readonly type: T;
  readonly content: Contents[T];

  constructor(type: T, content: Contents[T]) {
    this.type = type;
    this.content = content;
  }
}

export function isBox<T extends keyof Contents>(value: Value, type: T): value is Box<T> {
  return value instanceof Box && value.type === type;
}

export type CelMap = Map<Value, Value>;

/** A block with declared fields, under their names as written. */
export class Struct extends Map<Value, Value> {
  schema: Schema = {};
}

/** What `Object{…}` or `JSONPatch{…}` makes. */
export class Message extends Map<Value, Value> {
  name = '';
}

/** An `int` is a bigint and a `double` is a number. */
export type Value = null | boolean | bigint | number | string | Uint8Array | Value[] | CelMap | Box;

/** The schemas of `set` and `map` lists, which compare without order and add as unions. */
export const unorderedLists = new WeakMap<Value[], Schema>();

export const NONE = new Box('optional', undefined);
export const optional = (value: Value | undefined) => new Box('optional', value);

/** Stands for a value that does not have its schema's type or format. A rule fails if it looks at it. */
export const UNREADABLE = new Box('unreadable', undefined);

export const unknown = (why: string) => new Box('unknown', why);

export function readable<V extends Value | undefined>(value: V): V {
  if (value !== undefined && isBox(value, 'unknown')) throw new Unknown(value.content);
  return value === UNREADABLE ? fail('a value does not have its type or format') : value;
}

export function typeOf(value: Value): string {
  switch (typeof value) {
    case 'string':
      return 'string';
    case 'boolean':
      return 'bool';
    case 'bigint':
      return 'int';
    case 'number':
      return 'double';
  }
  if (value === null) return 'null_type';
  if (value instanceof Box) return value.type;
  if (value instanceof Map) return 'map';
  return Array.isArray(value) ? 'list' : 'bytes';
}

const PLAIN_TYPES = 'bool bytes double int list map null_type string type uint'.split(' ');

/** What a rule calls each type, as in `type(self) == int`, and what `typeOf` calls it. */
export const TYPE_NAMES = new Map([
  ...PLAIN_TYPES.map((name) => [name, name] as const),
  ['google.protobuf.Timestamp', 'timestamp'],
  ['google.protobuf.Duration', 'duration'],
  ['optional_type', 'optional'],
  ['net.IP', 'ip'],
  ['net.CIDR', 'cidr'],
]);

export function mismatch(operation: string, ...values: Value[]): never {
  values.forEach(readable);
  throw new Mismatch(`${operation} does not work on ${values.map(typeOf).join(' and ')}`);
}

export const int = (value: bigint) =>
  BigInt.asIntN(64, value) === value ? value : fail('a whole number overflows');

export const uint = (value: bigint) =>
  BigInt.asUintN(64, value) === value ? new Box('uint', value) : fail('a whole number overflows');

export const duration = (nanos: bigint) => new Box('duration', int(nanos));

const YEAR_1 = -62_135_596_800_000_000_000n;
const YEAR_10000 = 253_402_300_800_000_000_000n;

export const timestamp = ({ nanos, zone }: Time) =>
  nanos >= YEAR_1 && nanos < YEAR_10000
    ? new Box('timestamp', { nanos, zone })
    : fail('a time is out of range');

/** What an optional holds, if anything. */
export const contentOf = (value: Value) =>
  isBox(value, 'optional') ? value.content : mismatch('?', value);
