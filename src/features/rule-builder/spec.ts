import { POLICY_API } from '../../core/admission/override-policies/kinds.ts';
import { policySchema } from '../../core/admission/override-policies/schema.ts';
import type { OverridePolicy, PolicySpec } from '../../core/admission/override-policies/types.ts';
import type { JsonObject } from '../../core/base/json.ts';
import { decode } from '../../core/schema/decode.ts';
import type { PanelProps } from '../../forms/panel.ts';

export const specOf = (object: PanelProps['object']) =>
  object.at('spec').as<PolicySpec>(policySchema.shape('OverridePolicySpec')).kept();

export function selectorsOf(policy: JsonObject) {
  const shape = policySchema.kind(POLICY_API, 'OverridePolicy')?.shape;
  // Decoding is where JSON becomes a declared type.
  const decoded = shape && (decode(policy, shape).object as OverridePolicy);
  return decoded?.spec?.resourceSelectors ?? [];
}
