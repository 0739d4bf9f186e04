// The decoded form of the kinds in table.ts. What some version or release lacks is optional.
import type { Described } from '../../schema/described.ts';
import type * as api from '../../schema/generated/types.ts';
import type { KRUISE_TYPES, SIDECAR_FIELDS } from './table.ts';

interface Given {
  SidecarContainer: Sidecar;
  StatefulSetPersistentVolumeClaimRetentionPolicy: api.StatefulSetPersistentVolumeClaimRetentionPolicy;
  SubsetTemplate: SubsetTemplate;
  SubsetTopology: Topology;
}

type Types = typeof KRUISE_TYPES & { SidecarFields: typeof SIDECAR_FIELDS };
export type Kruise<Name extends keyof Types> = Described<Types, Name, Given>;

export type Share = number | string;
export type Resource<Spec> = {
  apiVersion?: string;
  kind?: string;
  metadata: api.ObjectMeta;
  spec: Spec;
};

export type WorkloadSpec = { selector?: api.LabelSelector; template: api.PodTemplateSpec };
export type CloneSetSpec = Kruise<'CloneSetSpec'>;
export type StatefulSetSpec = Kruise<'KruiseAlphaStatefulSetSpec'> &
  Partial<Kruise<'KruiseStatefulSetSpec'>>;
export type StatefulSetRollingUpdate = Kruise<'KruiseStatefulSetRollingUpdate'>;
export type DaemonSetSpec = Kruise<'KruiseDaemonSetSpec'>;
export type DaemonSetRollingUpdate = Kruise<'KruiseDaemonSetRollingUpdate'>;
export type BroadcastJobSpec = Kruise<'BroadcastJobSpec'>;

/** What the rules read of any of the workloads that a UnitedDeployment can hold. */
export type NestedSpec = WorkloadSpec &
  Partial<Pick<StatefulSetSpec, 'replicas' | 'volumeClaimTemplates' | 'updateStrategy'>>;
export type SubsetTemplate = Partial<Record<keyof Types['SubsetTemplate'], Resource<NestedSpec>>>;
export type Subset = Kruise<'Subset'>;
export type Topology = { subsets?: Subset[]; scheduleStrategy?: Kruise<'SubsetScheduleStrategy'> };
export type UnitedDeploymentSpec = Kruise<'UnitedDeploymentSpec'>;

export type Sidecar = api.Container & Partial<Kruise<'SidecarFields'>>;
export type TransferEnv = Kruise<'SidecarTransferEnv'>;
export type ResourcesPolicy = Kruise<'SidecarResourcesPolicy'>;
export type MetadataPatch = Kruise<'SidecarSetPatch'>;
export type SidecarSetSpec = Partial<Kruise<'AlphaSidecarSetSpec'>> & {
  /** These two are in 0.7 only. */
  paused?: boolean;
  strategy?: { rollingUpdate?: { maxUnavailable?: Share } };
};
export type SidecarSet = Resource<SidecarSetSpec>;
