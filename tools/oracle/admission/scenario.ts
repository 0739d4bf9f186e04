import { type JsonObject, mapOf } from '../../../src/core/base/json.ts';
import { Random } from '../fuzz/random.ts';
import { toJson } from '../manifests.ts';
import {
  AMOUNTS,
  anyObject,
  ascending,
  claim,
  claimSpec,
  GPU,
  manifest,
  maybe,
  pod,
  service,
  serviceSpec,
  SIZES,
  some,
  toleration,
  workload,
} from './objects.ts';
import { PARAMETERS, policies } from './policies.ts';

export interface Submission {
  manifest: JsonObject;
  /** The one of `existing` that it replaces. */
  previous?: JsonObject;
}

export interface Scenario {
  namespace: string;
  /** These are not in any namespace, so scenarios that differ in them run one at a time. */
  classes: JsonObject[];
  /** Admission policies and bindings, which reach only this namespace. */
  policies: JsonObject[];
  /** The Namespace, then what governs it. */
  rules: JsonObject[];
  /** Created in this order, as far as the rules allow. */
  existing: JsonObject[];
  submissions: Submission[];
}

function classes(random: Random): JsonObject[] {
  const marked = (group: string) => ({ [`${group}.kubernetes.io/is-default-class`]: 'true' });
  const priority = (name: string, value: number, globalDefault?: boolean) =>
    manifest('scheduling.k8s.io/v1', 'PriorityClass', name, {
      value,
      globalDefault,
      preemptionPolicy: maybe(random, 30, 'Never'),
    });
  const storage = (name: string, chance: number) =>
    manifest('storage.k8s.io/v1', 'StorageClass', name, {
      annotations: maybe(
        random,
        chance,
        marked(random.pick(['storageclass', 'storageclass.beta'])),
      ),
      provisioner: 'example.com/disk',
      allowVolumeExpansion: maybe(random, 70, random.percent(70)),
    });
  return [
    priority('high', 1000),
    priority('low', 10, random.percent(40)),
    storage('fast', 0),
    storage('slow', 60),
    manifest('node.k8s.io/v1', 'RuntimeClass', 'sandbox', {
      handler: 'runsc',
      overhead: maybe(random, 70, { podFixed: { cpu: '250m', memory: maybe(random, 50, '64Mi') } }),
      scheduling: maybe(random, 70, {
        nodeSelector: maybe(random, 70, { pool: 'sandbox' }),
        // The server refuses a class that has one twice.
        tolerations: some(random, 1, () => toleration(random)),
      }),
    }),
    manifest('networking.k8s.io/v1', 'IngressClass', 'edge', {
      annotations: maybe(random, 60, marked('ingressclass')),
      spec: { controller: 'example.com/edge' },
    }),
  ];
}

function limitRange(random: Random): JsonObject {
  const item = (type: string, bounds: string[], amounts: Record<string, string[]>) => {
    const limit: JsonObject = { type };
    for (const [name, values] of Object.entries(amounts)) {
      if (random.percent(name === 'ephemeral-storage' ? 85 : 30)) continue;
      const chosen = ascending(random, values, bounds.length);
      const set = (bound: string, amount?: string) =>
        (limit[bound] = { ...mapOf(limit[bound]), [name]: amount });
      bounds.forEach((bound, index) => random.percent(45) && set(bound, chosen[index]));
      if (!limit.min && name !== 'storage' && random.percent(20))
        set('maxLimitRequestRatio', random.pick(['1', '2', '2.5', '10']));
    }
    return limit;
  };
  const limits = [
    maybe(random, 85, item('Container', ['min', 'defaultRequest', 'default', 'max'], AMOUNTS)),
    maybe(random, 25, item('Pod', ['min', 'max'], AMOUNTS)),
    maybe(random, 40, item('PersistentVolumeClaim', ['min', 'max'], { storage: SIZES })),
  ].flatMap((one) => (one && Object.keys(one).length > 1 ? [one] : []));
  return manifest('v1', 'LimitRange', 'bounds', { spec: { limits } });
}

const each = (names: string[], values: string[]) => names.map((name) => ({ name, values }));
const COUNTS = ['0', '1', '2', '3', '6'];
const OF_PODS = [
  ...each(['pods', 'pods'], ['1', '2', '4', '7', '12']),
  ...each(['cpu', 'requests.cpu', 'limits.cpu'], ['500m', '2', '4', '10']),
  ...each(['memory', 'requests.memory', 'limits.memory'], ['1Gi', '2G', '4Gi', '12Gi']),
];
const OF_CLAIMS = [
  ...each(['persistentvolumeclaims'], COUNTS),
  ...each(['requests.storage'], SIZES),
];
const OF_ALL = [
  ...OF_PODS,
  ...OF_CLAIMS,
  ...each(['ephemeral-storage', 'limits.ephemeral-storage', 'hugepages-2Mi'], ['2Mi', '2Gi']),
  ...each(['slow.storageclass.storage.k8s.io/requests.storage'], SIZES),
  ...each(['fast.storageclass.storage.k8s.io/persistentvolumeclaims', `requests.${GPU}`], COUNTS),
  ...each(['services', 'services.nodeports', 'services.loadbalancers', 'count/pods'], COUNTS),
  ...each(['configmaps', 'count/secrets', 'count/serviceaccounts', 'count/jobs.batch'], COUNTS),
  ...each(['count/deployments.apps', 'count/replicasets.apps'], COUNTS),
  ...each(['count/controllerrevisions.apps', 'count/networkpolicies.networking.k8s.io'], COUNTS),
  ...each(['count/ingresses.networking.k8s.io'], COUNTS),
];

/** `scale` multiplies its amounts. */
function quota(random: Random, name: string, scale = 1): JsonObject {
  const scaled = (amount: string) => amount.replace(/\d+/, (digits) => `${Number(digits) * scale}`);
  const hard = (among: typeof OF_ALL, count: number) =>
    Object.fromEntries(
      Array.from({ length: count }, () => random.pick(among)).map((one) => [
        one.name,
        scaled(random.pick(one.values)),
      ]),
    );
  const byClass = (scopeName: string, value: string) => {
    const operator = random.pick(['In', 'NotIn', 'Exists', 'DoesNotExist']);
    const values = operator.endsWith('In') ? [value] : undefined;
    return { matchExpressions: [{ scopeName, operator, values }] };
  };
  const scopes = ['Terminating', 'NotTerminating', 'NotBestEffort', 'CrossNamespacePodAffinity'];
  const unscoped = { hard: { ...hard(OF_ALL, 5), ...hard(OF_PODS, 1) } };
  const spec = random.pick<JsonObject>([
    unscoped,
    unscoped,
    unscoped,
    { hard: hard(OF_PODS, 2), scopes: [random.pick([...scopes, 'PriorityClass'])] },
    { hard: { pods: random.pick(COUNTS) }, scopes: ['BestEffort'] },
    {
      hard: hard(OF_PODS, 2),
      scopeSelector: byClass('PriorityClass', random.pick(['high', 'low'])),
    },
    { hard: hard(OF_CLAIMS, 2), scopeSelector: byClass('VolumeAttributesClass', 'gold') },
  ]);
  return manifest('v1', 'ResourceQuota', name, { spec });
}

const account = (random: Random) =>
  manifest('v1', 'ServiceAccount', 'robot', {
    annotations: maybe(random, 25, { 'kubernetes.io/enforce-mountable-secrets': 'true' }),
    automountServiceAccountToken: maybe(random, 50, random.percent(50)),
    imagePullSecrets: maybe(random, 50, [{ name: 'registry' }]),
    secrets: maybe(random, 50, [{ name: 'db' }]),
  });

const namespaceNamed = (name: string, stage = 'live'): JsonObject => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name, labels: { stage } },
});

/** As JSON, in a namespace. */
function placed(object: JsonObject, namespace: string): JsonObject {
  const isInOne = !/^(PriorityClass|PersistentVolume|Namespace)$/.test(
    toJson(object.kind).slice(1, -1),
  );
  const metadata = { ...mapOf(object.metadata), namespace: isInOne ? namespace : undefined };
  return JSON.parse(toJson({ ...object, metadata })) as JsonObject;
}

const plain = (objects: JsonObject[]) => JSON.parse(toJson(objects)) as JsonObject[];

function update(random: Random, previous: JsonObject): Submission {
  const { status: _status, ...rest } = previous;
  const resources = { requests: { storage: random.pick(SIZES) } };
  const spec =
    previous.kind === 'Service' ? serviceSpec(random) : { ...mapOf(previous.spec), resources };
  return { manifest: { ...rest, spec }, previous };
}

export const CASES_PER_SCENARIO = 50;

export function objectScenario(seed: number, index: number): Scenario {
  const random = new Random(seed, index);
  const namespace = `objects-${seed}-${index}`;
  const inIt = (object: JsonObject) => placed(object, namespace);
  const rules = [
    namespaceNamed(namespace, random.pick(['live', 'live', 'test'])),
    manifest('v1', 'ConfigMap', PARAMETERS, { data: { most: random.pick(['1', '2']) } }),
    account(random),
    maybe(random, 50, limitRange(random)),
    maybe(random, 55, quota(random, 'first')),
    maybe(random, 20, quota(random, 'second')),
  ].flatMap((one) => (one ? [inIt(one)] : []));
  const bound = inIt({ ...claim(random, 'old'), status: { phase: 'Bound' } });
  const changing = [bound, inIt(service(random, 'old'))];
  const existing = [...changing, ...some(random, 2, (at) => inIt(pod(random, `old-${at}`)))];
  const submissions = Array.from({ length: CASES_PER_SCENARIO }, () =>
    random.percent(8)
      ? update(random, random.pick(changing))
      : { manifest: inIt(anyObject(random, 'new')) },
  );
  return {
    namespace,
    classes: plain(classes(random)),
    policies: plain(policies(random, namespace)),
    rules,
    existing,
    submissions,
  };
}

const KINDS = ['Deployment', 'Deployment', 'StatefulSet', 'ReplicaSet', 'ReplicationController'];
const TIGHT: JsonObject[] = [
  { pods: '11' },
  { cpu: '7' },
  { memory: '7Gi' },
  { 'limits.cpu': '22' },
];
export const WORKLOADS_PER_SCENARIO = 4;

/** Those of one seed have the same classes. */
export function workloadScenario(seed: number, index: number): Scenario {
  const random = new Random(seed, index);
  const namespace = `workloads-${seed}-${index}`;
  const rules = [
    namespaceNamed(namespace),
    account(random),
    maybe(random, 15, limitRange(random)),
    quota(random, 'first', 3),
    maybe(random, 40, quota(random, 'second', 2)),
    manifest('v1', 'ResourceQuota', 'third', { spec: { hard: random.pick(TIGHT) } }),
  ].flatMap((one) => (one ? [placed(one, namespace)] : []));
  const existing = Array.from({ length: WORKLOADS_PER_SCENARIO }, (_, at) => {
    const name = `w${at}`;
    const kind = random.pick([...KINDS, 'Job', 'DaemonSet']);
    const made = workload(random, name, kind);
    // A parallel set also leaves claims for some of the pods that are refused, so it comes last.
    if (kind === 'StatefulSet' && at === WORKLOADS_PER_SCENARIO - 1) {
      const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: claimSpec(random) }];
      made.spec = { ...mapOf(made.spec), volumeClaimTemplates };
    }
    const scaleTargetRef = { apiVersion: 'apps/v1', kind, name };
    const spec = { scaleTargetRef, minReplicas: 4, maxReplicas: 9 };
    const autoscaler = manifest('autoscaling/v2', 'HorizontalPodAutoscaler', name, { spec });
    return kind === 'Deployment' && random.percent(25) ? [autoscaler, made] : [made];
  }).flatMap((objects) => objects.map((object) => placed(object, namespace)));
  return {
    namespace,
    classes: plain(classes(new Random(seed, -2))),
    policies: [],
    rules,
    existing,
    submissions: [],
  };
}
