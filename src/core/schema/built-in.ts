import { gatesFor, type Overrides } from '../base/gates.ts';
import { DEFAULT_VERSION } from '../base/versions.ts';
import { BUILT_IN_TABLE } from './generated/table.ts';
import { createSchema, type Schema } from './table.ts';

/** Every kind that the default Kubernetes version serves. */
export const builtInSchema = /* @__PURE__ */ createSchema(BUILT_IN_TABLE);

/** The differences between versions load only when one is asked for. */
export async function loadSchema(version: string, gates?: Overrides): Promise<Schema> {
  const hasBeta =
    gates?.MutatingAdmissionPolicy && gatesFor(version, gates).MutatingAdmissionPolicy;
  if (version === DEFAULT_VERSION && !hasBeta) return builtInSchema;
  const { schemaOf, withMutatingPolicies } = await import('./versions/schemas.ts');
  return hasBeta ? withMutatingPolicies(version) : schemaOf(version);
}
