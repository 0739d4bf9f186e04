import { policySchema } from '../../core/admission/policies/schema.ts';
import type { PolicySpec } from '../../core/admission/policies/types.ts';
import type { PanelProps } from '../../forms/panel.ts';

export const specOf = (object: PanelProps['object']) =>
  object.at('spec').as<PolicySpec>(policySchema.shape('OverridePolicySpec')).kept();
