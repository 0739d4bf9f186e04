import type { KindId } from '../../schema/table.ts';

export const POLICY_API = 'policy.kcloudlabs.io/v1alpha1';

/** In the order in which they apply. */
export const POLICY_KINDS = ['ClusterOverridePolicy', 'OverridePolicy'];

export const isPolicy = ({ apiVersion, kind }: KindId) =>
  apiVersion === POLICY_API && POLICY_KINDS.includes(kind);

/** Which objects the cluster sends to the policies' webhook. As it is shipped, only labelled ones. */
export type PolicyScope = 'labelled' | 'all';
