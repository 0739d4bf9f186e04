import type { JsonObject } from '../../../../src/core/base/json.ts';
import { PREFERRED, REQUIRED } from '../../../../src/core/base/well-known.ts';
import { HOSTNAME, ZONE } from '../../../../src/core/scheduling/cluster.ts';
import { Random } from '../../fuzz/random.ts';

// The recorded answers belong to exactly these scenarios: record them again after any change.

export const PROVISIONER = 'disks.example.com';
/** No scheduler has this name, so a pod waits until it is its turn. */
const HELD = 'held';
const ZONES = ['a', 'b', 'c'];

export const PRIORITY_CLASSES = [
  { metadata: { name: 'low' }, value: -10 },
  { metadata: { name: 'high' }, value: 100 },
  { metadata: { name: 'top' }, value: 1000 },
  { metadata: { name: 'polite' }, value: 500, preemptionPolicy: 'Never' },
].map((rest) => ({ apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', ...rest }));

export interface Manifest extends JsonObject {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; labels?: Record<string, string> };
}

export interface Scenario {
  /** Its namespace, the start of its other names, and the label that keeps its pods on its nodes. */
  id: string;
  /** Nodes, classes, volumes, claims, Services and budgets. */
  setting: Manifest[];
  /** Applied in turn. The snapshot is taken after these. */
  history: Manifest[][];
  applied: Manifest[];
  down: string[];
}

interface Design {
  name: string;
  kind: 'Deployment' | 'StatefulSet' | 'DaemonSet';
  replicas: number;
  image: number;
  cpu: string;
  priority?: string;
  rule: string;
  toleratesAll: boolean;
  strategy: JsonObject;
  isParallel: boolean;
  storage?: { className: string; mode: string };
}

const CPUS = ['200m', '400m', '600m', '900m', '1300m'];
const RULES = ['', '', '', 'apart', 'apart', 'rather apart', 'spread', 'zone', 'port', 'near'];
const rolling = (rollingUpdate: JsonObject) => ({ type: 'RollingUpdate', rollingUpdate });

const STRATEGIES: Record<Design['kind'], JsonObject[]> = {
  Deployment: [
    {},
    {},
    { type: 'Recreate' },
    rolling({ maxSurge: 0, maxUnavailable: 1 }),
    rolling({ maxSurge: 1, maxUnavailable: 1 }),
    rolling({ maxSurge: '50%', maxUnavailable: 0 }),
  ],
  StatefulSet: [{}, {}, {}, rolling({ partition: 1 }), { type: 'OnDelete' }],
  // Its controller takes the nodes in a random order, so all go at once.
  DaemonSet: [
    rolling({ maxUnavailable: '100%' }),
    rolling({ maxSurge: '100%', maxUnavailable: 0 }),
  ],
};

const inZone = (zone: string) => ({
  nodeSelectorTerms: [{ matchExpressions: [{ key: ZONE, operator: 'In', values: [zone] }] }],
});

export const volumeIn = (zone: string, name: string, spec: JsonObject) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  metadata: { name },
  spec: {
    csi: { driver: PROVISIONER, volumeHandle: name },
    nodeAffinity: { required: inZone(zone) },
    ...spec,
  },
});

function rulesOf({ name, rule }: Design): JsonObject {
  const term = { labelSelector: { matchLabels: { app: name } }, topologyKey: HOSTNAME };
  const first = { labelSelector: { matchLabels: { app: 'w0' } }, topologyKey: ZONE };
  const spread = { ...term, topologyKey: ZONE, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' };
  const rules: Record<string, JsonObject> = {
    apart: { affinity: { podAntiAffinity: { [REQUIRED]: [term] } } },
    'rather apart': {
      affinity: { podAntiAffinity: { [PREFERRED]: [{ weight: 50, podAffinityTerm: term }] } },
    },
    near: { affinity: { podAffinity: { [REQUIRED]: [first] } } },
    zone: { affinity: { nodeAffinity: { [REQUIRED]: inZone('b') } } },
    spread: { topologySpreadConstraints: [spread] },
  };
  return rules[rule] ?? {};
}

class Builder {
  private readonly random: Random;
  private readonly id: string;

  constructor(seed: number, index: number, attempt: number) {
    this.random = new Random(seed, index);
    this.id = `s${index}p${attempt}`;
  }

  scenario(): Scenario {
    const { random, id } = this;
    const nodes = Array.from({ length: 3 + random.below(2) }, (_, index) => this.node(index));
    const first = Array.from({ length: 2 + random.below(2) }, (_, index) => this.design(index));
    const second = first.map((design, index) =>
      index === 0 && random.percent(35) ? this.edit(design) : design,
    );
    // Some are edited, some applied as they are, some put back, and some not in the workspace.
    const last = second.flatMap((design, index) => {
      const choice = random.below(10);
      if (design !== first[index] && design.kind === 'Deployment' && choice < 3)
        return first[index] ?? [];
      return choice < 6 ? [this.edit(design)] : choice < 8 ? [design] : [];
    });
    if (last.length === 0 || random.percent(50)) {
      last.push({ ...this.design(3), priority: random.pick(['high', 'top', 'top', 'polite']) });
    }

    const zone = random.pick(ZONES);
    const outages = [
      [],
      [],
      nodes.slice(0, 1),
      nodes.filter(({ metadata }) => metadata.labels[ZONE] === zone),
    ];
    const designs = [...first, ...last.filter(({ name }) => name === 'w3')];
    return {
      id,
      setting: [...nodes, ...this.storage(), ...designs.flatMap((one) => this.companionsOf(one))],
      history: [first, second.filter((one) => !first.includes(one))].map((step) =>
        step.map((design) => this.workload(design)),
      ),
      applied: last.map((design) => this.workload(design)),
      down: random.pick(outages).map(({ metadata }) => metadata.name),
    };
  }

  private node(index: number) {
    const name = `${this.id}-n${index}`;
    const zone = ZONES[index] ?? this.random.pick(ZONES);
    const allocatable = { cpu: this.random.pick(['1500m', '2', '3']), memory: '8Gi', pods: '20' };
    const metadata = { name, labels: { [HOSTNAME]: name, [ZONE]: zone, scenario: this.id } };
    return { apiVersion: 'v1', kind: 'Node', metadata, status: { allocatable } };
  }

  private design(index: number): Design {
    const { random } = this;
    const kind = random.pick([
      'Deployment',
      'Deployment',
      'Deployment',
      'StatefulSet',
      'StatefulSet',
      'DaemonSet',
    ] as const);
    const hasStorage = random.percent({ Deployment: 30, StatefulSet: 75, DaemonSet: 0 }[kind]);
    const className = random.pick([
      'waits',
      'waits',
      'waits',
      'two-zones',
      'at-once',
      'static',
      'absent',
    ]);
    const mode = kind === 'Deployment' && random.percent(25) ? 'ReadWriteOncePod' : 'ReadWriteOnce';
    return {
      name: `w${index}`,
      kind,
      replicas: 1 + random.below(hasStorage ? 3 : 4),
      image: 1,
      cpu: random.pick(CPUS.slice(0, kind === 'DaemonSet' ? 3 : undefined)),
      priority: random.pick([undefined, undefined, 'low', 'high']),
      rule: random.pick(kind === 'DaemonSet' ? ['', '', 'zone', 'port'] : RULES),
      toleratesAll: random.percent(10),
      strategy: random.pick(STRATEGIES[kind]),
      isParallel: random.percent(35),
      storage: hasStorage ? { className, mode } : undefined,
    };
  }

  private edit(design: Design): Design {
    const { random } = this;
    const other = <T>(choices: readonly T[], taken: T) =>
      random.pick(choices.filter((one) => one !== taken));
    const replicas = other([1, 2, 3, 4, 5], design.replicas);
    const changes: Partial<Design>[] = [
      { image: design.image + 1 },
      { cpu: other(CPUS, design.cpu) },
      { rule: other(design.kind === 'DaemonSet' ? ['', 'zone', 'port'] : RULES, design.rule) },
      { priority: other(['high', 'top'], design.priority ?? '') },
      { replicas },
      { replicas, image: design.image + 1 },
    ];
    return { ...design, ...random.pick(changes) };
  }

  private storage(): Manifest[] {
    const { id, random } = this;
    const only = (...values: string[]) => [{ matchLabelExpressions: [{ key: ZONE, values }] }];
    const waits = { provisioner: PROVISIONER, volumeBindingMode: 'WaitForFirstConsumer' };
    const classes = Object.entries({
      waits,
      'two-zones': { ...waits, allowedTopologies: only('a', 'c') },
      'at-once': { provisioner: PROVISIONER, allowedTopologies: only(random.pick(ZONES)) },
      static: { ...waits, provisioner: 'kubernetes.io/no-provisioner' },
    }).map(([name, rest]) => ({
      apiVersion: 'storage.k8s.io/v1',
      kind: 'StorageClass',
      metadata: { name: `${id}-${name}` },
      ...rest,
    }));
    const volumes = ['500Mi', '2Gi', '3Gi'].map((storage, index) =>
      volumeIn(random.pick(ZONES), `${id}-v${index}`, {
        capacity: { storage },
        accessModes: ['ReadWriteOnce'],
        storageClassName: `${id}-static`,
      }),
    );
    return [...classes, ...volumes];
  }

  private claimSpec({ className, mode }: NonNullable<Design['storage']>) {
    const storageClassName = `${this.id}-${className}`;
    return { accessModes: [mode], storageClassName, resources: { requests: { storage: '1Gi' } } };
  }

  private companionsOf({ name, kind, storage }: Design): Manifest[] {
    const metadata = { name, namespace: this.id };
    const companions: Manifest[] = [];
    if (storage && kind === 'Deployment') {
      const spec = this.claimSpec(storage);
      companions.push({ apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata, spec });
    }
    if (this.random.percent(30)) {
      const spec = { selector: { app: name }, clusterIP: 'None' };
      companions.push({ apiVersion: 'v1', kind: 'Service', metadata, spec });
    }
    if (this.random.percent(30)) {
      const spec = {
        selector: { matchLabels: { app: name } },
        minAvailable: 1 + this.random.below(2),
      };
      companions.push({ apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata, spec });
    }
    return companions;
  }

  private workload(design: Design): Manifest {
    const { name, kind, replicas, image, cpu, priority, rule, strategy, storage } = design;
    const container = {
      name: 'app',
      image: `app:${image}`,
      resources: { requests: { cpu, memory: '512Mi' } },
      ports: rule === 'port' ? [{ containerPort: 80, hostPort: 80 }] : [],
    };
    const isShared = storage && kind === 'Deployment';
    const pod = {
      containers: [container],
      schedulerName: HELD,
      nodeSelector: { scenario: this.id },
      tolerations: design.toleratesAll ? [{ operator: 'Exists' }] : [],
      volumes: isShared ? [{ name: 'data', persistentVolumeClaim: { claimName: name } }] : [],
      ...(priority && { priorityClassName: priority }),
      ...rulesOf(design),
    };
    const labels = { app: name };
    const own: Record<Design['kind'], JsonObject> = {
      Deployment: { replicas, strategy },
      DaemonSet: { updateStrategy: strategy },
      StatefulSet: {
        replicas,
        updateStrategy: strategy,
        podManagementPolicy: design.isParallel ? 'Parallel' : 'OrderedReady',
        volumeClaimTemplates: storage
          ? [{ metadata: { name: 'data' }, spec: this.claimSpec(storage) }]
          : [],
      },
    };
    const template = { metadata: { labels }, spec: pod };
    const spec = { ...own[kind], selector: { matchLabels: labels }, template };
    return { apiVersion: 'apps/v1', kind, metadata: { name, namespace: this.id }, spec };
  }
}

/** Each `attempt` has other names, and is otherwise the same. */
export const randomScenario = (seed: number, index: number, attempt: number) =>
  new Builder(seed, index, attempt).scenario();
