import { memoByText } from './memo.ts';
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

/** Upstream's feature gates that bear on what we check, in alphabetical order. */
const FEATURE_GATES = {
  AnyVolumeDataSource: { on: 24, locked: 33 },
  AtomicWriteVolumeUserFields: { added: 37 },
  ClusterTrustBundleProjection: { on: 37 },
  ContainerRestartRules: { added: 34, on: 35 },
  ContainerStopSignals: { added: 33 },
  CoordinatedLeaderElection: {},
  CrossNamespaceVolumeDataSource: {},
  DRAConsumableCapacity: { added: 34, on: 36 },
  DRAExtendedResource: { added: 34, on: 36 },
  DynamicResourceAllocation: { on: 34, locked: 35 },
  EmptyDirVolumeMode: { added: 37 },
  EnvFiles: { added: 34, on: 35 },
  EvictionRequestAPI: { added: 37 },
  GenericWorkload: { added: 35 },
  GRPCContainerProbeTLS: { added: 37 },
  H2CContainerProbe: { added: 37 },
  HostnameOverride: { added: 34, on: 35, locked: 37 },
  HPAConfigurableTolerance: { added: 33, on: 35, locked: 37 },
  HPAGeneration: { added: 37, on: 37 },
  HPAScaleToZero: { on: 37 },
  ImageVolume: { on: 35, locked: 36 },
  InPlacePodVerticalScaling: { on: 33, locked: 35 },
  JobBackoffLimitPerIndex: { on: 29, locked: 33 },
  JobManagedBy: { on: 32, locked: 35 },
  JobPodReplacementPolicy: { on: 29, locked: 34 },
  JobSuccessPolicy: { on: 31, locked: 33 },
  MatchLabelKeysInPodAffinity: { on: 31, locked: 33 },
  MatchLabelKeysInPodTopologySpread: { on: 27 },
  MatchLabelKeysInPodTopologySpreadSelectorMerge: { added: 34, on: 34 },
  MaxUnavailableStatefulSet: { on: 37 },
  MutableCSINodeAllocatableCount: { added: 33, on: 35 },
  MutablePodResourcesForSuspendedJobs: { added: 35, on: 36 },
  MutablePVNodeAffinity: { added: 35 },
  MutableSchedulingDirectivesForSuspendedJobs: { added: 35, on: 36 },
  MutatingAdmissionPolicy: { added: 34, on: 36 },
  NodeInclusionPolicyInPodTopologySpread: { on: 26, locked: 33 },
  PodCertificateRequest: { added: 34, on: 37 },
  PodDeletionCost: { on: 22 },
  PodLevelResources: { added: 32, on: 34 },
  PodLevelResourcesFixDefaulting: { added: 37, on: 37 },
  PodLifecycleSleepAction: { on: 30, locked: 34 },
  PodLifecycleSleepActionAllowZero: { added: 32, on: 33, locked: 34 },
  PreferSameTrafficDistribution: { added: 33, on: 34, locked: 35 },
  PreventStaticPodAPIReferences: { added: 34, on: 34, locked: 37 },
  ProcMountType: { on: 33, locked: 36 },
  RecoverVolumeExpansionFailure: { on: 32, locked: 34 },
  RecursiveReadOnlyMounts: { on: 31, locked: 33 },
  RelaxedDNSSearchValidation: { added: 32, on: 33, locked: 34 },
  RelaxedEnvironmentVariableValidation: { on: 32, locked: 34 },
  RelaxedServiceNameValidation: { added: 34, on: 36, locked: 37 },
  RestartAllContainersOnContainerExits: { added: 35, on: 36 },
  SELinuxChangePolicy: { added: 32, on: 33, locked: 36 },
  SELinuxMount: { on: 37 },
  ServiceTrafficDistribution: { on: 31, locked: 33 },
  SidecarContainers: { on: 29, locked: 33 },
  StatefulSetAutoDeletePVC: { on: 27, locked: 32 },
  StatefulSetRecreateStrategy: { added: 37 },
  StrictIPCIDRValidation: { added: 33, on: 36 },
  SupplementalGroupsPolicy: { on: 33, locked: 35 },
  TaintTolerationComparisonOperators: { added: 35 },
  UserNamespacesHostNetworkSupport: { added: 35 },
  UserNamespacesPodSecurityStandards: { locked: 35 },
  UserNamespacesSupport: { on: 33, locked: 36 },
  VolumeAttributesClass: { on: 34, locked: 36 },
  VolumeBindMountOptions: { added: 37 },
  WorkloadWithJob: { added: 36 },
} satisfies Record<string, GateHistory>;

/** Rules that changed with no gate upstream, by the minor version that changed them. Nobody can switch these. */
const RULE_CHANGES = {
  /** Warnings about IPv4 in IPv6 form, and about bits beyond a prefix. */
  AmbiguousAddressWarnings: 33,
  /** A Pod's AppArmor fields are not copied into annotations. */
  AppArmorFieldsOnly: 34,
  /** CEL may have functions, and know sizes, that it did not in the last server compared with. */
  CELBeyondComparison: 35,
  /** A rule may call optMap() on the result of a loop. */
  CELChainedOptionals: 32,
  /** A rule's cost follows sizes through dyn() and through the lists and maps that it builds. */
  CELEntrySizes: 33,
  /** A rule may use format.*, and a reserved word such as namespace as a field. */
  CELFormats: 32,
  /** A rule's cost heeds the maxLength of a whole number or text. */
  CELIntOrStringLengths: 34,
  /** A rule's cost knows the size of a URL, an address and an amount. */
  CELLibrarySizes: 32,
  /** A rule's cost counts on metadata.name being short. */
  CELNameLengths: 37,
  /** A rule may use semver(). */
  CELSemver: 34,
  /** A rule may use loops with two variables, first(), last() and unwrapOpt(). */
  CELTwoVariables: 33,
  /** A container's restartPolicy is dropped, and not refused, while its gate is off. */
  ContainerRestartPolicyDropped: 34,
  /** A pod condition's status defaults to True in a CronJob too. */
  CronJobConditionDefaults: 34,
  /** A warning that the kind Endpoints is deprecated. */
  EndpointsWarning: 33,
  /** A warning that externalIPs is deprecated. */
  ExternalIPsWarning: 36,
  /** An error about shareProcessNamespace names the field as it is written. */
  FlatHostNamespaces: 37,
  /** Warnings about fields that a headless Service ignores. */
  HeadlessServiceWarnings: 34,
  /** An autoscaler's references need a well-formed apiVersion. */
  HPAAPIVersionValidation: 34,
  /** A mount may pick a part of an image volume. */
  ImageVolumeSubPaths: 33,
  /** Only a sidecar may restart on a resize. */
  InitResizeRestartRefused: 36,
  /** An init container's restart rules need its restartPolicy, as a container's do. */
  InitRestartRulesNeedPolicy: 37,
  /** A warning about the annotation enforce-mountable-secrets. */
  MountableSecretsWarning: 32,
  /** Pods have the gated fields of 1.35 and later. */
  NewerPodFields: 35,
  /** Values in node affinity must be label values. */
  NodeAffinityValueChecks: 33,
  /** A custom resource's numbers must fit their format, such as int32. */
  NumberFormatRanges: 36,
  /** A Pod counts its generations. */
  PodGenerations: 33,
  /** A warning where two containers use one port name. */
  PortNameWarnings: 33,
  /** A warning that trafficDistribution: PreferClose is deprecated. */
  PreferCloseWarning: 35,
  /** No false warning that a projected file collides with itself. */
  ProjectedFilesComparedOnce: 34,
  /** An update to a Pod cannot change its containers' resources. */
  ResizeBySubresourceOnly: 32,
  /** A Pod's containers get no default resizePolicy. */
  ResizePolicyLeftUnset: 33,
  /** Too many restart rules or exit codes are “too many”, not “too long”. */
  RestartRulesCounted: 36,
  /** An init container may have a resizePolicy. */
  SidecarResizePolicy: 33,
  /** An update names each frozen field of a StatefulSet, not only spec. */
  StatefulSetFrozenFieldsNamed: 37,
  /** A StatefulSet's revisionHistoryLimit can change. */
  StatefulSetHistoryMutable: 33,
  /** A warning about a negative revisionHistoryLimit. */
  StatefulSetHistoryWarnings: 33,
  /** A StatefulSet's serviceName must be a DNS label. */
  StatefulSetServiceNameChecks: 33,
  /** A StatefulSet's pod spec and claim templates are validated. */
  StatefulSetTemplateChecks: 34,
  /** A static pod may use what feature gates allow in other pods. */
  StaticPodRelaxations: 35,
  /** An update may keep CAP_SYS_ADMIN beside allowPrivilegeEscalation: false. */
  SysAdminKeptOnUpdate: 37,
  /** An image volume needs its reference in a template too. */
  TemplateImageVolumeChecks: 37,
  /** hostUsers: false rules out volumeDevices. */
  UserNamespaceDeviceChecks: 34,
  /** A claim may give up an attributes class that its volume has not taken yet. */
  VolumeAttributesClassRollback: 34,
  /** The quota scope VolumeAttributesClass. */
  VolumeAttributesQuotaScope: 33,
  /** Warnings about files that collide in a volume, and about empty sources. */
  VolumePathWarnings: 32,
};

export type FeatureGateName = keyof typeof FEATURE_GATES;

/** Rules ask about these names, never about version numbers. */
export type GateName = FeatureGateName | keyof typeof RULE_CHANGES;
export type Gates = Readonly<Record<GateName, boolean>>;

/** A feature gate as one version has it. */
export interface FeatureGate<Name = FeatureGateName> {
  name: Name;
  byDefault: boolean;
  /** Why it cannot be switched in this version, if it cannot. */
  fixed?: 'absent' | 'locked';
}

export function featureGatesIn(version: string): FeatureGate[] {
  const minor = minorOf(version);
  return Object.entries<GateHistory>(FEATURE_GATES).map(([name, history]) => {
    const { added = 0, on = Infinity, locked = Infinity } = history;
    const fixed = minor < added ? 'absent' : minor >= locked ? 'locked' : undefined;
    return { name: name as FeatureGateName, byDefault: minor >= on, fixed };
  });
}

export type Overrides = Readonly<Record<string, boolean>>;

/** An override counts only in the versions in which its gate can be switched. */
export function isOn(
  { name, byDefault, fixed }: FeatureGate<string>,
  overrides: Overrides = {},
): boolean {
  return fixed ? byDefault : (overrides[name] ?? byDefault);
}

function resolveGates(version: string, overrides?: Overrides): Gates {
  const minor = minorOf(version);
  return Object.fromEntries([
    ...featureGatesIn(version).map((gate) => [gate.name, isOn(gate, overrides)]),
    ...Object.entries(RULE_CHANGES).map(([name, since]) => [name, minor >= since]),
  ]) as Gates;
}

const defaultsIn = memoByText(resolveGates);

export function gatesFor(version: string, overrides?: Overrides): Gates {
  return overrides ? resolveGates(version, overrides) : defaultsIn(version);
}
