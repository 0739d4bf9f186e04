// The decoded form of the kinds in table.ts, as far as the rules read them.
import type * as api from '../../schema/generated/types.ts';

export type Share = number | string;
export type Resource<Spec> = {
  apiVersion?: string;
  kind?: string;
  metadata: api.ObjectMeta;
  spec: Spec;
};

export type UpdateWeight = { weight: number; matchSelector: api.LabelSelector };
export type UpdatePriority = {
  orderPriority?: { orderedKey: string }[];
  weightPriority?: UpdateWeight[];
};
export type UpdateScatter = { key: string; value: string };
export type InPlaceUpdateStrategy = { gracePeriodSeconds?: number };

export type WorkloadSpec = {
  selector?: api.LabelSelector;
  template: api.PodTemplateSpec;
  revisionHistoryLimit?: number;
};

export type CloneSetUpdateStrategy = {
  type?: string;
  partition?: Share;
  maxUnavailable?: Share;
  maxSurge?: Share;
  paused?: boolean;
  inPlaceUpdateStrategy?: InPlaceUpdateStrategy;
  priorityStrategy?: UpdatePriority;
  scatterStrategy?: UpdateScatter[];
};

export type CloneSetSpec = WorkloadSpec & {
  replicas?: number;
  volumeClaimTemplates?: api.PersistentVolumeClaim[];
  scaleStrategy: { podsToDelete?: string[] };
  updateStrategy: CloneSetUpdateStrategy;
  minReadySeconds?: number;
  progressDeadlineSeconds?: number;
};

export type StatefulSetRollingUpdate = {
  podUpdatePolicy?: string;
  partition?: number;
  maxUnavailable?: Share;
  minReadySeconds?: number;
  paused?: boolean;
  inPlaceUpdateStrategy?: InPlaceUpdateStrategy;
  unorderedUpdate?: { priorityStrategy?: UpdatePriority };
};

export type StatefulSetSpec = WorkloadSpec & {
  replicas?: number;
  serviceName?: string;
  podManagementPolicy?: string;
  updateStrategy: { type?: string; rollingUpdate?: StatefulSetRollingUpdate };
  volumeClaimTemplates?: api.PersistentVolumeClaim[];
  reserveOrdinals?: Share[];
  scaleStrategy?: { maxUnavailable?: Share };
  volumeClaimUpdateStrategy?: { type?: string };
  persistentVolumeClaimRetentionPolicy?: api.StatefulSetPersistentVolumeClaimRetentionPolicy;
};

export type DaemonSetRollingUpdate = {
  rollingUpdateType?: string;
  maxUnavailable?: Share;
  maxSurge?: Share;
  partition?: Share;
  paused?: boolean;
  selector?: api.LabelSelector;
};

export type DaemonSetSpec = WorkloadSpec & {
  updateStrategy: { type?: string; rollingUpdate?: DaemonSetRollingUpdate };
  minReadySeconds?: number;
  burstReplicas?: Share;
  lifecycle?: { inPlaceUpdate?: object };
};

export type CompletionPolicy = {
  type?: string;
  activeDeadlineSeconds?: number | bigint;
  ttlSecondsAfterFinished?: number;
};

export type BroadcastJobSpec = {
  template: api.PodTemplateSpec;
  parallelism?: Share;
  paused?: boolean;
  completionPolicy: CompletionPolicy;
  failurePolicy: { type?: string; restartLimit?: number };
};

export type NestedSpec = WorkloadSpec & {
  replicas?: number;
  volumeClaimTemplates?: api.PersistentVolumeClaim[];
  updateStrategy?: { type?: string; rollingUpdate?: { partition?: number } };
};

export type SubsetTemplate = {
  statefulSetTemplate?: Resource<NestedSpec>;
  advancedStatefulSetTemplate?: Resource<NestedSpec>;
  deploymentTemplate?: Resource<NestedSpec>;
  cloneSetTemplate?: Resource<NestedSpec>;
};

export type Subset = {
  name: string;
  replicas?: Share;
  minReplicas?: Share;
  maxReplicas?: Share;
  nodeSelectorTerm: api.NodeSelectorTerm;
  tolerations?: api.Toleration[];
};

export type Topology = {
  subsets?: Subset[];
  scheduleStrategy?: { type?: string; adaptive?: { reserveUnschedulablePods?: boolean } };
};

export type UnitedDeploymentSpec = {
  replicas?: number;
  selector?: api.LabelSelector;
  template: SubsetTemplate;
  topology: Topology;
  updateStrategy: { type?: string; manualUpdate?: { partitions?: Record<string, number> } };
  revisionHistoryLimit?: number;
};

export type TransferEnv = {
  sourceContainerName?: string;
  sourceContainerNameFrom?: { fieldRef?: api.ObjectFieldSelector };
  envName?: string;
  envNames?: string[];
};

export type Formulas = { cpu?: string; memory?: string };

export type ResourcesPolicy = {
  targetContainersMode: string;
  targetContainersNameRegex?: string;
  resourcesExpr: { limits?: Formulas; requests?: Formulas };
};

export type Sidecar = api.Container & {
  podInjectPolicy?: string;
  upgradeStrategy?: { upgradeType?: string; hotUpgradeEmptyImage?: string };
  shareVolumePolicy?: { type?: string };
  shareVolumeDevicePolicy?: { type?: string };
  transferEnv?: TransferEnv[];
  resourcesPolicy?: ResourcesPolicy;
};

export type SidecarSetUpdateStrategy = {
  type?: string;
  partition?: Share;
  maxUnavailable?: Share;
  paused?: boolean;
  selector?: api.LabelSelector;
  priorityStrategy?: UpdatePriority;
  scatterStrategy?: UpdateScatter[];
};

export type SidecarSetRevision = { revisionName?: string; customVersion?: string; policy?: string };
export type MetadataPatch = { annotations?: Record<string, string>; patchPolicy?: string };

export type SidecarSetSpec = {
  selector?: api.LabelSelector;
  namespace?: string;
  namespaceSelector?: api.LabelSelector;
  initContainers?: Sidecar[];
  containers?: Sidecar[];
  volumes?: api.Volume[];
  imagePullSecrets?: api.LocalObjectReference[];
  updateStrategy?: SidecarSetUpdateStrategy;
  injectionStrategy?: { paused?: boolean; revision?: SidecarSetRevision };
  patchPodMetadata?: MetadataPatch[];
  revisionHistoryLimit?: number;
  /** These two are in 0.7 only. */
  paused?: boolean;
  strategy?: { rollingUpdate?: { maxUnavailable?: Share } };
};

export type SidecarSet = Resource<SidecarSetSpec>;
