import type { Finding } from '../base/finding.ts';
import { childOf, deepEqual, isObject, type Json, type JsonObject, own } from '../base/json.ts';
import type { Key, Path } from '../base/path.ts';
import { childSchema, itemKey, type Schema } from '../schema/openapi/schema.ts';

/** A value of an object, with its schema and the value that it replaces. */
export interface Site {
  value: Json;
  schema: Schema;
  /** Absent on a create, and wherever the server cannot tell which stored value this one was. */
  old?: Json;
  parent?: Site;
  key?: Key;
  children?: Site[];
}

/** The server's name for no field in particular. */
export const NO_FIELD = '<nil>';

function hasIdentity(item: Json, list: Schema): item is JsonObject {
  const isScalar = (key: string) => typeof (childOf(item, key) ?? null) !== 'object';
  return isObject(item) && (list['x-kubernetes-list-map-keys'] ?? []).every(isScalar);
}

function itemsOf(parent: Site, list: Json[]): Site[] {
  const { schema, old } = parent;
  const { items } = schema;
  if (!items) return [];
  // Only the items of a `map` list have an identity.
  const stored = new Map<string, Json>();
  if (Array.isArray(old) && schema['x-kubernetes-list-type'] === 'map') {
    for (const item of old.toReversed())
      if (isObject(item)) stored.set(itemKey(item, schema), item);
  }
  return list.map((value, key) => {
    const was =
      stored.size > 0 && hasIdentity(value, schema)
        ? stored.get(itemKey(value, schema))
        : undefined;
    return { value, schema: items, old: was, parent, key };
  });
}

function findChildren(parent: Site): Site[] {
  if (Array.isArray(parent.value)) return itemsOf(parent, parent.value);
  const children: Site[] = [];
  if (!isObject(parent.value)) return children;
  for (const key in parent.value) {
    const [value, schema] = [parent.value[key], childSchema(parent.schema, key)];
    if (value !== undefined && schema)
      children.push({ value, schema, old: childOf(parent.old, key), parent, key });
  }
  return children;
}

/** The fields, items or values inside that have a schema. */
export const childrenOf = (place: Site) => (place.children ??= findChildren(place));

export const sizeOf = (value: object) =>
  Object.values(value).filter((child) => child !== undefined).length;

/**
 * An update may keep a faulty value that it leaves alone. A block with a field that has no schema
 * always counts as changed. Matches CorrelatedObject.CachedDeepEqual.
 */
export function isUnchanged(place: Site): boolean {
  const { value, old, schema } = place;
  const byChildren = Array.isArray(value)
    ? Array.isArray(old) && schema['x-kubernetes-list-type'] === 'map'
    : isObject(old);
  if (!byChildren || typeof value !== 'object' || value === null) return deepEqual(value, old);
  const children = childrenOf(place);
  const size = sizeOf(value);
  return size === sizeOf(Object(old)) && size === children.length && children.every(isUnchanged);
}

export function pathOf({ parent, key }: Site): Path {
  return parent && key !== undefined ? [...pathOf(parent), key] : [];
}

/** The schema validator writes a map's key as `.key`, and every other check as `[key]`. */
export type MapKeys = 'dotted' | 'bracketed';

/** The server's spelling of a place; empty for the whole object. */
export function fieldOf({ parent, key }: Site, mapKeys: MapKeys): string {
  if (!parent || key === undefined) return '';
  const before = fieldOf(parent, mapKeys);
  const isBracketed =
    typeof key === 'number' || (mapKeys === 'bracketed' && !own(parent.schema.properties, key));
  return isBracketed ? `${before}[${key}]` : joinFields(before, key);
}

export const joinFields = (parent: string, child: string) =>
  parent && child ? `${parent}.${child}` : parent || child;

/** A refusal of the value at a place, or of its field `child`. */
export function refusal(
  place: Site,
  mapKeys: MapKeys,
  reason: string,
  message: string,
  child?: string,
): Finding {
  const field = joinFields(fieldOf(place, mapKeys), child ?? '') || NO_FIELD;
  const path = child === undefined ? pathOf(place) : [...pathOf(place), child];
  return { source: 'error', reason, field, path, message };
}

export function unchecked(place: Site, reason: string, message: string): Finding {
  return { ...refusal(place, 'bracketed', reason, message), source: 'unchecked' };
}
