import { builtInSchema } from '../../schema/built-in.ts';
import { createSchema } from '../../schema/table.ts';
import { POLICY_API } from './kinds.ts';
import {
  OPERATIONS,
  ORIGIN_TYPES,
  TARGET_OPERATIONS,
  TEMPLATE_TYPES,
  VALUE_SOURCES,
} from './types.ts';

const oneOf = (choices: readonly string[]) => `string(${choices.join('|')})` as const;

// A custom resource keeps what is written, zeros too, so `pointer` is wherever zero can be told from absence.
export const POLICY_TYPES = {
  OverridePolicy: {
    apiVersion: 'string',
    kind: 'string',
    metadata: 'ObjectMeta always',
    spec: 'OverridePolicySpec',
  },
  OverridePolicySpec: {
    resourceSelectors: '[]OverrideSelector',
    overrideRules: '[]OverrideRule required',
  },
  OverrideSelector: {
    apiVersion: 'string pointer required',
    kind: 'string pointer required',
    namespace: 'string',
    name: 'string',
    labelSelector: 'LabelSelector',
    fieldSelector: 'OverrideFieldSelector',
  },
  OverrideFieldSelector: {
    matchFields: '{}string',
    matchExpressions: '[]OverrideFieldRequirement',
  },
  OverrideFieldRequirement: {
    field: 'string pointer required',
    operator: 'string(In|NotIn|Exists|DoesNotExist) pointer required',
    value: '[]string',
  },
  OverrideRule: {
    targetOperations: `[]${oneOf(TARGET_OPERATIONS)}`,
    overriders: 'Overriders required',
  },
  Overriders: {
    template: 'OverrideTemplate',
    origin: '[]OverrideOrigin',
    plaintext: '[]OverridePatch',
    cue: 'string',
    renderedCue: 'string',
  },
  OverridePatch: {
    op: `${oneOf(OPERATIONS)} pointer required`,
    path: 'string pointer required',
    value: 'any pointer',
  },
  OverrideTemplate: {
    type: `${oneOf(TEMPLATE_TYPES)} pointer`,
    operation: `${oneOf(OPERATIONS)} pointer`,
    path: 'string',
    value: 'OverrideConstant',
    valueRef: 'OverrideReference',
    resources: 'OverrideAmounts',
    resourcesOversell: 'OverrideFactors',
    tolerations: '[]Toleration',
    affinity: 'Affinity',
  },
  OverrideAmounts: { requests: '{}intOrString', limits: '{}intOrString' },
  OverrideFactors: { cpuFactor: 'string', memoryFactor: 'string', diskFactor: 'string' },
  OverrideConstant: {
    string: 'string pointer',
    integer: 'int64 pointer',
    float: 'string pointer',
    boolean: 'boolean pointer',
    stringSlice: '[]string',
    integerSlice: '[]int64',
    floatSlice: '[]string',
    stringMap: '{}string',
  },
  OverrideReference: {
    from: `${oneOf(VALUE_SOURCES)} pointer`,
    path: 'string',
    k8s: 'OverrideSelector',
    http: 'OverrideRequest',
  },
  OverrideRequest: {
    url: 'string',
    method: 'string(GET|POST) pointer',
    header: '{}string',
    params: '{}string',
    body: 'any pointer',
    auth: 'OverrideRequestAuth',
  },
  OverrideRequestAuth: {
    staticToken: 'string',
    username: 'string',
    password: 'string',
    authUrl: 'string',
    expireDuration: 'string',
    token: 'string',
    expireAt: 'time',
  },
  OverrideOrigin: {
    type: `${oneOf(ORIGIN_TYPES)} pointer`,
    operation: `${oneOf(OPERATIONS)} pointer`,
    replace: 'boolean',
    containerCount: 'int32 pointer',
    labels: '{}string',
    annotations: '{}string',
    nodeSelector: '{}string',
    tolerations: '[]Toleration',
    affinity: 'Affinity',
    topologySpreadConstraints: '[]TopologySpreadConstraint',
    resourceRequirements: 'OverrideAmounts',
    resourcesOversell: '{}{}string',
    schedulerName: 'string',
    hostNetwork: 'boolean pointer',
  },
} as const;

const kinds = {
  [`${POLICY_API} OverridePolicy`]: 'OverridePolicy',
  [`${POLICY_API} ClusterOverridePolicy`]: 'OverridePolicy cluster',
};

export const policySchema = createSchema({ kinds, types: POLICY_TYPES }, builtInSchema);
