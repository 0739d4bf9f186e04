import { childOf, type Json, own } from '../../base/json.ts';
import { scalarText, typesIn } from '../build/identity.ts';

/** Which lists in a value are merged item by item. Any other is replaced whole. */
export interface ListRules {
  /** For a merged list: the fields that tell its items apart, and none if they are scalars. */
  keys?: readonly string[];
  /** The rules for a field, or with `[]` for the items. */
  of(key: string): ListRules | undefined;
}

export type RulesByKind = (apiVersion: string, kind: string) => ListRules | undefined;

const map = (fields: Readonly<Record<string, ListRules>>): ListRules => ({
  of: (key) => own(fields, key),
});
const merged = (keys: string[], item?: ListRules): ListRules => ({ keys, of: () => item });

const metadata = map({ finalizers: merged([]), ownerReferences: merged(['uid']) });
const conditions = merged(['type']);
const withMetadata = (fields: Record<string, ListRules> = {}) => map({ metadata, ...fields });
const withSpec = (spec: ListRules) => withMetadata({ spec, status: map({ conditions }) });

const ephemeralContainer = {
  env: merged(['name']),
  volumeMounts: merged(['mountPath']),
  volumeDevices: merged(['devicePath']),
};
const containers = merged(
  ['name'],
  map({ ...ephemeralContainer, ports: merged(['containerPort', 'protocol']) }),
);
const podSpec = map({
  containers,
  initContainers: containers,
  ephemeralContainers: merged(['name'], map(ephemeralContainer)),
  hostAliases: merged(['ip']),
  imagePullSecrets: merged(['name']),
  topologySpreadConstraints: merged(['topologyKey', 'whenUnsatisfiable']),
  volumes: merged(['name'], map({ ephemeral: map({ volumeClaimTemplate: withMetadata() }) })),
});
const template = withMetadata({ spec: podSpec });
const workload = withSpec(map({ template }));

const KINDS: readonly [string, ListRules][] = [
  ['v1 Pod', withMetadata({ spec: podSpec, status: map({ conditions, podIPs: merged(['ip']) }) })],
  ['v1 PodTemplate', withMetadata({ template })],
  ['v1 ReplicationController', workload],
  ['apps/v1 DaemonSet Deployment ReplicaSet StatefulSet', workload],
  ['batch/v1 Job', workload],
  ['batch/* CronJob', withMetadata({ spec: map({ jobTemplate: workload }) })],
  ['v1 Service', withSpec(map({ ports: merged(['port', 'protocol']) }))],
  ['v1 ServiceAccount', withMetadata({ secrets: merged(['name']) })],
  [
    'v1 Node',
    withMetadata({
      spec: map({ podCIDRs: merged([]) }),
      status: map({ conditions, addresses: conditions }),
    }),
  ],
  ['v1 Namespace PersistentVolumeClaim', withSpec(map({}))],
  ['apiregistration.k8s.io/* APIService', withSpec(map({}))],
  ['policy/* PodDisruptionBudget', withSpec(map({}))],
  ['storage.k8s.io/* CSINode', withMetadata({ spec: map({ drivers: merged(['name']) }) })],
  [
    'admissionregistration.k8s.io/* MutatingWebhookConfiguration ValidatingWebhookConfiguration',
    withMetadata({ webhooks: merged(['name']) }),
  ],
  ...[
    'v1 ConfigMap Endpoints Event LimitRange PersistentVolume ResourceQuota Secret',
    'apiextensions.k8s.io/* CustomResourceDefinition',
    'apps/v1 ControllerRevision',
    'autoscaling/v1 HorizontalPodAutoscaler',
    'autoscaling/v2beta1 HorizontalPodAutoscaler',
    'autoscaling/v2beta2 HorizontalPodAutoscaler',
    'certificates.k8s.io/* CertificateSigningRequest',
    'coordination.k8s.io/* Lease',
    'discovery.k8s.io/* EndpointSlice',
    'extensions/v1beta1 Ingress',
    'networking.k8s.io/* Ingress IngressClass',
    'networking.k8s.io/v1 NetworkPolicy',
    'node.k8s.io/* RuntimeClass',
    'policy/v1beta1 PodSecurityPolicy',
    'rbac.authorization.k8s.io/* ClusterRole ClusterRoleBinding Role RoleBinding',
    'scheduling.k8s.io/* PriorityClass',
    'storage.k8s.io/* CSIDriver StorageClass VolumeAttachment',
  ].map((kinds): [string, ListRules] => [kinds, withMetadata()]),
];

const BY_KIND = new Map(
  KINDS.flatMap(([line, rules]) => typesIn(line).map((type) => [type, rules])),
);

/**
 * kustomize merges by the schema of Kubernetes 1.21, and by all of a list's keys where kubectl takes
 * one. So ours, in `core/schema`, would give other results.
 */
export const builtInRules: RulesByKind = (apiVersion, kind) => BY_KIND.get(`${apiVersion} ${kind}`);

export function rulesFor(byKind: RulesByKind, object: Json | undefined): ListRules | undefined {
  const kind = childOf(object, 'kind');
  return kind ? byKind(scalarText(childOf(object, 'apiVersion')), scalarText(kind)) : undefined;
}
