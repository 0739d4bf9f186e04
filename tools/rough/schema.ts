import { kruiseSchema } from '../../src/core/admission/kruise/schema.ts';
import { policySchema } from '../../src/core/admission/policies/schema.ts';
import { builtInSchema } from '../../src/core/schema/built-in.ts';
import type { Schema } from '../../src/core/schema/table.ts';

const ALL = [builtInSchema, kruiseSchema('1.9'), policySchema];

/** Every kind that needs no definition. */
export const SCHEMA: Schema = {
  shape: (notation) => builtInSchema.shape(notation),
  kinds: () => ALL.flatMap((one) => one.kinds()),
  kind: (apiVersion, kind) => ALL.map((one) => one.kind(apiVersion, kind)).find(Boolean),
};
