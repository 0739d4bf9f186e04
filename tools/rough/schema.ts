import { kruiseSchema } from '../../src/core/admission/kruise/schema.ts';
import { policySchema } from '../../src/core/admission/override-policies/schema.ts';
import type { JsonObject } from '../../src/core/base/json.ts';
import { identityOf } from '../../src/core/schema/identity.ts';
import { builtInSchema } from '../../src/core/schema/built-in.ts';
import type { Schema } from '../../src/core/schema/table.ts';

const ALL = [builtInSchema, kruiseSchema('1.9'), policySchema];

/** Every kind that needs no definition. */
export const SCHEMA: Schema = {
  shape: (notation) => builtInSchema.shape(notation),
  kinds: () => ALL.flatMap((one) => one.kinds()),
  kind: (apiVersion, kind) => ALL.map((one) => one.kind(apiVersion, kind)).find(Boolean),
};

export function shapeOf(object: JsonObject) {
  const { apiVersion, kind } = identityOf(object);
  return SCHEMA.kind(apiVersion, kind)?.shape;
}
