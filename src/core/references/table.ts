// Which fields refer to what. Advice, renaming, completion and go-to-definition all follow from it.
import { groupBy, NOTHING } from '../base/collections.ts';
import { type JsonObject, own as ownValue, stringAt } from '../base/json.ts';
import { memoByText } from '../base/memo.ts';
import { type Key, type Path, startsWith } from '../base/path.ts';
import { PREFERRED, REQUIRED } from '../base/well-known.ts';
import { traitsOf } from '../schema/kinds.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { CUSTOM_ROWS } from './custom-rows.ts';
import {
  allPodsWithout,
  declares,
  its,
  keys,
  labels,
  named,
  own,
  selector,
  targetPort,
} from './readers.ts';
import type { Address, PartReference, Reference } from './reference.ts';
import { each, type Rows, type Tree, treeOf, type Walk, walkFrom } from './walk.ts';

const [secret, configMap, key] = [named('Secret'), named('ConfigMap'), its('key')];
const calling = (levels: number) =>
  each(['httpGet.port', 'tcpSocket.port', 'grpc.port'], own('podPort', levels));

const IN_CONTAINER = {
  name: declares('container'),
  'ports.*': { name: declares('podPort'), containerPort: declares('podPort') },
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
  name: declares('volume'),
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

const IN_ANY = { 'metadata.namespace': named('Namespace') };

/** From the root of whatever has a pod. */
const IN_WORKLOAD = {
  'spec.selector': selector,
  'spec.serviceName': named('Service'),
  'spec.volumeClaimTemplates.*.metadata.name': declares('volume'),
  'spec.volumeClaimTemplates.*.spec.storageClassName': named('StorageClass'),
};

const IN_POD_SPEC = {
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
};

/** By `group/Kind`. */
const BY_KIND: Record<string, Rows> = {
  '/ConfigMap': { data: keys, binaryData: keys },
  '/PersistentVolumeClaim': { 'spec.storageClassName': named('StorageClass') },
  '/ReplicationController': { 'spec.selector': labels },
  '/Secret': { data: keys, stringData: keys },
  '/Service': {
    spec: { selector: labels, 'ports.*': targetPort },
    ...each(['spec.ports.*.name', 'spec.ports.*.port'], declares('servicePort')),
  },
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
    'spec.rules.*.host': declares('host'),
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
};

const withAny = (rows: Rows) => treeOf({ ...IN_ANY, ...rows });
const [PLAIN, WORKLOAD, POD_SPEC] = [withAny({}), withAny(IN_WORKLOAD), treeOf(IN_POD_SPEC)];
const ROWS: Record<string, Rows> = { ...BY_KIND, ...CUSTOM_ROWS };

/** A tree is made when its kind is first met. */
const ownTree = memoByText((group) =>
  memoByText((kind) => {
    const rows = ownValue(ROWS, `${group}/${kind}`) ?? ownValue(ROWS, group);
    return rows ? withAny(rows) : null;
  }),
);

function treesFor(object: JsonObject, { group, kind }: Address) {
  const template = podTemplatePath(object);
  const pod = template ?? (traitsOf(object)?.injects ? NOTHING : undefined);
  const root = ownTree(group)(kind) ?? (template ? WORKLOAD : PLAIN);
  return { root, podSpec: pod?.concat('spec') };
}

/** Whether the table has this field, written or not. */
export function isInTable(object: JsonObject, address: Address, path: Path): boolean {
  const { root, podSpec } = treesFor(object, address);
  const isInPod = podSpec && startsWith(path, podSpec);
  const [tree, rest] = isInPod ? [POD_SPEC, path.slice(podSpec.length)] : [root, path];
  const step = (at: Tree | undefined, key: Key) =>
    at?.next.get(typeof key === 'number' ? '*' : key);
  return rest.reduce(step, tree)?.read !== undefined;
}

export const isSubPath = (one: Reference): one is PartReference =>
  one.to === 'key' && one.path.at(-1) === 'subPath';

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

/** All that an object refers to, and the parts that it has. */
export function scan(object: JsonObject, address: Address): Pick<Walk, 'references' | 'parts'> {
  const { root, podSpec } = treesFor(object, address);
  const walk: Walk = {
    path: [],
    namespace: address.namespace,
    named: [],
    references: [],
    parts: [],
  };
  walkFrom(object, [], root, walk);
  if (podSpec) walkFrom(object, podSpec, POD_SPEC, walk);
  if (podSpec && walk.references.some(isSubPath)) joinSubPaths(object, walk.references);
  // A list that has grown keeps room for more, and these are kept for every object.
  return { references: walk.references.slice(), parts: walk.parts.slice() };
}
