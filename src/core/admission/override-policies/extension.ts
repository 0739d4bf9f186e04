import { WEBHOOK_LABEL } from '../../base/well-known.ts';
import type { Extension } from '../../rules/plugin.ts';
import { POLICY_API, POLICY_KINDS, type PolicyScope } from './kinds.ts';

export interface PolicyOptions {
  /** The objects that override policies reach: those with the webhook's label (the default), or all. */
  policyScope?: PolicyScope;
}

export const overridePolicies: Extension<PolicyOptions> = {
  title: 'Override policies',
  kinds: POLICY_KINDS.toReversed().map((kind) => ({ apiVersion: POLICY_API, kind })),
  authors: { policy: 'Written by a policy rule' },
  choice: {
    option: 'policyScope',
    flag: 'policy-scope',
    label: 'Override policies reach',
    values: {
      labelled: `Policies reach those labelled ${WEBHOOK_LABEL.key}: ${WEBHOOK_LABEL.value}`,
      all: 'Policies reach all',
    },
  },
  load: async ({ policyScope = 'labelled' }) =>
    (await import('./plugin.ts')).createPolicies(policyScope),
  loadSchema: async () => (await import('./editing.ts')).schemaForEditing,
};
