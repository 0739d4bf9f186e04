import type { Json } from '../../base/json.ts';
import type {
  Affinity,
  LabelSelector,
  ObjectMeta,
  Toleration,
  TopologySpreadConstraint,
} from '../../schema/generated/types.ts';

type StringMap = Record<string, string>;
type Integer = number | bigint;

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

export type OverridePolicy = {
  apiVersion?: string;
  kind?: string;
  metadata: ObjectMeta;
  spec?: PolicySpec;
};

export type PolicySpec = { resourceSelectors?: ResourceSelector[]; overrideRules?: OverrideRule[] };

export type ResourceSelector = {
  apiVersion?: string;
  kind?: string;
  namespace?: string;
  name?: string;
  labelSelector?: LabelSelector;
  fieldSelector?: FieldSelector;
};

export type FieldSelector = { matchFields?: StringMap; matchExpressions?: FieldRequirement[] };

export type FieldRequirement = { field?: string; operator?: string; value?: string[] };

export type OverrideRule = { targetOperations?: string[]; overriders?: Overriders };

export type Overriders = {
  template?: Template;
  cue?: string;
  origin?: Origin[];
  plaintext?: Plaintext[];
  renderedCue?: string;
};

export type Plaintext = { op?: string; path?: string; value?: Json };

export type Amounts = { [side in (typeof SIDES)[number]]?: Record<string, string | number> };

export type Template = {
  type?: string;
  operation?: string;
  path?: string;
  value?: Constant;
  valueRef?: Reference;
  resources?: Amounts;
  resourcesOversell?: Factors;
  tolerations?: Toleration[];
  affinity?: Affinity;
};

export type Factors = { cpuFactor?: string; memoryFactor?: string; diskFactor?: string };

export type Constant = {
  string?: string;
  integer?: Integer;
  float?: string;
  boolean?: boolean;
  stringSlice?: string[];
  integerSlice?: Integer[];
  floatSlice?: string[];
  stringMap?: StringMap;
};

export type Reference = {
  from?: string;
  path?: string;
  k8s?: ResourceSelector;
  http?: { url?: string; method?: string };
};

export type Origin = {
  type?: string;
  operation?: string;
  replace?: boolean;
  containerCount?: number;
  labels?: StringMap;
  annotations?: StringMap;
  nodeSelector?: StringMap;
  tolerations?: Toleration[];
  affinity?: Affinity;
  topologySpreadConstraints?: TopologySpreadConstraint[];
  resourceRequirements?: Amounts;
  resourcesOversell?: Record<string, StringMap>;
  schedulerName?: string;
  hostNetwork?: boolean;
};
