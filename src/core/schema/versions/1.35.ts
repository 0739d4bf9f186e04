import type { Differences } from './differences.ts';

/** What 1.35 changed since 1.34, by its published API types. */
export const IN_1_35: Differences = {
  kinds: {},
  types: {
    CSIDriverSpec: { serviceAccountTokenInSecrets: 'boolean pointer' },
    DeviceAllocationConfiguration: { source: 'string(FromClaim|FromClass) always required' },
    DeviceTaint: { effect: 'string(NoExecute|NoSchedule|None) always required' },
    DeviceToleration: { effect: 'string(NoExecute|NoSchedule|None)' },
    NodeStatus: { declaredFeatures: '[]string' },
    PodCertificateProjection: { userAnnotations: '{}string' },
    PodSpec: { workloadRef: 'WorkloadReference' },
    PodStatus: { allocatedResources: '{}quantity', resources: 'ResourceRequirements' },
    Toleration: { operator: 'string(Equal|Exists|Gt|Lt)' },
    WorkloadReference: {
      name: 'string always required',
      podGroup: 'string always required',
      podGroupReplicaKey: 'string',
    },
  },
};
