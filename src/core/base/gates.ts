import { minorOf } from './versions.ts';

/** The minor versions of Kubernetes 1.x at which a gate changed state. */
interface GateHistory {
  /** The first version that has the gate. Absent: older than any we support. */
  added?: number;
  /** On by default from here. Absent: off in every version we support. */
  on?: number;
  /** From here it can no longer be switched. */
  locked?: number;
}

/** Rules ask about these names, never about version numbers. Keep the list in alphabetical order. */
const GATES = {
  /** No gate upstream: warnings about IPv4 in IPv6 form, and about bits beyond a prefix. */
  AmbiguousAddressWarnings: { added: 33, on: 33, locked: 33 },
  AnyVolumeDataSource: { on: 24, locked: 33 },
  /** No gate upstream: a Pod's AppArmor fields are not copied into annotations. */
  AppArmorFieldsOnly: { added: 34, on: 34, locked: 34 },
  ClusterTrustBundleProjection: {},
  /** No gate upstream: a container's restartPolicy is dropped, and not refused, while its gate is off. */
  ContainerRestartPolicyDropped: { added: 34, on: 34, locked: 34 },
  ContainerRestartRules: { added: 34, on: 35 },
  ContainerStopSignals: { added: 33 },
  /** No gate upstream: a pod condition's status defaults to True in a CronJob too. */
  CronJobConditionDefaults: { added: 34, on: 34, locked: 34 },
  CrossNamespaceVolumeDataSource: {},
  DynamicResourceAllocation: { on: 34, locked: 35 },
  /** No gate upstream: a warning that the kind Endpoints is deprecated. */
  EndpointsWarning: { added: 33, on: 33, locked: 33 },
  EnvFiles: { added: 34, on: 35 },
  /** No gate upstream: warnings about fields that a headless Service ignores. */
  HeadlessServiceWarnings: { added: 34, on: 34, locked: 34 },
  HostnameOverride: { added: 34, on: 35 },
  /** No gate upstream: an autoscaler's references need a well-formed apiVersion. */
  HPAAPIVersionValidation: { added: 34, on: 34, locked: 34 },
  HPAConfigurableTolerance: { added: 33, on: 35 },
  HPAScaleToZero: {},
  ImageVolume: { on: 35 },
  /** No gate upstream: a mount may pick a part of an image volume. */
  ImageVolumeSubPaths: { added: 33, on: 33, locked: 33 },
  InPlacePodVerticalScaling: { on: 33, locked: 35 },
  JobBackoffLimitPerIndex: { on: 29, locked: 33 },
  JobManagedBy: { on: 32, locked: 35 },
  JobPodReplacementPolicy: { on: 29, locked: 34 },
  JobSuccessPolicy: { on: 31, locked: 33 },
  MatchLabelKeysInPodAffinity: { on: 31, locked: 33 },
  MatchLabelKeysInPodTopologySpread: { on: 27 },
  MatchLabelKeysInPodTopologySpreadSelectorMerge: { added: 34, on: 34 },
  MaxUnavailableStatefulSet: {},
  /** No gate upstream: a warning about the annotation enforce-mountable-secrets. */
  MountableSecretsWarning: { added: 32, on: 32, locked: 32 },
  MutablePVNodeAffinity: { added: 35 },
  /** No gate upstream: values in node affinity must be label values. */
  NodeAffinityValueChecks: { added: 33, on: 33, locked: 33 },
  NodeInclusionPolicyInPodTopologySpread: { on: 26, locked: 33 },
  PodCertificateRequest: { added: 34 },
  PodDeletionCost: { on: 22 },
  /** No gate upstream: a Pod counts its generations. */
  PodGenerations: { added: 33, on: 33, locked: 33 },
  PodLevelResources: { added: 32, on: 34 },
  PodLifecycleSleepAction: { on: 30, locked: 34 },
  PodLifecycleSleepActionAllowZero: { added: 32, on: 33, locked: 34 },
  /** No gate upstream: a warning where two containers use one port name. */
  PortNameWarnings: { added: 33, on: 33, locked: 33 },
  PreferSameTrafficDistribution: { added: 33, on: 34, locked: 35 },
  ProcMountType: { on: 33 },
  /** No gate upstream: no false warning that a projected file collides with itself. */
  ProjectedFilesComparedOnce: { added: 34, on: 34, locked: 34 },
  RecoverVolumeExpansionFailure: { on: 32, locked: 34 },
  RecursiveReadOnlyMounts: { on: 31, locked: 33 },
  RelaxedDNSSearchValidation: { added: 32, on: 33, locked: 34 },
  RelaxedEnvironmentVariableValidation: { on: 32, locked: 34 },
  RelaxedServiceNameValidation: { added: 34, on: 36 },
  /** No gate upstream: an update to a Pod cannot change its containers' resources. */
  ResizeBySubresourceOnly: { added: 32, on: 32, locked: 32 },
  /** No gate upstream: a Pod's containers get no default resizePolicy. */
  ResizePolicyLeftUnset: { added: 33, on: 33, locked: 33 },
  SELinuxChangePolicy: { added: 32, on: 33 },
  SELinuxMount: {},
  ServiceTrafficDistribution: { on: 31, locked: 33 },
  SidecarContainers: { on: 29, locked: 33 },
  /** No gate upstream: an init container may have a resizePolicy. */
  SidecarResizePolicy: { added: 33, on: 33, locked: 33 },
  StatefulSetAutoDeletePVC: { on: 27, locked: 32 },
  /** No gate upstream: a StatefulSet's revisionHistoryLimit can change. */
  StatefulSetHistoryMutable: { added: 33, on: 33, locked: 33 },
  /** No gate upstream: a warning about a negative revisionHistoryLimit. */
  StatefulSetHistoryWarnings: { added: 33, on: 33, locked: 33 },
  /** No gate upstream: a StatefulSet's serviceName must be a DNS label. */
  StatefulSetServiceNameChecks: { added: 33, on: 33, locked: 33 },
  /** No gate upstream: a StatefulSet's pod spec and claim templates are validated. */
  StatefulSetTemplateChecks: { added: 34, on: 34, locked: 34 },
  StrictIPCIDRValidation: { added: 33, on: 36 },
  SupplementalGroupsPolicy: { on: 33, locked: 35 },
  /** No gate upstream: hostUsers: false rules out volumeDevices. */
  UserNamespaceDeviceChecks: { added: 34, on: 34, locked: 34 },
  UserNamespacesPodSecurityStandards: { locked: 35 },
  UserNamespacesSupport: { on: 33 },
  VolumeAttributesClass: { on: 34, locked: 36 },
  /** No gate upstream: a claim may give up an attributes class that its volume has not taken yet. */
  VolumeAttributesClassRollback: { added: 34, on: 34, locked: 34 },
  /** No gate upstream: the quota scope VolumeAttributesClass. */
  VolumeAttributesQuotaScope: { added: 33, on: 33, locked: 33 },
  /** No gate upstream: warnings about files that collide in a volume, and about empty sources. */
  VolumePathWarnings: { added: 32, on: 32, locked: 32 },
} satisfies Record<string, GateHistory>;

export const GATE_NAMES: readonly string[] = Object.keys(GATES);

export type GateName = keyof typeof GATES;
export type Gates = Readonly<Record<GateName, boolean>>;

export function gatesFor(
  version: string,
  overrides: Readonly<Record<string, boolean>> = {},
): Gates {
  const minor = minorOf(version);
  const states = Object.entries<GateHistory>(GATES).map(([name, history]) => {
    const { added = 0, on = Infinity, locked = Infinity } = history;
    const override = minor >= added && minor < locked ? overrides[name] : undefined;
    return [name, override ?? minor >= on];
  });
  return Object.fromEntries(states) as Gates;
}
