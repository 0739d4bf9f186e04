import type { JsonObject } from '../../../src/core/base/json.ts';
import { Random } from '../fuzz/random.ts';

// The recorded answers belong to exactly these scenarios: record them again after any change.

const HOSTNAME = 'kubernetes.io/hostname';
const ZONE = 'topology.kubernetes.io/zone';
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

export const APPS = ['web', 'api', 'db'];
export const NAMESPACES = { shop: { env: 'prod' }, lab: { env: 'dev' } };

/** Always there. Its pods are spread among each other by default. */
export const SERVICE = {
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: 'front', namespace: 'shop' },
  spec: { selector: { tier: 'front' }, ports: [{ port: 80 }] },
};

export interface Template {
  metadata: { namespace: string; labels: { app: string; tier: string } };
  spec: JsonObject;
}

export interface Scenario {
  nodes: (JsonObject & { metadata: { name: string } })[];
  running: (Template & { node: string })[];
  workloads: { kind: 'Deployment' | 'Job'; replicas: number; template: Template }[];
}

const TAINTS = [
  { key: 'gpu', value: 'yes', effect: 'NoSchedule' },
  { key: 'spot', effect: 'PreferNoSchedule' },
  { key: 'old', value: '1', effect: 'PreferNoSchedule' },
  { key: 'drain', effect: 'NoExecute' },
];

const TOLERATIONS = [
  { operator: 'Exists' },
  { key: 'gpu', value: 'yes' },
  { key: 'gpu', value: 'no', effect: 'NoSchedule' },
  { key: 'spot', operator: 'Exists' },
  { operator: 'Exists', effect: 'NoSchedule' },
  { key: 'drain', effect: 'NoExecute', tolerationSeconds: 30 },
];

const NODE_CONDITIONS = [
  { key: ZONE, operator: 'In', values: ['a', 'b'] },
  { key: ZONE, operator: 'NotIn', values: ['a'] },
  { key: 'disk', operator: 'Exists' },
  { key: 'disk', operator: 'DoesNotExist' },
  { key: 'cores', operator: 'Gt', values: ['2'] },
  { key: 'cores', operator: 'Lt', values: ['8'] },
];

/** Makes random parts of scenarios, each of them valid. */
class Parts {
  private readonly random: Random;

  constructor(random: Random) {
    this.random = random;
  }

  scenario(): Scenario {
    const { random } = this;
    const nodes = this.some(3, 8, (index) => this.node(index));
    const running = this.some(0, 8, () => ({
      ...this.template(random.pick(APPS), 15),
      node: random.pick(nodes).metadata.name,
    }));
    const first = random.below(APPS.length);
    const workloads = this.some(1, 2, (index) => ({
      kind: random.pick(['Deployment', 'Job'] as const),
      replicas: random.pick([1, 2, 3, 5]),
      template: this.template(APPS[(first + index) % APPS.length] ?? '', 30),
    }));
    return { nodes, running, workloads };
  }

  private some<T>(least: number, most: number, make: (index: number) => T): T[] {
    const length = least + this.random.below(most - least + 1);
    return Array.from({ length }, (_, index) => make(index));
  }

  private maybe<T>(chance: number, make: () => T): T | undefined {
    return this.random.percent(chance) ? make() : undefined;
  }

  private maybeOneOf<T>(chance: number, choices: readonly T[]): T | undefined {
    return this.maybe(chance, () => this.random.pick(choices));
  }

  private node(index: number) {
    const { random } = this;
    const [name, cores] = [`n${index}`, random.pick(['2', '4', '8'])];
    const labels = {
      [HOSTNAME]: name,
      [ZONE]: this.maybeOneOf(90, ['a', 'b', 'c']),
      disk: this.maybeOneOf(60, ['ssd', 'hdd']),
      cores,
    };
    const memory = random.pick(['3900Mi', '8Gi', '15G']);
    const pods = random.pick(['3', '110', '110']);
    const taints = TAINTS.filter(() => random.percent(12));
    return {
      apiVersion: 'v1',
      kind: 'Node',
      metadata: { name, labels },
      spec: { taints, unschedulable: random.percent(6) },
      status: { allocatable: { cpu: cores, memory, pods, 'a.io/gpu': this.maybeOneOf(60, ['2']) } },
    };
  }

  private container(name: string) {
    const amounts = {
      cpu: this.maybeOneOf(70, ['0', '50m', '250m', '700m']),
      memory: this.maybeOneOf(70, ['64Mi', '500M', '1Gi']),
    };
    const gpu = this.maybeOneOf(5, ['1']);
    const isLimited = this.random.percent(25);
    const resources = isLimited
      ? { limits: { ...amounts, 'a.io/gpu': gpu } }
      : { requests: amounts };
    return { name, image: 'app:1', resources };
  }

  private nodeTerm() {
    const byName = { key: 'metadata.name', operator: 'NotIn', values: ['n1'] };
    return {
      matchExpressions: this.some(1, 2, () => this.random.pick(NODE_CONDITIONS)),
      matchFields: this.maybe(15, () => [byName]),
    };
  }

  private selector(app: string) {
    const other = this.random.pick(APPS);
    return this.random.pick([
      { matchLabels: { app } },
      { matchLabels: { app } },
      { matchLabels: { app: other } },
      { matchExpressions: [{ key: 'app', operator: 'In', values: [app, other] }] },
      { matchExpressions: [{ key: 'app', operator: 'NotIn', values: [other] }] },
      {},
    ]);
  }

  private podTerm(app: string) {
    const keys = this.maybeOneOf(25, [
      { matchLabelKeys: ['tier'] },
      { mismatchLabelKeys: ['tier'] },
    ]);
    return {
      labelSelector: this.selector(app),
      topologyKey: this.random.pick([HOSTNAME, HOSTNAME, ZONE, 'disk']),
      namespaces: this.maybeOneOf(15, [['lab'], ['shop', 'lab']]),
      namespaceSelector: this.maybeOneOf(25, [
        {},
        { matchLabels: { env: 'prod' } },
        { matchExpressions: [{ key: 'env', operator: 'NotIn', values: ['prod'] }] },
      ]),
      ...keys,
    };
  }

  private podRules(app: string, chance: number) {
    const weighted = () => ({
      weight: 1 + this.random.below(100),
      podAffinityTerm: this.podTerm(app),
    });
    return {
      [REQUIRED]: this.maybe(chance * 0.7, () => this.some(1, 2, () => this.podTerm(app))),
      [PREFERRED]: this.maybe(chance, () => this.some(1, 2, weighted)),
    };
  }

  private spread(app: string, topologyKey: string) {
    const isRequired = this.random.percent(50);
    return {
      topologyKey,
      maxSkew: this.random.pick([1, 1, 2]),
      whenUnsatisfiable: isRequired ? 'DoNotSchedule' : 'ScheduleAnyway',
      labelSelector: this.selector(app),
      minDomains: isRequired ? this.maybeOneOf(25, [2, 4]) : undefined,
      matchLabelKeys: this.maybeOneOf(15, [['tier']]),
      nodeAffinityPolicy: this.maybeOneOf(30, ['Honor', 'Ignore']),
      nodeTaintsPolicy: this.maybeOneOf(30, ['Honor', 'Ignore']),
    };
  }

  /** `chance` is that of each kind of rule, in percent. */
  private template(app: string, chance: number): Template {
    const { random } = this;
    const port = () => ({
      containerPort: 80,
      hostPort: 80,
      protocol: random.pick(['TCP', 'UDP']),
      hostIP: this.maybeOneOf(40, ['0.0.0.0', '10.0.0.1', '10.0.0.2']),
    });
    const preference = () => ({ weight: 1 + random.below(100), preference: this.nodeTerm() });
    const spec = {
      containers: [{ ...this.container('app'), ports: this.maybe(15, () => [port()]) }],
      initContainers: this.some(0, random.pick([0, 0, 2]), (index) => ({
        ...this.container(`init-${index}`),
        restartPolicy: this.maybeOneOf(50, ['Always']),
      })),
      resources: this.maybeOneOf(6, [
        { requests: { memory: '3Gi' } },
        { limits: { cpu: '2100m' } },
      ]),
      nodeSelector: this.maybeOneOf(chance / 3, [{ disk: 'ssd' }]),
      tolerations: this.some(0, 2, () => random.pick(TOLERATIONS)),
      affinity: {
        nodeAffinity: {
          [REQUIRED]: this.maybe(chance, () => ({
            nodeSelectorTerms: this.some(1, 2, () => this.nodeTerm()),
          })),
          [PREFERRED]: this.maybe(chance, () => this.some(1, 3, preference)),
        },
        podAffinity: this.podRules(app, chance * 0.7),
        podAntiAffinity: this.podRules(app, chance),
      },
      topologySpreadConstraints: [ZONE, HOSTNAME]
        .filter(() => random.percent(chance))
        .map((key) => this.spread(app, key)),
    };
    const labels = { app, tier: random.pick(['front', 'back']) };
    return { metadata: { namespace: random.pick(['shop', 'shop', 'lab']), labels }, spec };
  }
}

export const randomScenario = (seed: number, index: number) =>
  new Parts(new Random(seed, index)).scenario();

export function podOf({ metadata, spec }: Template, name: string, nodeName?: string) {
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { ...metadata, name },
    spec: { ...spec, nodeName },
  };
}

export const namespaceObjects = () =>
  Object.entries(NAMESPACES).map(([name, labels]) => ({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name, labels },
  }));
