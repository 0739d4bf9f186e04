// Which fields refer to what. Advice, renaming, completion and go-to-definition all follow from it.
import { groupBy } from '../base/collections.ts';
import { type JsonObject, stringAt } from '../base/json.ts';
import { PREFERRED, REQUIRED } from '../base/well-known.ts';
import {
  allPodsWithout,
  containerPort,
  its,
  labels,
  named,
  own,
  selector,
  targetPort,
} from './readers.ts';
import type { PartReference, Reference } from './reference.ts';
import { compile, type Rows } from './walk.ts';

const each = (patterns: readonly string[], row: Rows<Reference>[string]) =>
  Object.fromEntries(patterns.map((pattern) => [pattern, row]));

const [secret, configMap, key] = [named('Secret'), named('ConfigMap'), its('key')];
const calling = (levels: number) =>
  each(['httpGet.port', 'tcpSocket.port', 'grpc.port'], containerPort(levels));

const IN_CONTAINER = {
  'env.*.valueFrom.secretKeyRef': { name: secret, key },
  'env.*.valueFrom.configMapKeyRef': { name: configMap, key },
  'env.*.valueFrom.resourceFieldRef.containerName': own('container'),
  'env.*.valueFrom.fileKeyRef.volumeName': own('volume'),
  'envFrom.*.secretRef.name': secret,
  'envFrom.*.configMapRef.name': configMap,
  'volumeMounts.*': { name: own('volume'), subPath: key },
  'volumeDevices.*.name': own('volume'),
  ...each(['startupProbe', 'readinessProbe', 'livenessProbe'], calling(3)),
  ...each(['lifecycle.postStart', 'lifecycle.preStop'], calling(4)),
};

const PROJECTED = {
  configMap: { name: configMap, 'items.*.key': key },
  'downwardAPI.items.*.resourceFieldRef.containerName': own('container'),
};

const IN_VOLUME = {
  ...PROJECTED,
  'projected.sources.*': { ...PROJECTED, secret: { name: secret, 'items.*.key': key } },
  secret: { secretName: secret, 'items.*.key': key },
  'persistentVolumeClaim.claimName': named('PersistentVolumeClaim'),
  'ephemeral.volumeClaimTemplate.spec.storageClassName': named('StorageClass'),
  'azureFile.secretName': secret,
  'csi.nodePublishSecretRef.name': secret,
  ...each(['cephfs', 'cinder', 'flexVolume', 'iscsi', 'rbd', 'scaleIO', 'storageos'], {
    'secretRef.name': secret,
  }),
};

const IN_BINDING = {
  'roleRef.name': named(),
  'subjects.*': { name: named(), namespace: named('Namespace') },
};

const TABLE = compile<Reference>({
  always: { 'metadata.namespace': named('Namespace') },
  withPod: {
    'spec.selector': selector,
    'spec.serviceName': named('Service'),
    'spec.volumeClaimTemplates.*.spec.storageClassName': named('StorageClass'),
  },
  inPod: {
    serviceAccountName: named('ServiceAccount'),
    priorityClassName: named('PriorityClass'),
    runtimeClassName: named('RuntimeClass'),
    'imagePullSecrets.*.name': secret,
    ...each(['initContainers.*', 'containers.*', 'ephemeralContainers.*'], IN_CONTAINER),
    'volumes.*': IN_VOLUME,
    'topologySpreadConstraints.*.labelSelector': selector,
    ...each(['affinity.podAffinity', 'affinity.podAntiAffinity'], {
      [`${REQUIRED}.*.labelSelector`]: selector,
      [`${PREFERRED}.*.podAffinityTerm.labelSelector`]: selector,
    }),
  },
  byKind: {
    '/PersistentVolumeClaim': { 'spec.storageClassName': named('StorageClass') },
    '/ReplicationController': { 'spec.selector': labels },
    '/Service': { spec: { selector: labels, 'ports.*': targetPort } },
    'autoscaling/HorizontalPodAutoscaler': {
      spec: {
        'scaleTargetRef.name': named(),
        'metrics.*.containerResource.container': its('container'),
      },
    },
    'networking.k8s.io/Ingress': {
      'spec.ingressClassName': named('IngressClass'),
      ...each(['spec.defaultBackend.service', 'spec.rules.*.http.paths.*.backend.service'], {
        name: named('Service'),
        ...each(['port.name', 'port.number'], its('servicePort')),
      }),
      'spec.tls.*': { secretName: secret, 'hosts.*': own('host') },
    },
    'networking.k8s.io/NetworkPolicy': {
      spec: { podSelector: selector, 'ingress.*.ports.*.port': its('podPort') },
      'spec.ingress.*.from.*': { podSelector: selector },
      'spec.egress.*': {
        '': allPodsWithout(['to'], { namespaceSelector: {} }),
        'to.*': allPodsWithout(['podSelector', 'ipBlock']),
        'to.*.podSelector': selector,
        'ports.*.port': its('podPort'),
      },
    },
    'policy/PodDisruptionBudget': { 'spec.selector': selector },
    'rbac.authorization.k8s.io/ClusterRoleBinding': IN_BINDING,
    'rbac.authorization.k8s.io/RoleBinding': IN_BINDING,
  },
});

export const isReferenceField = TABLE.has;

export const isSubPath = (one: Reference): one is PartReference => one.path.at(-1) === 'subPath';

/** A volume that lists no items has a file for each key, which a mount's `subPath` may pick. */
function joinSubPaths(object: JsonObject, references: readonly Reference[]): void {
  const sources = references
    .filter((one) => one.to === 'object')
    .filter(({ holder, path }) => !holder.items && /^(secret|configMap)$/.test(`${path.at(-2)}`));
  const byVolume = groupBy(sources, ({ path }) =>
    stringAt(object, [...path.slice(0, path.indexOf('volumes') + 2), 'name']),
  );
  for (const mount of references.filter(isSubPath))
    mount.via = byVolume.get(stringAt(mount.holder, ['name'])) ?? [];
}

/** All that an object refers to. It may be of any kind, and need not be valid. */
export function referencesOf(object: JsonObject): Reference[] {
  const references = TABLE.read(object);
  if (references.some(isSubPath)) joinSubPaths(object, references);
  return references;
}
