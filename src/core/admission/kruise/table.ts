import { BUILT_IN_TABLE } from '../../schema/generated/table.ts';
import { KRUISE_ALPHA, KRUISE_BETA } from './extension.ts';
import type { SchemaTable } from '../../schema/table.ts';

const SHARE = 'intOrString pointer';
const POD_UPDATES = 'string(ReCreate|InPlaceIfPossible|InPlaceOnly)';

const resource = (spec: string) => ({
  apiVersion: 'string',
  kind: 'string',
  metadata: 'ObjectMeta always',
  spec: `${spec} always`,
  status: 'any',
});

const nested = (spec: string) => ({
  metadata: 'ObjectMeta always',
  spec: `${spec} always required`,
});

const workload = {
  selector: 'LabelSelector required',
  template: 'PodTemplateSpec always required',
  revisionHistoryLimit: 'int32 pointer',
} as const;

const statefulSetSpec = {
  ...workload,
  replicas: 'int32 pointer',
  serviceName: 'string',
  podManagementPolicy: 'string(OrderedReady|Parallel)',
  updateStrategy: 'KruiseStatefulSetUpdateStrategy always',
  volumeClaimTemplates: '[]PersistentVolumeClaim',
} as const;

const daemonSetSpec = {
  ...workload,
  updateStrategy: 'KruiseDaemonSetUpdateStrategy always',
  minReadySeconds: 'int32',
  burstReplicas: SHARE,
  lifecycle: 'KruiseLifecycle',
} as const;

const sidecarSetSpec = {
  selector: 'LabelSelector',
  namespaceSelector: 'LabelSelector',
  initContainers: '[]SidecarContainer',
  containers: '[]SidecarContainer',
  volumes: '[]Volume',
  imagePullSecrets: '[]LocalObjectReference',
  updateStrategy: 'SidecarSetUpdateStrategy always',
  injectionStrategy: 'SidecarSetInjectionStrategy always',
  patchPodMetadata: '[]SidecarSetPatch',
  revisionHistoryLimit: 'int32 pointer',
} as const;

/** What a SidecarSet's container has besides the fields of any container. */
export const SIDECAR_FIELDS = {
  podInjectPolicy: 'string(BeforeAppContainer|AfterAppContainer)',
  upgradeStrategy: 'SidecarUpgradeStrategy always',
  shareVolumePolicy: 'SidecarSharing always',
  shareVolumeDevicePolicy: 'SidecarSharing',
  transferEnv: '[]SidecarTransferEnv',
  resourcesPolicy: 'SidecarResourcesPolicy',
} as const;

export const KRUISE_TYPES = {
  KruiseLifecycle: {
    preNormal: 'KruiseHook',
    inPlaceUpdate: 'KruiseHook',
    preDelete: 'KruiseHook',
  },
  KruiseHook: {
    labelsHandler: '{}string',
    finalizersHandler: '[]string',
    markPodNotReady: 'boolean',
  },
  InPlaceUpdateStrategy: { gracePeriodSeconds: 'int32' },
  UpdatePriority: { orderPriority: '[]UpdateOrder', weightPriority: '[]UpdateWeight' },
  UpdateOrder: { orderedKey: 'string always required' },
  UpdateWeight: {
    weight: 'int32 always required',
    matchSelector: 'LabelSelector always required',
  },
  UpdateScatter: { key: 'string always required', value: 'string always required' },

  CloneSet: resource('CloneSetSpec'),
  CloneSetSpec: {
    ...workload,
    replicas: 'int32 pointer',
    volumeClaimTemplates: '[]PersistentVolumeClaim',
    scaleStrategy: 'CloneSetScaleStrategy always',
    updateStrategy: 'CloneSetUpdateStrategy always',
    minReadySeconds: 'int32',
    progressDeadlineSeconds: 'int32 pointer',
    lifecycle: 'KruiseLifecycle',
  },
  CloneSetScaleStrategy: {
    podsToDelete: '[]string',
    maxUnavailable: SHARE,
    disablePVCReuse: 'boolean',
  },
  CloneSetUpdateStrategy: {
    type: POD_UPDATES,
    partition: SHARE,
    maxUnavailable: SHARE,
    maxSurge: SHARE,
    paused: 'boolean',
    inPlaceUpdateStrategy: 'InPlaceUpdateStrategy',
    priorityStrategy: 'UpdatePriority',
    scatterStrategy: '[]UpdateScatter',
  },

  KruiseAlphaStatefulSet: resource('KruiseAlphaStatefulSetSpec'),
  KruiseAlphaStatefulSetSpec: statefulSetSpec,
  KruiseStatefulSet: resource('KruiseStatefulSetSpec'),
  KruiseStatefulSetSpec: {
    ...statefulSetSpec,
    ordinals: 'StatefulSetOrdinals',
    reserveOrdinals: '[]intOrString',
    scaleStrategy: 'KruiseStatefulSetScaleStrategy',
    volumeClaimUpdateStrategy: 'ClaimUpdateStrategy always',
    persistentVolumeClaimRetentionPolicy: 'StatefulSetPersistentVolumeClaimRetentionPolicy',
    lifecycle: 'KruiseLifecycle',
  },
  KruiseStatefulSetUpdateStrategy: {
    type: 'string(RollingUpdate|OnDelete)',
    rollingUpdate: 'KruiseStatefulSetRollingUpdate',
  },
  KruiseStatefulSetRollingUpdate: {
    podUpdatePolicy: POD_UPDATES,
    partition: 'int32 pointer',
    maxUnavailable: SHARE,
    minReadySeconds: 'int32 pointer',
    paused: 'boolean',
    inPlaceUpdateStrategy: 'InPlaceUpdateStrategy',
    unorderedUpdate: 'UnorderedUpdate',
  },
  UnorderedUpdate: { priorityStrategy: 'UpdatePriority' },
  KruiseStatefulSetScaleStrategy: { maxUnavailable: SHARE },
  ClaimUpdateStrategy: { type: 'string(OnDelete|OnPodRollingUpdate)' },

  KruiseAlphaDaemonSet: resource('KruiseAlphaDaemonSetSpec'),
  KruiseAlphaDaemonSetSpec: daemonSetSpec,
  KruiseDaemonSet: resource('KruiseDaemonSetSpec'),
  KruiseDaemonSetSpec: { ...daemonSetSpec, scaleStrategy: 'KruiseDaemonSetScaleStrategy' },
  KruiseDaemonSetScaleStrategy: { partitionedScaling: 'boolean' },
  KruiseDaemonSetUpdateStrategy: {
    type: 'string(RollingUpdate|OnDelete)',
    rollingUpdate: 'KruiseDaemonSetRollingUpdate',
  },
  KruiseDaemonSetRollingUpdate: {
    rollingUpdateType: 'string(Standard|InPlaceIfPossible)',
    maxUnavailable: SHARE,
    maxSurge: SHARE,
    partition: SHARE,
    paused: 'boolean pointer',
    selector: 'LabelSelector',
  },

  BroadcastJob: resource('BroadcastJobSpec'),
  BroadcastJobSpec: {
    template: workload.template,
    parallelism: SHARE,
    paused: 'boolean',
    completionPolicy: 'BroadcastCompletionPolicy always',
    failurePolicy: 'BroadcastFailurePolicy always',
  },
  BroadcastCompletionPolicy: {
    type: 'string(Always|Never)',
    activeDeadlineSeconds: 'int64 pointer',
    ttlSecondsAfterFinished: 'int32 pointer',
  },
  BroadcastFailurePolicy: { type: 'string(FailFast|Continue|Pause)', restartLimit: 'int32' },

  UnitedDeployment: resource('UnitedDeploymentSpec'),
  UnitedDeploymentSpec: {
    ...workload,
    replicas: 'int32 pointer',
    template: 'SubsetTemplate always',
    topology: 'SubsetTopology always',
    updateStrategy: 'UnitedDeploymentUpdateStrategy always',
  },
  SubsetTemplate: {
    deploymentTemplate: 'SubsetDeployment',
    cloneSetTemplate: 'SubsetCloneSet',
    statefulSetTemplate: 'SubsetStatefulSet',
    advancedStatefulSetTemplate: 'SubsetAdvancedStatefulSet',
  },
  SubsetDeployment: nested('DeploymentSpec'),
  SubsetCloneSet: nested('CloneSetSpec'),
  SubsetStatefulSet: nested('StatefulSetSpec'),
  SubsetAdvancedStatefulSet: nested('KruiseStatefulSetSpec'),
  SubsetTopology: { subsets: '[]Subset', scheduleStrategy: 'SubsetScheduleStrategy always' },
  Subset: {
    name: 'string always required',
    replicas: SHARE,
    minReplicas: SHARE,
    maxReplicas: SHARE,
    nodeSelectorTerm: 'NodeSelectorTerm always',
    tolerations: '[]Toleration',
    patch: 'any',
  },
  SubsetScheduleStrategy: { type: 'string(Fixed|Adaptive)', adaptive: 'AdaptiveScheduling' },
  AdaptiveScheduling: {
    rescheduleCriticalSeconds: 'int32 pointer',
    unschedulableDuration: 'int32 pointer',
    reserveUnschedulablePods: 'boolean',
  },
  UnitedDeploymentUpdateStrategy: { type: 'string(Manual)', manualUpdate: 'ManualUpdate' },
  ManualUpdate: { partitions: '{}int32' },

  AlphaSidecarSet: resource('AlphaSidecarSetSpec'),
  AlphaSidecarSetSpec: { ...sidecarSetSpec, namespace: 'string' },
  SidecarSet: resource('SidecarSetSpec'),
  SidecarSetSpec: { ...sidecarSetSpec, customVersion: 'string' },
  SidecarContainer: { ...BUILT_IN_TABLE.types.Container, ...SIDECAR_FIELDS },
  SidecarUpgradeStrategy: {
    upgradeType: 'string(ColdUpgrade|HotUpgrade)',
    hotUpgradeEmptyImage: 'string',
  },
  SidecarSharing: { type: 'string(enabled|disabled)' },
  SidecarTransferEnv: {
    sourceContainerName: 'string',
    sourceContainerNameFrom: 'SidecarSourceName',
    envName: 'string',
    envNames: '[]string',
  },
  SidecarSourceName: { fieldRef: 'ObjectFieldSelector' },
  SidecarResourcesPolicy: {
    targetContainersMode: 'string(sum|max) always required',
    targetContainersNameRegex: 'string',
    resourcesExpr: 'SidecarResourceFormulas always required',
  },
  SidecarResourceFormulas: { limits: 'SidecarFormulas', requests: 'SidecarFormulas' },
  SidecarFormulas: { cpu: 'string', memory: 'string' },
  SidecarSetUpdateStrategy: {
    type: 'string(RollingUpdate|NotUpdate)',
    partition: SHARE,
    maxUnavailable: SHARE,
    paused: 'boolean',
    selector: 'LabelSelector',
    priorityStrategy: 'UpdatePriority',
    scatterStrategy: '[]UpdateScatter',
  },
  SidecarSetInjectionStrategy: { paused: 'boolean', revision: 'SidecarSetRevision' },
  SidecarSetRevision: {
    revisionName: 'string pointer',
    customVersion: 'string pointer',
    policy: 'string(Always|Partial)',
  },
  SidecarSetPatch: {
    annotations: '{}string',
    patchPolicy: 'string(Retain|Overwrite|MergePatchJson)',
  },
} as const;

/** OpenKruise 1.9, on top of Kubernetes' own types. Presence is that of its webhook's Go types. */
export const KRUISE_TABLE: SchemaTable = {
  kinds: {
    [`${KRUISE_ALPHA} CloneSet`]: 'CloneSet',
    [`${KRUISE_ALPHA} StatefulSet`]: 'KruiseAlphaStatefulSet',
    [`${KRUISE_BETA} StatefulSet`]: 'KruiseStatefulSet',
    [`${KRUISE_ALPHA} DaemonSet`]: 'KruiseAlphaDaemonSet',
    [`${KRUISE_BETA} DaemonSet`]: 'KruiseDaemonSet',
    [`${KRUISE_ALPHA} BroadcastJob`]: 'BroadcastJob',
    [`${KRUISE_BETA} BroadcastJob`]: 'BroadcastJob',
    [`${KRUISE_ALPHA} UnitedDeployment`]: 'UnitedDeployment',
    [`${KRUISE_ALPHA} SidecarSet`]: 'AlphaSidecarSet cluster',
    [`${KRUISE_BETA} SidecarSet`]: 'SidecarSet cluster',
  },
  types: { ...BUILT_IN_TABLE.types, ...KRUISE_TYPES },
};
