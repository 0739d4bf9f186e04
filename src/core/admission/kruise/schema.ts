import { remembered } from '../../base/memo.ts';
import type { Path } from '../../base/path.ts';
import { KRUISE_BETA } from './extension.ts';
import { childShape, type Shape } from '../../schema/shape.ts';
import { createSchema, type Schema } from '../../schema/table.ts';
import { applyDifferences, type Differences } from '../../schema/versions/differences.ts';
import type { KruiseProfile } from './profiles.ts';
import { KRUISE_TABLE, SIDECAR_FIELDS } from './table.ts';

const without = (...fields: string[]) => Object.fromEntries(fields.map((name) => [name, null]));

/** Kruise 1.9 reads pods with the types of Kubernetes 1.32. */
const AS_IN_1_32: Differences = {
  kinds: {},
  types: {
    AzureDiskVolumeSource: { readOnly: 'boolean pointer' },
    Container: without('restartPolicyRules'),
    EphemeralContainer: without('restartPolicyRules'),
    SidecarContainer: without('restartPolicyRules'),
    EnvVarSource: without('fileKeyRef'),
    Lifecycle: without('stopSignal'),
    PodSpec: without('hostnameOverride'),
    VolumeProjection: without('podCertificate'),
  },
};

const NEWER_CONTAINER_FIELDS = ['resizePolicy', 'restartPolicy'];

/** Kruise 0.7 has fewer fields of its own, and reads pods with the types of Kubernetes 1.16. */
const AS_IN_0_7: Differences = {
  kinds: without(
    `${KRUISE_BETA} DaemonSet`,
    `${KRUISE_BETA} BroadcastJob`,
    `${KRUISE_BETA} SidecarSet`,
  ),
  types: {
    Container: without(...NEWER_CONTAINER_FIELDS),
    EphemeralContainer: without(...NEWER_CONTAINER_FIELDS),
    LifecycleHandler: without('sleep'),
    PersistentVolumeClaimSpec: without('dataSourceRef', 'volumeAttributesClassName'),
    PodAffinityTerm: without('namespaceSelector', 'matchLabelKeys', 'mismatchLabelKeys'),
    PodSecurityContext: without(
      'appArmorProfile',
      'fsGroupChangePolicy',
      'seLinuxChangePolicy',
      'seccompProfile',
      'supplementalGroupsPolicy',
    ),
    PodSpec: without(
      'hostUsers',
      'os',
      'resourceClaims',
      'resources',
      'schedulingGates',
      'setHostnameAsFQDN',
    ),
    Probe: without('grpc', 'terminationGracePeriodSeconds'),
    ResourceRequirements: without('claims'),
    SecurityContext: without('appArmorProfile', 'seccompProfile'),
    StatefulSetSpec: without('minReadySeconds', 'ordinals', 'persistentVolumeClaimRetentionPolicy'),
    RollingUpdateStatefulSetStrategy: without('maxUnavailable'),
    TopologySpreadConstraint: without(
      'matchLabelKeys',
      'minDomains',
      'nodeAffinityPolicy',
      'nodeTaintsPolicy',
    ),
    Volume: without('ephemeral', 'image'),
    VolumeMount: without('recursiveReadOnly'),
    VolumeProjection: without('clusterTrustBundle'),
    WindowsSecurityContextOptions: without('hostProcess'),

    KruiseLifecycle: without('preNormal'),
    KruiseHook: without('markPodNotReady'),
    CloneSetSpec: without('progressDeadlineSeconds'),
    CloneSetScaleStrategy: without('maxUnavailable', 'disablePVCReuse'),
    KruiseStatefulSetSpec: {
      ...without(
        'lifecycle',
        'ordinals',
        'persistentVolumeClaimRetentionPolicy',
        'scaleStrategy',
        'volumeClaimUpdateStrategy',
      ),
      reserveOrdinals: '[]int64',
    },
    KruiseAlphaDaemonSetSpec: without('lifecycle'),
    KruiseDaemonSetRollingUpdate: {
      rollingUpdateType: 'string(Standard|Surging)',
      partition: 'int32 pointer',
    },
    SubsetTemplate: without('deploymentTemplate'),
    SubsetAdvancedStatefulSet: { spec: 'KruiseAlphaStatefulSetSpec always required' },
    SubsetTopology: without('scheduleStrategy'),
    Subset: without('minReplicas', 'maxReplicas', 'patch'),
    AlphaSidecarSetSpec: {
      ...without(
        'imagePullSecrets',
        'injectionStrategy',
        'namespace',
        'namespaceSelector',
        'patchPodMetadata',
        'revisionHistoryLimit',
        'updateStrategy',
      ),
      paused: 'boolean',
      strategy: 'SidecarSetStrategy always',
    },
    SidecarSetStrategy: { rollingUpdate: 'SidecarSetRollingUpdate' },
    SidecarSetRollingUpdate: { maxUnavailable: 'intOrString pointer' },
    SidecarContainer: without(...NEWER_CONTAINER_FIELDS, ...Object.keys(SIDECAR_FIELDS)),
  },
};

const schemas = new Map<KruiseProfile, Schema>();

function schemaOf(profile: KruiseProfile): Schema {
  const table = applyDifferences(KRUISE_TABLE, AS_IN_1_32);
  return createSchema(profile === '0.7' ? applyDifferences(table, AS_IN_0_7) : table);
}

export const kruiseSchema = (profile: KruiseProfile) => remembered(schemas, profile, schemaOf);

/** Kubernetes' own types, which Kruise's definitions do not spell out. */
const UNDESCRIBED = new Set([
  'DeploymentSpec',
  'ObjectMeta',
  'PersistentVolumeClaim',
  'PodTemplateSpec',
  'StatefulSetSpec',
  'Volume',
]);

/** Whether the server lets an unknown field at this path through to the webhook, under Kruise 1.9's definitions. */
export function passesUnknownField(root: Shape, path: Path): boolean {
  if (path[0] !== 'spec') return false;
  let shape: Shape | undefined = root;
  for (const key of path) {
    if (shape?.type === 'any') return true;
    if (shape?.type === 'struct') {
      if (UNDESCRIBED.has(shape.name)) return true;
      if (shape.name === 'SidecarContainer' && !Object.hasOwn(SIDECAR_FIELDS, key)) return true;
    }
    shape = childShape(shape, key);
  }
  return false;
}
