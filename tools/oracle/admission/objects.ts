// Random objects that default admission changes, counts or refuses.
import type { JsonObject } from '../../../src/core/base/json.ts';
import type { Random } from '../fuzz/random.ts';

export const AMOUNTS = {
  cpu: ['0', '50m', '100m', '250m', '0.5', '1', '2'],
  memory: ['0', '64Mi', '128Mi', '200M', '512Mi', '1G', '1Gi', '2Gi'],
  'ephemeral-storage': ['0', '500Mi', '1Gi', '4Gi'],
};
export const SIZES = ['500Mi', '1G', '1Gi', '2Gi', '5Gi', '20Gi'];
export const GPU = 'example.com/gpu';
const TOKEN_PATH = '/var/run/secrets/kubernetes.io/serviceaccount';

export const maybe = <T>(random: Random, chance: number, value: T) =>
  random.percent(chance) ? value : undefined;

export const some = <T>(random: Random, most: number, make: (index: number) => T) =>
  Array.from({ length: random.below(most + 1) }, (_, index) => make(index));

/** Some of the values, in their order. */
export const ascending = (random: Random, values: readonly string[], count: number) =>
  Array.from({ length: count }, () => random.below(values.length))
    .sort((a, b) => a - b)
    .map((index) => values[index]);

/** `chance` is that of each request and limit of cpu and memory. */
function resources(random: Random, chance: number, isPod = false) {
  const [requests, limits]: [JsonObject, JsonObject] = [{}, {}];
  for (const [name, values] of Object.entries(AMOUNTS)) {
    const odds = name !== 'ephemeral-storage' ? chance : isPod ? 0 : 10;
    const [low, high] = ascending(random, isPod ? values.slice(-3) : values, 2);
    requests[name] = maybe(random, odds, low);
    limits[name] = maybe(random, odds, high);
  }
  if (!isPod) limits[GPU] = maybe(random, 6, random.pick(['1', '2']));
  if (!isPod && limits.memory) limits['hugepages-2Mi'] = maybe(random, 4, '4Mi');
  return { requests, limits };
}

export function toleration(random: Random): JsonObject {
  const keys = [
    'node.kubernetes.io/not-ready',
    'node.kubernetes.io/unreachable',
    'a',
    'a',
    undefined,
  ];
  const [key, effect] = [random.pick(keys), random.pick(['NoExecute', 'NoSchedule', undefined])];
  const operator = key ? random.pick(['Exists', 'Equal', undefined]) : 'Exists';
  return {
    key,
    operator,
    value: operator === 'Exists' ? undefined : random.pick(['x', 'y']),
    effect,
    tolerationSeconds: maybe(random, effect === 'NoExecute' ? 50 : 0, random.pick([60, 600])),
  };
}

export const claimSpec = (random: Random): JsonObject => ({
  accessModes: ['ReadWriteOnce'],
  storageClassName: maybe(random, 60, random.pick(['fast', 'slow', ''])),
  volumeAttributesClassName: maybe(random, 15, random.pick(['gold', 'tin'])),
  resources: { requests: { storage: random.pick(SIZES) } },
});

function podSpec(random: Random, chance = random.pick([0, 50, 90, 100, 100])): JsonObject {
  const secret = () => random.pick(['db', 'other']);
  const volumes = [
    maybe(random, 8, { name: 'own', secret: { secretName: secret() } }),
    maybe(random, 3, { name: 'kube-api-access-mine', emptyDir: {} }),
    maybe(random, 3, { name: 'mixed', projected: { sources: [{ secret: { name: secret() } }] } }),
  ].flatMap((volume) => volume ?? []);
  const container = (name: string) => ({
    name,
    image: 'nginx:1.27',
    resources: resources(random, chance),
    volumeMounts:
      volumes[0] && maybe(random, 40, [{ name: volumes[0].name, mountPath: TOKEN_PATH }]),
    env: maybe(random, 4, [
      { name: 'A', valueFrom: { secretKeyRef: { name: secret(), key: 'a' } } },
    ]),
    envFrom: maybe(random, 3, [{ secretRef: { name: secret() } }]),
  });
  const term = {
    topologyKey: 'zone',
    labelSelector: {},
    ...random.pick([{}, { namespaces: ['other'] }, { namespaceSelector: {} }]),
  };
  return {
    containers: [container('app'), ...some(random, 1, () => container('proxy'))],
    initContainers: maybe(
      random,
      35,
      some(random, 2, (index) => ({
        ...container(`setup-${index}`),
        restartPolicy: maybe(random, 40, 'Always'),
      })),
    ),
    volumes,
    resources: maybe(random, 8, resources(random, 60, true)),
    serviceAccountName: maybe(random, 40, random.pick(['default', 'robot'])),
    automountServiceAccountToken: maybe(random, 20, random.percent(50)),
    imagePullSecrets: maybe(random, 10, [{ name: random.pick(['registry', 'other']) }]),
    priorityClassName: maybe(random, 35, random.pick(['high', 'low', 'system-node-critical'])),
    priority: maybe(random, 5, random.pick([0, 10, 1000])),
    preemptionPolicy: maybe(random, 5, random.pick(['Never', 'PreemptLowerPriority'])),
    runtimeClassName: maybe(random, 25, 'sandbox'),
    overhead: maybe(random, 4, { cpu: random.pick(['0.25', '1']) }),
    nodeSelector: maybe(random, 12, { pool: random.pick(['sandbox', 'plain']) }),
    tolerations: maybe(
      random,
      30,
      some(random, 3, () => toleration(random)),
    ),
    affinity: maybe(random, 10, {
      podAntiAffinity: random.pick([
        { requiredDuringSchedulingIgnoredDuringExecution: [term] },
        { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, podAffinityTerm: term }] },
      ]),
    }),
  };
}

export function serviceSpec(random: Random): JsonObject {
  const type = random.pick(['ClusterIP', 'NodePort', 'LoadBalancer']);
  return {
    type,
    allocateLoadBalancerNodePorts: maybe(random, type === 'LoadBalancer' ? 40 : 0, false),
    ports: [80, ...some(random, 2, (index) => 81 + index)].map((port) => ({
      name: `p${port}`,
      port,
    })),
  };
}

export const manifest = (apiVersion: string, kind: string, name: string, rest: JsonObject = {}) => {
  const { annotations, finalizers, ...body } = rest;
  return { apiVersion, kind, metadata: { name, annotations, finalizers }, ...body };
};

export function workload(random: Random, name: string, kind: string): JsonObject {
  const [labels, count] = [{ app: name }, random.pick([2, 3, 5, 8])];
  const template = { metadata: { labels }, spec: podSpec(random, random.percent(92) ? 100 : 50) };
  // Most are rid of what refuses all of their pods, so that the quota decides.
  if (random.percent(80))
    for (const key of ['priority', 'preemptionPolicy', 'overhead', 'resources', 'nodeSelector'])
      template.spec[key] = undefined;
  if (kind === 'Job') {
    template.spec.restartPolicy = 'Never';
    template.spec.activeDeadlineSeconds = maybe(random, 40, 600);
    const spec = { parallelism: count, completions: maybe(random, 50, 4), template };
    return manifest('batch/v1', kind, name, { spec });
  }
  if (kind === 'ReplicationController')
    return manifest('v1', kind, name, { spec: { replicas: count, template } });
  const spec: JsonObject = { replicas: count, selector: { matchLabels: labels }, template };
  // No pod ever gets ready here, so an ordered set would wait for its first.
  if (kind === 'StatefulSet') spec.podManagementPolicy = 'Parallel';
  if (kind === 'DaemonSet') {
    spec.replicas = undefined;
    Object.assign(template.spec, {
      nodeSelector: undefined,
      tolerations: [{ operator: 'Exists' }],
    });
  }
  return manifest('apps/v1', kind, name, { spec });
}

type Maker = (random: Random, name: string) => JsonObject;

export const pod: Maker = (random, name) =>
  manifest('v1', 'Pod', name, {
    annotations: maybe(random, 1, { 'kubernetes.io/config.mirror': 'x' }),
    spec: {
      ...podSpec(random),
      nodeName: 'node',
      activeDeadlineSeconds: maybe(random, 25, 600),
    },
  });

export const claim: Maker = (random, name) =>
  manifest('v1', 'PersistentVolumeClaim', name, {
    annotations: maybe(random, 8, { 'volume.beta.kubernetes.io/storage-class': 'slow' }),
    finalizers: maybe(random, 10, [random.pick(['kubernetes.io/pvc-protection', 'example.com/a'])]),
    spec: claimSpec(random),
  });

export const service: Maker = (random, name) =>
  manifest('v1', 'Service', name, { spec: serviceSpec(random) });

const ingress: Maker = (random, name) =>
  manifest('networking.k8s.io/v1', 'Ingress', name, {
    annotations: maybe(random, 20, { 'kubernetes.io/ingress.class': 'edge' }),
    spec: {
      ingressClassName: maybe(random, 30, 'edge'),
      defaultBackend: { service: { name: 'web', port: { number: 80 } } },
    },
  });

const other: Maker = (random, name) =>
  random.pick([
    manifest('v1', 'ConfigMap', name),
    manifest('v1', 'Secret', name),
    manifest('v1', 'ServiceAccount', name),
    manifest('networking.k8s.io/v1', 'NetworkPolicy', name, { spec: { podSelector: {} } }),
    manifest('scheduling.k8s.io/v1', 'PriorityClass', name, { value: 1, globalDefault: true }),
    manifest('v1', 'PersistentVolume', name, {
      spec: {
        accessModes: ['ReadWriteOnce'],
        capacity: { storage: '1Gi' },
        hostPath: { path: '/a' },
      },
    }),
    workload(random, name, random.pick(['Deployment', 'Job'])),
  ]);

export const anyObject: Maker = (random, name) =>
  random.pick([pod, pod, pod, pod, pod, pod, claim, claim, service, ingress, other, other])(
    random,
    name,
  );
