import { WEBHOOK_LABEL } from '../../base/well-known.ts';
import type { Schema } from '../../schema/table.ts';
import { policySchema } from './schema.ts';

const STARTER = {
  metadata: { labels: { [WEBHOOK_LABEL.key]: WEBHOOK_LABEL.value } },
  spec: {
    resourceSelectors: [{ apiVersion: 'apps/v1', kind: 'Deployment' }],
    overrideRules: [
      {
        overriders: {
          template: {
            type: 'labels',
            operation: 'add',
            path: 'team',
            value: { string: 'platform' },
          },
        },
      },
    ],
  },
};

export const schemaForEditing: Schema = { ...policySchema, starter: () => STARTER };
