import type { Differences } from './differences.ts';

/** What 1.36 changed since 1.35, by its published API types. */
export const IN_1_36: Differences = {
  kinds: {
    'admissionregistration.k8s.io/v1 MutatingAdmissionPolicy': 'MutatingAdmissionPolicy cluster',
    'admissionregistration.k8s.io/v1 MutatingAdmissionPolicyBinding':
      'MutatingAdmissionPolicyBinding cluster',
  },
  types: {
    ApplyConfiguration: { expression: 'string' },
    CSIDriverSpec: { preventPodSchedulingIfMissing: 'boolean pointer' },
    Device: { nodeAllocatableResourceMappings: '{}NodeAllocatableResourceMapping' },
    DeviceAttribute: {
      ints: '[]int64',
      bools: '[]boolean',
      strings: '[]string',
      versions: '[]string',
    },
    ImageVolumeStatus: { imageRef: 'string required' },
    JSONPatch: { expression: 'string' },
    MutatingAdmissionPolicy: {
      apiVersion: 'string',
      kind: 'string',
      metadata: 'ObjectMeta always',
      spec: 'MutatingAdmissionPolicySpec always',
    },
    MutatingAdmissionPolicyBinding: {
      apiVersion: 'string',
      kind: 'string',
      metadata: 'ObjectMeta always',
      spec: 'MutatingAdmissionPolicyBindingSpec always',
    },
    MutatingAdmissionPolicyBindingSpec: {
      policyName: 'string',
      paramRef: 'ParamRef',
      matchResources: 'MatchResources',
    },
    MutatingAdmissionPolicySpec: {
      paramKind: 'ParamKind',
      matchConstraints: 'MatchResources',
      variables: '[]Variable',
      mutations: '[]Mutation',
      failurePolicy: 'string(Fail|Ignore) pointer',
      matchConditions: '[]MatchCondition merge key=name',
      reinvocationPolicy: 'string(IfNeeded|Never)',
    },
    Mutation: {
      patchType: 'string(ApplyConfiguration|JSONPatch) always required',
      applyConfiguration: 'ApplyConfiguration',
      jsonPatch: 'JSONPatch',
    },
    NodeAllocatableResourceClaimStatus: {
      resourceClaimName: 'string always required',
      containers: '[]string',
      resources: '{}quantity required',
    },
    NodeAllocatableResourceMapping: {
      capacityKey: 'string pointer',
      allocationMultiplier: 'quantity pointer',
    },
    PodSchedulingGroup: { podGroupName: 'string pointer' },
    PodSpec: { schedulingGroup: 'PodSchedulingGroup', workloadRef: null },
    PodStatus: { nodeAllocatableResourceClaimStatuses: '[]NodeAllocatableResourceClaimStatus' },
    ResourceHealth: { message: 'string pointer' },
    VolumeMountStatus: { volumeStatus: 'VolumeStatus' },
    VolumeStatus: { image: 'ImageVolumeStatus' },
  },
};
