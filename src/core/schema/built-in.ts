import { BUILT_IN_TABLE } from './generated/table.ts';
import { createSchema } from './table.ts';

/** Every kind that the default Kubernetes version serves. */
export const builtInSchema = /* @__PURE__ */ createSchema(BUILT_IN_TABLE);
