import { isObject, type Json } from '../../base/json.ts';
import { spend, STEPS_PER_MAP } from './budget.ts';

/**
 * A Go value. A number is a `float64` and a bigint an `int`. `null` is a nil held by a map or list,
 * and `undefined` is no value at all: only the first fails when a field is asked of it.
 */
export type Value =
  | undefined
  | null
  | boolean
  | number
  | bigint
  | string
  | Integer
  | List
  | Dict
  | Bytes
  | Struct;

/** Any whole number but an `int`. */
export class Integer {
  readonly value: bigint;
  readonly kind: 'int' | 'int64' | 'uint64' | 'uint8';
  readonly type: string;
  /** What its `String` method gives. */
  readonly text: string | undefined;

  constructor(value: bigint, kind: Integer['kind'], type: string = kind, text?: string) {
    this.value = value;
    this.kind = kind;
    this.type = type;
    this.text = text;
  }
}

export const int64 = (value: bigint) => new Integer(BigInt.asIntN(64, value), 'int64');

export interface List extends Array<Value> {
  /** Unset for `ANY_LIST`. */
  type?: string;
  isNil?: boolean;
}

export const ANY_LIST = '[]interface {}';
export const ANY_MAP = 'map[string]interface {}';
export const STRING_MAP = 'map[string]string';
/** Helm's own name for the maps `.` and `.Values`. */
export const VALUES_MAP = 'common.Values';

export const typedList = (items: Value[], type: string): List => Object.assign(items, { type });
export const stringList = (items: string[]) => typedList(items, '[]string');
export const nilList = (type?: string): List => Object.assign([], { type, isNil: true });

/** As much of a `Map` as a dict needs. */
export interface Entries {
  readonly size: number;
  get(key: string): Value;
  has(key: string): boolean;
  keys(): Iterable<string>;
  set(key: string, value: Value): unknown;
  delete(key: string): unknown;
}

/** Several dicts of different types can have the same entries, as after a conversion in Go. */
export class Dict {
  readonly entries: Entries;
  readonly type: string;
  readonly isNil: boolean;

  constructor(entries: Entries = new Map(), type = ANY_MAP, isNil = false) {
    this.entries = entries;
    this.type = type;
    this.isNil = isNil;
  }

  /** In the order of their keys. */
  pairs(): [string, Value][] {
    const keys = [...this.entries.keys()].sort();
    spend(keys.length * 2);
    return keys.map((key) => [key, this.entries.get(key)]);
  }

  /** What a missing key gives. */
  get zero(): Value {
    return this.type === STRING_MAP ? '' : null;
  }
}

export const dictOf = (pairs: Iterable<readonly [string, Value]>, type?: string) =>
  new Dict(new Map(pairs), type);

export const nilDict = (type?: string) => new Dict(new Map(), type, true);

/** A `[]byte`, which is read only when it is needed. */
export class Bytes {
  readonly read: () => string;

  constructor(read: () => string) {
    this.read = read;
  }
}

/** Those of a struct keep their order. */
export class Fields extends Dict {
  override pairs(): [string, Value][] {
    return Array.from(this.entries.keys(), (key) => [key, this.entries.get(key)]);
  }
}

export class Struct {
  /** With a `*` before it, for a pointer. */
  readonly type: string;
  readonly fields: ReadonlyMap<string, Value>;

  constructor(type: string, fields: Record<string, Value> = {}) {
    this.type = type;
    this.fields = new Map(Object.entries(fields));
  }

  /** What its `String` method gives, if it has one. */
  text(): string | undefined {
    return undefined;
  }

  /** What an action prints, which can also call a method of a pointer to it. */
  printed(): Value {
    return this;
  }

  /** What stands for it in JSON. */
  marshalled(): Value {
    return new Fields(new Map([...this.fields].filter(([name]) => name < 'a')));
  }
}

export function typeOf(value: Value): string {
  if (value == null) return '<nil>';
  if (typeof value !== 'object') return kindOf(value);
  if (value instanceof Bytes) return '[]uint8';
  return value.type ?? ANY_LIST;
}

export function kindOf(value: Value): string {
  if (value == null) return 'invalid';
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'number') return 'float64';
  if (typeof value === 'bigint') return 'int';
  if (value instanceof Integer) return value.kind;
  if (value instanceof Dict) return 'map';
  if (value instanceof Struct) return value.type.startsWith('*') ? 'ptr' : 'struct';
  return 'slice';
}

/** What a value is, in a message. */
export function describe(value: Value): string {
  if (value == null) return 'not set';
  if (typeof value === 'string') return 'text';
  if (typeof value === 'boolean') return String(value);
  if (value instanceof Dict) return 'a map';
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'number') return 'a decimal number (float64)';
  return integerOf(value) === undefined
    ? `a ${typeOf(value)}`
    : `a whole number (${typeOf(value)})`;
}

export function integerOf(value: Value): bigint | undefined {
  if (typeof value === 'bigint') return value;
  return value instanceof Integer ? value.value : undefined;
}

/** Also a nil map or list. */
export const isNil = (value: Value) =>
  value == null || ((value instanceof Dict || Array.isArray(value)) && value.isNil === true);

export function isTrue(value: Value): boolean {
  if (typeof value !== 'object') return Boolean(value) || Number.isNaN(value);
  if (value === null) return false;
  if (value instanceof Dict) return value.entries.size > 0;
  if (Array.isArray(value)) return value.length > 0;
  if (value instanceof Integer) return value.value !== 0n;
  return !(value instanceof Bytes) || value.read() !== '';
}

/** Matches `reflect.DeepEqual`. */
export function deeplyEqual(a: Value, b: Value): boolean {
  spend(typeof a === 'string' ? 1 + a.length / 256 : 1);
  if (a == null || b == null) return a == null && b == null;
  if (typeof a !== 'object' || typeof b !== 'object') return a === b;
  if (typeOf(a) !== typeOf(b)) return false;
  if (Array.isArray(a) && Array.isArray(b)) {
    const isAlike = a.length === b.length && !a.isNil === !b.isNil;
    return isAlike && a.every((item, index) => deeplyEqual(item, b[index]));
  }
  if (a instanceof Dict && b instanceof Dict) {
    if (a.entries.size !== b.entries.size || a.isNil !== b.isNil) return false;
    const other = b.entries;
    return a.pairs().every(([key, item]) => other.has(key) && deeplyEqual(item, other.get(key)));
  }
  if (a instanceof Struct && b instanceof Struct) {
    return deeplyEqual(a.marshalled(), b.marshalled());
  }
  if (a instanceof Bytes && b instanceof Bytes) return a.read() === b.read();
  return integerOf(a) === integerOf(b);
}

/** As Go decodes JSON, which makes every number a `float64`. */
export function fromJson(json: Json | undefined): Value {
  spend(isObject(json) ? STEPS_PER_MAP : 2);
  if (Array.isArray(json)) return json.map(fromJson);
  if (isObject(json)) return dictOf(Object.keys(json).map((key) => [key, fromJson(json[key])]));
  return typeof json === 'bigint' ? Number(json) : (json ?? null);
}
