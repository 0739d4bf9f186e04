import { unlessThrown } from '../../base/errors.ts';
import {
  childOf,
  isObject,
  itemsOf,
  type Json,
  type JsonObject,
  stringOf,
  valueAt,
} from '../../base/json.ts';
import { type Key, keysInPointer, type Path } from '../../base/path.ts';
import { ChartFault, type ChartFile } from '../chart/chart-file.ts';
import { readSchema } from './validator.ts';

/** A schema, with those that it refers to or is made of. */
function expand(schema: Json | undefined, root: Json, seen: Set<JsonObject>): JsonObject[] {
  if (!isObject(schema) || seen.has(schema)) return [];
  seen.add(schema);
  const reference = stringOf(schema.$ref);
  const target = reference.startsWith('#/') ? valueAt(root, keysInPointer(reference)) : undefined;
  const parts = [target, ...['allOf', 'anyOf', 'oneOf'].flatMap((name) => itemsOf(schema[name]))];
  return [schema, ...parts.flatMap((part) => expand(part, root, seen))];
}

const memberOf = (schema: JsonObject, key: Key) =>
  typeof key === 'number'
    ? schema.items
    : (childOf(schema.properties, key) ?? schema.additionalProperties);

/** All that a chart's schema says of a key. */
export function schemaAt(file: ChartFile | undefined, path: Path): JsonObject[] {
  const root = (file && unlessThrown(ChartFault, () => readSchema(file))) ?? null;
  const step = (schemas: JsonObject[], key: Key) => {
    const seen = new Set<JsonObject>();
    return schemas.flatMap((schema) => expand(memberOf(schema, key), root, seen));
  };
  return path.reduce(step, expand(root, root, new Set()));
}
