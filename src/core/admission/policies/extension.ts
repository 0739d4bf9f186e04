import type { Extension } from '../../rules/plugin.ts';
import { POLICY_API, POLICY_KINDS } from './kinds.ts';

export const overridePolicies: Extension = {
  title: 'Override policies',
  kinds: POLICY_KINDS.toReversed().map((kind) => ({ apiVersion: POLICY_API, kind })),
};
