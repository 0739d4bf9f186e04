import { type Gvk, splitApiVersion } from '../build/identity.ts';
import { configOf, type FieldList, type NameReference } from './config.ts';
import { fieldSpec, type FieldSpec } from './field-spec.ts';

/** `Kind`, `v1:Kind`, `group/:Kind` or `group/v1:Kind`. A star is any kind. */
function gvkOf(notation: string): Gvk {
  const colon = notation.indexOf(':');
  const kind = notation.slice(colon + 1).replace('*', '');
  return { ...splitApiVersion(notation.slice(0, Math.max(colon, 0))), kind };
}

/** Each path for each kind. One that ends in `+` is created where it is missing. */
const specs = (kinds: string, ...paths: string[]): FieldSpec[] =>
  kinds
    .split(' ')
    .flatMap((kind) =>
      paths.map((path) => fieldSpec(gvkOf(kind), path.replace(/\+$/, ''), path.endsWith('+'))),
    );

const POD_SPECS: Readonly<Record<string, string>> = {
  Pod: 'spec',
  PodTemplate: 'template/spec',
  CronJob: 'spec/jobTemplate/spec/template/spec',
};

const inPods = (kinds: string, ...paths: string[]) =>
  kinds.split(' ').flatMap((kind) => {
    const podSpec = POD_SPECS[gvkOf(kind).kind] ?? 'spec/template/spec';
    return specs(kind, ...paths.map((path) => `${podSpec}/${path}`));
  });

const inContainers = (...paths: string[]) =>
  paths.flatMap((path) => [`containers/${path}`, `initContainers/${path}`]);

const WORKLOADS = 'Deployment DaemonSet StatefulSet Job';
const READS_CONFIG = `v1:Pod PodTemplate ReplicaSet CronJob ${WORKLOADS}`;
const RUNS_AS = `Pod ReplicationController CronJob ${WORKLOADS}`;
const SCALED = 'Deployment ReplicationController ReplicaSet StatefulSet';
const TEMPLATED = 'v1:ReplicationController Deployment ReplicaSet DaemonSet batch/:Job';
const RBAC = 'rbac.authorization.k8s.io/:';
const ADMISSION = 'admissionregistration.k8s.io/:';
const API_SERVICE = 'apiregistration.k8s.io/:APIService';

const metadataOf = (map: string, statefulSet: string) => [
  ...specs('*', `metadata/${map}+`),
  ...specs(`${TEMPLATED} ${statefulSet}`, `spec/template/metadata/${map}+`),
  ...specs(
    'batch/:CronJob',
    `spec/jobTemplate/metadata/${map}+`,
    `spec/jobTemplate/spec/template/metadata/${map}+`,
  ),
];

const TEMPLATE_LABELS = [
  ...metadataOf('labels', 'apps/:StatefulSet'),
  ...specs('apps/:StatefulSet', 'spec/volumeClaimTemplates[]/metadata/labels+'),
];

const POD_SELECTORS = [
  ...['podAffinity', 'podAntiAffinity'].flatMap((affinity) => [
    `affinity/${affinity}/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm`,
    `affinity/${affinity}/requiredDuringSchedulingIgnoredDuringExecution`,
  ]),
  'topologySpreadConstraints',
].map((term) => `${term}/labelSelector/matchLabels`);

const LISTS: Partial<Record<FieldList, FieldSpec[]>> = {
  namePrefix: specs('*', 'metadata/name'),
  nameSuffix: specs('*', 'metadata/name'),
  namespace: [
    ...specs('Namespace', 'metadata/name+'),
    ...specs(API_SERVICE, 'spec/service/namespace+'),
    ...specs(
      'apiextensions.k8s.io/:CustomResourceDefinition',
      'spec/conversion/webhook/clientConfig/service/namespace',
    ),
  ],
  commonLabels: [
    ...TEMPLATE_LABELS,
    ...specs('v1:Service v1:ReplicationController', 'spec/selector+'),
    ...specs('Deployment ReplicaSet DaemonSet apps/:StatefulSet', 'spec/selector/matchLabels+'),
    ...inPods('apps/:Deployment apps/:StatefulSet', ...POD_SELECTORS),
    ...specs('batch/:Job policy/:PodDisruptionBudget', 'spec/selector/matchLabels'),
    ...specs('batch/:CronJob', 'spec/jobTemplate/spec/selector/matchLabels'),
    ...specs(
      'networking.k8s.io/:NetworkPolicy',
      ...['spec', 'spec/ingress/from', 'spec/egress/to'].map(
        (peer) => `${peer}/podSelector/matchLabels`,
      ),
    ),
  ],
  templateLabels: TEMPLATE_LABELS,
  commonAnnotations: metadataOf('annotations', 'StatefulSet'),
  images: ['spec', 'spec/template/spec'].flatMap((pod) =>
    specs(
      '*',
      `${pod}/containers[]/image+`,
      `${pod}/initContainers[]/image+`,
      `${pod}/volumes[]/image/reference+`,
    ),
  ),
  replicas: specs(SCALED, 'spec/replicas+'),
  varReference: [
    ...inPods(
      `Pod ReplicaSet CronJob ${WORKLOADS}`,
      ...inContainers('args', 'command', 'env/value', 'volumeMounts/mountPath'),
    ),
    ...inPods('Pod ReplicaSet Deployment DaemonSet Job', 'volumes/nfs/server'),
    ...specs('CronJob', 'spec/jobTemplate/spec/template/volumes/nfs/server'),
    ...specs('Deployment', 'spec/template/metadata/annotations'),
    ...specs('Ingress', 'spec/rules/host', 'spec/tls/hosts', 'spec/tls/secretName'),
    ...specs('Service', 'spec/ports/port', 'spec/ports/targetPort'),
    ...specs('StatefulSet', 'spec/volumeClaimTemplates/spec/nfs/server'),
    ...specs('PersistentVolume', 'spec/nfs/server'),
    ...specs('*', 'metadata/labels', 'metadata/annotations'),
  ],
};

const named = (kind: string, ...referrers: FieldSpec[][]): NameReference => ({
  ...gvkOf(kind),
  referrers: referrers.flat(),
});

const ingressAnnotations = (...keys: string[]) =>
  specs('Ingress', ...keys.map((key) => `metadata/annotations/${key.replace('/', '\\/')}`));

const NAME_REFERENCES = [
  ...SCALED.split(' ').map((kind) =>
    named(kind, specs('HorizontalPodAutoscaler', 'spec/scaleTargetRef/name')),
  ),
  named(
    'v1:ConfigMap',
    inPods(READS_CONFIG, 'volumes/configMap/name', 'volumes/projected/sources/configMap/name'),
    inPods(
      READS_CONFIG,
      ...inContainers('env/valueFrom/configMapKeyRef/name', 'envFrom/configMapRef/name'),
    ),
    specs('Node', 'spec/configSource/configMap'),
    specs('Role ClusterRole', 'rules/resourceNames'),
    ingressAnnotations('nginx.ingress.kubernetes.io/fastcgi-params-configmap'),
  ),
  named(
    'v1:Secret',
    inPods(
      READS_CONFIG,
      'volumes/secret/secretName',
      'volumes/projected/sources/secret/name',
      'imagePullSecrets/name',
    ),
    inPods(
      READS_CONFIG,
      ...inContainers('env/valueFrom/secretKeyRef/name', 'envFrom/secretRef/name'),
    ),
    specs('Ingress', 'spec/tls/secretName'),
    ingressAnnotations(
      'ingress.kubernetes.io/auth-secret',
      'nginx.ingress.kubernetes.io/auth-secret',
      'nginx.ingress.kubernetes.io/auth-tls-secret',
    ),
    specs('ServiceAccount', 'imagePullSecrets/name'),
    specs(
      'StorageClass',
      ...['secretName', 'adminSecretName', 'userSecretName', 'secretRef'].map(
        (key) => `parameters/${key}`,
      ),
    ),
    specs('Role ClusterRole', 'rules/resourceNames'),
    inPods('serving.knative.dev/v1:Service', 'containers/env/valueFrom/secretKeyRef/name'),
    specs('PersistentVolume', 'spec/azureFile/secretName'),
  ),
  named(
    'v1:Service',
    specs('apps/:StatefulSet', 'spec/serviceName'),
    specs('Ingress', 'spec/rules/http/paths/backend/serviceName', 'spec/backend/serviceName'),
    specs(
      'Ingress',
      'spec/rules/http/paths/backend/service/name',
      'spec/defaultBackend/service/name',
    ),
    specs(API_SERVICE, 'spec/service/name'),
    specs(
      `${ADMISSION}ValidatingWebhookConfiguration ${ADMISSION}MutatingWebhookConfiguration`,
      'webhooks/clientConfig/service',
    ),
  ),
  named(`${RBAC}Role`, specs(`${RBAC}RoleBinding`, 'roleRef/name')),
  named(
    `${RBAC}ClusterRole`,
    specs(`${RBAC}RoleBinding ${RBAC}ClusterRoleBinding`, 'roleRef/name'),
  ),
  named(
    'v1:ServiceAccount',
    specs(`${RBAC}RoleBinding ${RBAC}ClusterRoleBinding`, 'subjects'),
    inPods(RUNS_AS, 'serviceAccountName'),
  ),
  named('v1:PersistentVolumeClaim', inPods(RUNS_AS, 'volumes/persistentVolumeClaim/claimName')),
  named(
    'v1:PersistentVolume',
    specs('PersistentVolumeClaim', 'spec/volumeName'),
    specs('ClusterRole', 'rules/resourceNames'),
  ),
  named(
    'storage.k8s.io/v1:StorageClass',
    specs('PersistentVolume PersistentVolumeClaim', 'spec/storageClassName'),
    specs('StatefulSet', 'spec/volumeClaimTemplates/spec/storageClassName'),
  ),
  named('scheduling.k8s.io/v1:PriorityClass', inPods(RUNS_AS, 'priorityClassName')),
  named(
    `${ADMISSION}ValidatingAdmissionPolicy`,
    specs(`${ADMISSION}ValidatingAdmissionPolicyBinding`, 'spec/policyName'),
  ),
];

/** The fields that kustomize knows by itself, with its omissions. */
export const DEFAULT_FIELDS = configOf((list) => LISTS[list], NAME_REFERENCES);
