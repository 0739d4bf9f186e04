import { fingerprint, type JsonObject, own } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import type { Key } from '../../base/path.ts';
import type { JSONSchemaProps } from '../generated/types.ts';

type Nested = 'items' | 'additionalProperties' | 'properties' | 'allOf' | 'anyOf' | 'oneOf' | 'not';

/** One node of a definition's `openAPIV3Schema`. */
export interface Schema extends Omit<JSONSchemaProps, Nested> {
  items?: Schema;
  additionalProperties?: Schema | boolean;
  properties?: Record<string, Schema>;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
}

/** The fields that an object, or a resource embedded in one, has without declaring them. */
export const isResourceField = (key: string) =>
  key === 'apiVersion' || key === 'kind' || key === 'metadata';

/** The schema of a map's values. */
export function valueSchema({ additionalProperties }: Schema): Schema | undefined {
  return typeof additionalProperties === 'object' ? additionalProperties : undefined;
}

export function childSchema(schema: Schema, key: Key): Schema | undefined {
  if (typeof key === 'number') return schema.items;
  return own(schema.properties, key) ?? valueSchema(schema);
}

/** A test for whether any field, item or value at or under a schema passes `test`. It looks once. */
export function anywhere(test: (schema: Schema) => boolean): (schema: Schema) => boolean {
  const inFields = memoByObject((fields: Record<string, Schema>) =>
    Object.values(fields).some(holds),
  );
  function holds(schema: Schema | undefined): boolean {
    if (!schema) return false;
    if (test(schema) || holds(schema.items) || holds(valueSchema(schema))) return true;
    return schema.properties !== undefined && inFields(schema.properties);
  }
  return holds;
}

export const hasRules = /* @__PURE__ */ anywhere(
  (schema) => (schema['x-kubernetes-validations']?.length ?? 0) > 0,
);

/** What tells an item of a `map` list from the others. */
export function itemKey(item: JsonObject, list: Schema): string {
  return fingerprint(list['x-kubernetes-list-map-keys']?.map((key) => own(item, key)));
}
