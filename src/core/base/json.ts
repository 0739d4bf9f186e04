import type { Key, Path } from './path.ts';

/** JSON as Go reads it: an integer too large for a double stays exact, as a bigint. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json | undefined;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A list or a map. */
export const isCollection = (value: Json | undefined) =>
  typeof value === 'object' && value !== null;

/** Reads a key chosen by the user, which may be `constructor` or `__proto__`. */
export function own<V>(map: Readonly<Record<string, V>> | undefined, key: string): V | undefined {
  return map !== undefined && Object.hasOwn(map, key) ? map[key] : undefined;
}

/** Writes a key chosen by the user; plain assignment would lose `__proto__`. */
export function setOwn<V>(map: Record<string, V>, key: string, value: V): void {
  if (key !== '__proto__') map[key] = value;
  else
    Object.defineProperty(map, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
}

export function childOf(value: unknown, key: Key): Json | undefined {
  if (typeof key === 'number') return Array.isArray(value) ? value[key] : undefined;
  return isObject(value) ? own(value, key) : undefined;
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (let i = 0; i < path.length && value !== undefined; i++)
    value = childOf(value, path[i] ?? '');
  return value;
}

/** The value if it is text, and else an empty one. */
export const stringOf = (value: Json | undefined) => (typeof value === 'string' ? value : '');

export function stringAt(root: Json | undefined, path: Path): string | undefined {
  const value = valueAt(root, path);
  return typeof value === 'string' ? value : undefined;
}

/** The items of a list. Anything else has none. */
export const itemsOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

/** The value if it is a map, and else an empty one. */
export const mapOf = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

export const keysOf = (value: Json | undefined) => Object.keys(mapOf(value));

export const itemsAt = (root: Json | undefined, path: Path) => itemsOf(valueAt(root, path));

export function itemPathsAt(root: Json | undefined, path: Path): Path[] {
  return itemsAt(root, path).map((_item, index) => [...path, index]);
}

/** Deletes a field in place, if it is there. */
export function removeAt(root: Json | undefined, path: Path): void {
  const parent = valueAt(root, path.slice(0, -1));
  if (isObject(parent)) delete parent[String(path.at(-1))];
}

/** Absent, null, or a list or map with nothing in it. */
export function isEmpty(value: unknown): boolean {
  if (value === undefined || value === null) return true;
  if (typeof value !== 'object') return false;
  for (const key in value) if ((value as JsonObject)[key] !== undefined) return false;
  return true;
}

/** Exact equality, apart from key order and keys set to `undefined`. */
export function deepEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => deepEqual(item, b[index]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  for (const key in a) if (!deepEqual(a[key], own(b, key))) return false;
  for (const key in b) if (b[key] !== undefined && own(a, key) === undefined) return false;
  return true;
}

/** Equal for equal values, whatever the order of their keys. */
export function fingerprint(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(fingerprint).join()}]`;
  const entries = Object.entries(value)
    .filter(([, child]) => child !== undefined)
    .map(([key, child]) => `${JSON.stringify(key)}:${fingerprint(child)}`);
  return `{${entries.sort().join()}}`;
}

/** Several times faster than `structuredClone` on manifests, and it unshares aliased values. */
export function clone<T>(value: T): T;
export function clone(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(clone);
  if (!isObject(value)) return value;
  const copy: JsonObject = {};
  for (const key in value) if (value[key] !== undefined) setOwn(copy, key, clone(value[key]));
  return copy;
}

/** Nothing if the text is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
