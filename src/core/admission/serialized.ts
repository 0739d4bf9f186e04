// An object as the server sends it to a webhook or a policy.
import { clone, isEmpty, isObject, itemsOf, type Json, type JsonObject } from '../base/json.ts';
import type { Kind } from '../rules/plugin.ts';
import { builtInSchema } from '../schema/built-in.ts';
import type { Shape } from '../schema/shape.ts';

function omitEmpty(value: Json | undefined, shape: Shape): void {
  if (shape.type === 'list') for (const item of itemsOf(value)) omitEmpty(item, shape.item);
  if (shape.type !== 'struct' || !isObject(value)) return;
  for (const key in value) {
    const field = shape.fields.get(key);
    const isCollection = field?.shape.type === 'list' || field?.shape.type === 'map';
    if (isCollection && field.presence !== 'always' && isEmpty(value[key])) delete value[key];
    else if (field) omitEmpty(value[key], field.shape);
  }
}

/** A private copy. Go leaves out empty lists and maps, so a patch finds none to write into. */
export function serialized(object: JsonObject, { apiVersion, kind, shape }: Kind): JsonObject {
  const copy = clone(object);
  if (builtInSchema.kind(apiVersion, kind)) omitEmpty(copy, shape);
  else omitEmpty(copy.metadata, builtInSchema.shape('ObjectMeta'));
  return copy;
}
