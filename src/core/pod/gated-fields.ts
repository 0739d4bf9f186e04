import { PREFERRED, REQUIRED } from '../base/well-known.ts';
import type { Cursor, Rule } from '../rules/cursor.ts';
import { withoutItems } from '../rules/dropped-items.ts';
import {
  adviseDropped,
  dropGatedFields,
  type GatedField,
  type Pattern,
} from '../rules/gated-fields.ts';
import type { PodSpec, PodTemplateSpec, Volume } from '../schema/generated/types.ts';
import { allContainers, CONTAINER_LISTS } from './context.ts';
import { PROBES } from './containers/probes.ts';
import { FILE_SOURCES } from './volumes/files.ts';

const inContainers = (...rest: Pattern): Pattern[] => [[CONTAINER_LISTS, '*', ...rest]];
const inSpread = (key: string): Pattern[] => [['topologySpreadConstraints', '*', key]];
const inProjections = (...rest: Pattern): Pattern[] => [
  ['volumes', '*', 'projected', 'sources', '*', ...rest],
];

const POD_AFFINITIES = ['affinity', ['podAffinity', 'podAntiAffinity']];
const LABEL_KEYS = ['matchLabelKeys', 'mismatchLabelKeys'];

// Matches dropDisabledFields.
const GATED_FIELDS: readonly GatedField[] = [
  { gate: 'ClusterTrustBundleProjection', patterns: inProjections('clusterTrustBundle') },
  { gate: 'ContainerStopSignals', patterns: inContainers('lifecycle', 'stopSignal'), prunes: 1 },
  {
    gate: 'DynamicResourceAllocation',
    patterns: [['resourceClaims'], ...inContainers('resources', 'claims')],
  },
  { gate: 'EnvFiles', patterns: inContainers('env', '*', 'valueFrom', 'fileKeyRef') },
  { gate: 'HostnameOverride', patterns: [['hostnameOverride']] },
  { gate: 'InPlacePodVerticalScaling', patterns: inContainers('resizePolicy') },
  {
    gate: 'MatchLabelKeysInPodAffinity',
    patterns: [
      [...POD_AFFINITIES, REQUIRED, '*', LABEL_KEYS],
      [...POD_AFFINITIES, PREFERRED, '*', 'podAffinityTerm', LABEL_KEYS],
    ],
  },
  { gate: 'MatchLabelKeysInPodTopologySpread', patterns: inSpread('matchLabelKeys') },
  { gate: 'NodeInclusionPolicyInPodTopologySpread', patterns: inSpread('nodeAffinityPolicy') },
  { gate: 'NodeInclusionPolicyInPodTopologySpread', patterns: inSpread('nodeTaintsPolicy') },
  { gate: 'PodCertificateRequest', patterns: inProjections('podCertificate') },
  { gate: 'PodLevelResources', patterns: [['resources']] },
  {
    gate: 'PodLifecycleSleepAction',
    patterns: inContainers('lifecycle', ['postStart', 'preStop'], 'sleep'),
    prunes: 2,
  },
  {
    gate: 'ProcMountType',
    patterns: inContainers('securityContext', 'procMount'),
    allowed: 'Default',
    resets: true,
  },
  {
    gate: 'RecursiveReadOnlyMounts',
    patterns: inContainers('volumeMounts', '*', 'recursiveReadOnly'),
  },
  { gate: 'SELinuxChangePolicy', patterns: [['securityContext', 'seLinuxChangePolicy']] },
  { gate: 'SidecarContainers', patterns: [['initContainers', '*', 'restartPolicy']] },
  { gate: 'SupplementalGroupsPolicy', patterns: [['securityContext', 'supplementalGroupsPolicy']] },
  { gate: 'UserNamespacesSupport', patterns: [['hostUsers']] },
];

const PROJECTED_FILES = ['serviceAccountToken', 'clusterTrustBundle', 'podCertificate'];

/** Apart from the others, so that versions without these fields do not look for them. */
const NEWER_FIELDS: readonly GatedField[] = [
  {
    gate: 'AtomicWriteVolumeUserFields',
    patterns: [
      ['volumes', '*', [...FILE_SOURCES, 'projected'], 'defaultUser'],
      ['volumes', '*', FILE_SOURCES, 'items', '*', 'user'],
      ...inProjections(FILE_SOURCES, 'items', '*', 'user'),
      ...inProjections(PROJECTED_FILES, 'user'),
    ],
  },
  { gate: 'EmptyDirVolumeMode', patterns: [['volumes', '*', 'emptyDir', 'mode']] },
  { gate: 'EvictionRequestAPI', patterns: [['evictionResponders']] },
  { gate: 'GenericWorkload', patterns: [[['workloadRef', 'schedulingGroup']]] },
  { gate: 'GRPCContainerProbeTLS', patterns: inContainers(PROBES, 'grpc', 'mode') },
  {
    gate: 'H2CContainerProbe',
    patterns: [
      ...inContainers(PROBES, 'httpGet', 'protocol'),
      ...inContainers('lifecycle', ['postStart', 'preStop'], 'httpGet', 'protocol'),
    ],
  },
  {
    gate: 'VolumeBindMountOptions',
    patterns: inContainers('volumeMounts', '*', 'bindMountOptions'),
  },
];

/** One feature in several entries, as an init container may keep `Always`. */
const RESTART_RULES: readonly GatedField[] = [
  { gate: 'ContainerRestartRules', patterns: inContainers('restartPolicyRules') },
  {
    gate: 'ContainerRestartRules',
    patterns: [[['containers', 'ephemeralContainers'], '*', 'restartPolicy']],
    remedy: 'Set restartPolicy on the pod, beside containers.',
  },
  {
    gate: 'ContainerRestartRules',
    patterns: [['initContainers', '*', 'restartPolicy']],
    allowed: 'Always',
    remedy: 'Use Always for a sidecar, or leave it out.',
  },
];

export function usesRestartRules(spec: PodSpec): boolean {
  return (
    allContainers(spec).some(({ restartPolicyRules }) => restartPolicyRules?.length) ||
    (spec.containers ?? []).some(({ restartPolicy }) => restartPolicy !== undefined) ||
    (spec.initContainers ?? []).some(({ restartPolicy = 'Always' }) => restartPolicy !== 'Always')
  );
}

const isImageVolume = ({ image }: Volume) => image !== undefined;
const hasImageVolume = (spec: PodSpec | undefined) => spec?.volumes?.some(isImageVolume);

function dropImageVolumes(spec: PodSpec, at: Cursor<PodSpec>): void {
  const names = new Set<string>();
  spec.volumes?.forEach(({ name, image }, index) => {
    if (!image) return;
    names.add(name);
    adviseDropped({ gate: 'ImageVolume' }, ['volumes', index], at, 'this volume and its mounts');
  });
  spec.volumes &&= withoutItems(spec.volumes, isImageVolume);
  for (const container of allContainers(spec)) {
    container.volumeMounts &&= withoutItems(container.volumeMounts, ({ name }) => names.has(name));
  }
}

const dropFromSpec: Rule<PodSpec, PodSpec | undefined> = (spec, at, old) => {
  dropGatedFields(GATED_FIELDS, spec, old, at);
  if (at.gates.NewerPodFields) dropGatedFields(NEWER_FIELDS, spec, old, at);
  if (at.gates.ContainerRestartPolicyDropped && !(old && usesRestartRules(old))) {
    dropGatedFields(RESTART_RULES, spec, undefined, at);
  }
  if (!at.gates.ImageVolume && hasImageVolume(spec) && !hasImageVolume(old)) {
    dropImageVolumes(spec, at);
  }
};

/** A gated field survives when the stored template already uses its feature. */
export const dropGatedPodFields: Rule<PodTemplateSpec, PodTemplateSpec | undefined> = (
  _next,
  at,
  old,
) => {
  at.field('spec', dropFromSpec, old?.spec);
};
