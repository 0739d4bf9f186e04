import {
  childOf,
  fingerprint,
  isObject,
  type Json,
  type JsonObject,
  own,
} from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import type { Key } from '../../base/path.ts';
import type { Kind } from '../../rules/plugin.ts';
import { builtInSchema } from '../../schema/built-in.ts';
import { LIST_KEYS, MAP_TYPES } from '../../schema/generated/list-types.ts';
import { isDefinition } from '../../schema/identity.ts';
import { childSchema, isResourceField, type Schema } from '../../schema/openapi/schema.ts';
import { childShape, type Field, fieldOf, type Shape } from '../../schema/shape.ts';

/** How server-side apply divides a value among its managers. */
export interface Layout {
  /** A map that is owned and replaced whole. */
  isAtomic?: boolean;
  /** For a list whose items are owned one by one: their keys, each with its default or null. A set has none. */
  keys?: JsonObject;
  /** Whether a key is a field of the type, rather than an entry of a map. */
  declares(key: string): boolean;
  child(key: Key): Layout;
}

/** Without a schema, maps are merged and lists are replaced. */
export const UNTYPED: Layout = { declares: () => false, child: () => UNTYPED };

const titleOf = (field: Field) => `${field.owner}.${field.name}`;

/** The table is of the default version. A newer list is merged as `kubectl apply` merges it. */
function keysOf(field: Field): JsonObject | undefined {
  const keys = own(LIST_KEYS, titleOf(field));
  if (keys !== undefined) return keys ?? undefined;
  return field.mergeKey ? { [field.mergeKey]: null } : undefined;
}

const layoutOfShape = memoByObject((shape: Shape): Layout => ({
  isAtomic: shape.type === 'struct' && own(MAP_TYPES, shape.name) === 'atomic',
  declares: (key) => fieldOf(shape, key) !== undefined,
  child(key) {
    const [field, child] = [fieldOf(shape, key), childShape(shape, key)];
    return field ? layoutOfField(field) : child ? layoutOfShape(child) : UNTYPED;
  },
}));

const layoutOfField = memoByObject((field: Field): Layout => {
  const layout = layoutOfShape(field.shape);
  const type = own(MAP_TYPES, titleOf(field));
  const isAtomic = type ? type === 'atomic' : layout.isAtomic;
  return { ...layout, isAtomic, keys: keysOf(field) };
});

const asResource = (layout: Layout): Layout => ({
  ...layout,
  declares: (key) => isResourceField(key) || layout.declares(key),
  child: (key) =>
    key === 'metadata' ? layoutOfShape(builtInSchema.shape('ObjectMeta')) : layout.child(key),
});

const layoutOfSchema = memoByObject((schema: Schema): Layout => {
  const keys = (schema['x-kubernetes-list-map-keys'] ?? []).map((key) => [
    key,
    own(schema.items?.properties, key)?.default ?? null,
  ]);
  const isMerged = ['map', 'set'].includes(schema['x-kubernetes-list-type'] ?? '');
  const layout: Layout = {
    isAtomic: schema['x-kubernetes-map-type'] === 'atomic',
    keys: isMerged ? (Object.fromEntries(keys) as JsonObject) : undefined,
    declares: (key) => own(schema.properties, key) !== undefined,
    child(key) {
      const child = childSchema(schema, key);
      return child ? layoutOfSchema(child) : UNTYPED;
    },
  };
  return schema['x-kubernetes-embedded-resource'] ? asResource(layout) : layout;
});

export function layoutOf(kind: Kind): Layout {
  if (!kind.decode || isDefinition(kind)) return layoutOfShape(kind.shape);
  return asResource(kind.openApi ? layoutOfSchema(kind.openApi) : UNTYPED);
}

/** An item's keys, without those that it lacks and that have no default. */
export function keyValues(item: Json, keys: JsonObject): JsonObject {
  const values = Object.entries(keys).map(([key, fallback]) => {
    const value = childOf(item, key);
    return [key, value === undefined ? (fallback ?? undefined) : value] as const;
  });
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** The name of an item, as in `managedFields`. */
export function itemId(item: Json, keys: JsonObject): string {
  return Object.keys(keys).length > 0
    ? `k:${fingerprint(keyValues(item, keys))}`
    : `v:${fingerprint(item)}`;
}

/** A field or an item that can be owned by itself. */
export interface Part {
  id: string;
  key: Key;
  value: Json;
  layout: Layout;
  isDeclared: boolean;
}

/** Gives nothing for a value that is owned whole. */
export function partsOf(value: Json | undefined, layout: Layout): Part[] | undefined {
  const { keys } = layout;
  const part = (id: string, key: Key, child: Json): Part => ({
    id,
    key,
    value: child,
    layout: layout.child(key),
    isDeclared: typeof key === 'string' && layout.declares(key),
  });
  if (Array.isArray(value))
    return keys && value.map((item, index) => part(itemId(item, keys), index, item));
  if (!isObject(value) || layout.isAtomic) return undefined;
  return Object.entries(value).flatMap(([key, child]) =>
    child === undefined ? [] : part(`f:${key}`, key, child),
  );
}

/** The inverse of `partsOf`. */
export function assemble(like: Json | undefined, parts: readonly Part[]): Json {
  if (Array.isArray(like)) return parts.map(({ value }) => value);
  return Object.fromEntries(parts.map(({ key, value }) => [key, value]));
}
