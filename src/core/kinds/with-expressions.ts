import type { Strategy } from '../rules/strategy.ts';
import { resourceClaim, resourceClaimTemplate } from './devices/claims.ts';
import { deviceClass } from './devices/device-class.ts';
import { admissionPolicyStrategies } from './extension/policies.ts';
import { mutatingWebhooks, validatingWebhooks } from './extension/webhooks.ts';

/** These need CEL, and so load apart from those in `on-demand.ts`. */
export const strategies: readonly Strategy[] = [
  mutatingWebhooks,
  validatingWebhooks,
  ...admissionPolicyStrategies,
  deviceClass,
  resourceClaim,
  resourceClaimTemplate,
];
