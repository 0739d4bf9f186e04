import type { Described } from '../../schema/described.ts';
import type { POLICY_TYPES } from './schema.ts';

type Of<Name extends keyof typeof POLICY_TYPES> = Described<typeof POLICY_TYPES, Name>;

export const OPERATIONS = ['add', 'replace', 'remove'];
export const TARGET_OPERATIONS = ['CREATE', 'UPDATE', 'DELETE', 'CONNECT'];
export const VALUE_SOURCES = ['current', 'old', 'owner', 'k8s', 'http'];
export const TEMPLATE_TYPES = [
  'labels',
  'annotations',
  'resources',
  'resourcesOversell',
  'tolerations',
  'affinity',
];
export const ORIGIN_TYPES = [
  'labels',
  'annotations',
  'nodeSelector',
  'tolerations',
  'affinity',
  'topologySpreadConstraints',
  'resourceRequirements',
  'resourceOversell',
  'schedulerName',
  'hostNetwork',
];
export const SIDES = ['requests', 'limits'] as const;

export type OverridePolicy = Of<'OverridePolicy'>;
export type PolicySpec = Of<'OverridePolicySpec'>;
export type ResourceSelector = Of<'OverrideSelector'>;
export type FieldRequirement = Of<'OverrideFieldRequirement'>;
export type OverrideRule = Of<'OverrideRule'>;
export type Overriders = Of<'Overriders'>;
export type Plaintext = Of<'OverridePatch'>;
export type Amounts = Of<'OverrideAmounts'>;
export type Template = Of<'OverrideTemplate'>;
export type Constant = Of<'OverrideConstant'>;
export type Reference = Of<'OverrideReference'>;
export type Origin = Of<'OverrideOrigin'>;
