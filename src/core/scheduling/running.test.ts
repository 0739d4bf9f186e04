import { describe, expect, test } from 'vitest';
import { analyze, place, readCluster } from '../index.ts';
import {
  asText,
  avoiding,
  container,
  HOST,
  template,
  term,
  workload,
  ZONE,
} from './fixtures/objects.ts';
import { DEFAULT_CLUSTER } from './samples.ts';

/** Its zone is the first letter of its name. */
const node = (name, spec = {}) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name, labels: { [HOST]: name, [ZONE]: name[0] } },
  spec,
  status: { allocatable: { cpu: '1900m', memory: '8Gi', pods: '30' } },
});
const NODES = [node('a1'), node('b1'), node('c1')];
const REFUSED = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message: '0/3' };
const cpu = (amount) => ({ containers: [container({ cpu: amount })] });

/** One pod for each of `nodes`, where an empty name makes it Pending. */
function podsOf(
  app,
  nodes,
  pod = {},
  { kind = 'ReplicaSet', hash = 'h1', namespace = 'default', owner = app, labels = {} } = {},
) {
  const isHashed = kind === 'ReplicaSet';
  return nodes.map((nodeName, index) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name: isHashed ? `${app}-${hash}-${index}` : `${app}-${index}`,
      namespace,
      labels: { app, ...(isHashed && { 'pod-template-hash': hash }), ...labels },
      ownerReferences: [{ kind, name: isHashed ? `${owner}-${hash}` : owner, controller: true }],
    },
    spec: { ...template(app, pod).spec, nodeName: nodeName || undefined },
    status: nodeName ? { phase: 'Running' } : { phase: 'Pending', conditions: [REFUSED] },
  }));
}

async function placed(manifests, cluster, down = [], options = {}) {
  const model = Array.isArray(cluster) ? readCluster(asText(cluster)) : cluster;
  const placement = place((await analyze(asText(manifests))).documents, model, down, options);
  const lines = placement.pods.map(({ name, node: at, status }) =>
    [name, placement.nodes[at]?.name, status].filter(Boolean).join(' '),
  );
  const inspect = (name) =>
    placement.inspect(placement.pods.findLastIndex((pod) => pod.name === name));
  const whyNot = (name) => inspect(name).verdicts.map(({ reasons }) => reasons[0]?.summary);
  return { ...placement, lines, inspect, whyNot };
}

describe('running pods', () => {
  const [api, web] = [
    workload('api', { replicas: 2 }, cpu('700m')),
    workload('web', {}, cpu('1300m')),
  ];
  const crowded = [
    ...NODES.slice(0, 2),
    ...podsOf('api', ['a1', 'b1'], cpu('700m')),
    ...podsOf('web', [''], cpu('1300m')),
  ];

  test.each([[[api, web]], [[web, api]], [[]]])(
    'are not moved to make room (%#)',
    async (manifests) => {
      const { lines, whyNot, inspect } = await placed(manifests, crowded);
      expect(lines.toSorted()).toEqual([
        'api-h1-0 a1 running',
        'api-h1-1 b1 running',
        'web-h1-0 pending',
      ]);
      expect(whyNot('web-h1-0')).toEqual(['Not enough CPU', 'Not enough CPU']);
      expect(inspect('web-h1-0').details.refusal).toBe('0/3');
      expect(inspect('api-h1-0').details.requests).toEqual({ cpu: 700 });
    },
  );

  test('a Pending pod gets the room that applying frees, and is Pending still now', async () => {
    const smaller = [workload('api', { replicas: 1 }, cpu('700m'))];
    expect((await placed(smaller, crowded)).workloads.map(({ pending }) => pending)).toEqual([
      0, 0,
    ]);
    const now = await placed(smaller, crowded, [], { when: 'now' });
    expect(now.workloads.map(({ nodes, pending }) => [nodes.length, pending])).toEqual([
      [2, 0],
      [0, 1],
    ]);
  });

  test('a pod that the cluster refuses for a reason that is not modelled stays Pending', async () => {
    const { lines, inspect } = await placed([workload('web')], [...NODES, ...podsOf('web', [''])]);
    expect([lines, inspect('web-h1-0').details.isHeld]).toEqual([['web-h1-0 pending'], true]);
  });

  test('an autoscaled workload keeps the count that it has', async () => {
    const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' };
    const spec = { scaleTargetRef, minReplicas: 2, maxReplicas: 10 };
    const autoscaler = {
      apiVersion: 'autoscaling/v2',
      kind: 'HorizontalPodAutoscaler',
      metadata: { name: 'web' },
      spec,
    };
    const cluster = [...NODES, ...podsOf('web', ['a1', 'b1', 'c1', ''], avoiding('web'))];
    const { workloads } = await placed([workload('web', {}, avoiding('web')), autoscaler], cluster);
    expect(workloads).toMatchObject([{ nodes: [0, 1, 2], pending: 1 }]);
  });

  test('one stays on its cordoned node', async () => {
    const nodes = NODES.with(2, node('c1', { unschedulable: true }));
    const cluster = [...nodes, ...podsOf('web', ['a1', 'b1', 'c1'], avoiding('web'))];
    const { workloads } = await placed(
      [workload('web', { replicas: 3 }, avoiding('web'))],
      cluster,
    );
    expect(workloads).toMatchObject([{ nodes: [0, 1, 2], pending: 0 }]);
  });

  test('those of a cluster that was saved with less about them are matched too', async () => {
    const { pools, pods } = readCluster(
      asText([...NODES, ...podsOf('web', ['b1', 'b1'], cpu('1'))]),
    );
    const saved = pods.map((group) => ({
      ...group,
      spec: undefined,
      facts: undefined,
      owned: undefined,
    }));
    const { lines } = await placed([workload('web', { replicas: 2 }, cpu('1'))], {
      name: '',
      pools,
      pods: saved,
    });
    expect(lines).toEqual(['web-0 b1 running', 'web-1 b1 running']);
  });
});

describe('an edit', () => {
  test('stays stuck when a rule becomes preferred, as the old pods keep theirs', async () => {
    const cluster = [
      ...NODES,
      ...podsOf('web', ['a1', 'b1', 'c1'], avoiding('web')),
      ...podsOf('web', [''], avoiding('web'), { hash: 'h2' }),
    ];
    const preferred = [{ weight: 100, podAffinityTerm: term('web')[0] }];
    const affinity = {
      podAntiAffinity: { preferredDuringSchedulingIgnoredDuringExecution: preferred },
    };
    const placement = await placed([workload('web', { replicas: 3 }, { affinity })], cluster);
    expect(placement.workloads).toMatchObject([{ nodes: [0, 1, 2], pending: 1, stuckWith: 3 }]);
    for (const { reasons } of placement.explain(0, 'next')) {
      expect(reasons).toEqual([
        { summary: 'Another pod’s anti-affinity', message: expect.stringContaining('old pod') },
      ]);
    }
  });

  test('of the environment replaces the pods, where a baseline shows it', async () => {
    const withEnv = (value) =>
      workload('web', {}, { containers: [{ ...container(), env: [{ name: 'A', value }] }] });
    const statuses = async (value) => {
      const { documents } = await analyze(asText([withEnv(value)]), {
        baselines: [asText([withEnv('1')])],
      });
      return place(documents, readCluster(asText([...NODES, ...podsOf('web', ['a1'])]))).pods.map(
        (pod) => pod.status,
      );
    };
    expect([await statuses('1'), await statuses('2')]).toEqual([
      ['running'],
      ['replaced', 'running'],
    ]);
  });

  test.each([
    ['InPlaceIfPossible', 'running'],
    ['ReCreate', 'replaced'],
  ])('of an image by %s leaves a CloneSet’s pod %s', async (type, status) => {
    const pod = { containers: [{ ...container(), image: 'app:2' }] };
    const web = workload(
      'web',
      { updateStrategy: { type } },
      pod,
      'CloneSet',
      'apps.kruise.io/v1alpha1',
    );
    const { pods } = await placed(
      [web],
      [...NODES, ...podsOf('web', ['a1'], {}, { kind: 'CloneSet' })],
    );
    expect(pods[0].status).toBe(status);
  });

  test('keeps the sidecar that the cluster injects', async () => {
    const sidecar = { name: 'proxy', image: 'proxy:1', resources: { requests: { cpu: '1' } } };
    const pods = podsOf('web', ['a1'], { containers: [container({ cpu: '500m' }), sidecar] });
    const cluster = [...NODES, workload('web', { replicas: 1 }, cpu('500m')), ...pods];
    expect((await placed([workload('web', {}, cpu('500m'))], cluster)).lines).toEqual([
      'web-h1-0 a1 running',
    ]);
    expect((await placed([workload('web', {}, cpu('1'))], cluster)).workloads[0].stuckWith).toBe(1);
  });
});

describe('owners', () => {
  const everywhere = ['a1', 'b1', 'c1'];

  test('a manifest with no namespace is matched to its pods, unless another is chosen', async () => {
    const cluster = [...NODES, ...podsOf('web', everywhere, cpu('1'), { namespace: 'shop' })];
    const web = [workload('web', { replicas: 3 }, cpu('1'))];
    expect(await placed(web, cluster)).toMatchObject({
      namespace: 'shop',
      workloads: [{ pending: 0 }],
    });
    expect((await placed(web, cluster, [], { namespace: 'default' })).workloads[0].pending).toBe(3);
  });

  const job = {
    parallelism: 3,
    template: template('web', { ...cpu('1'), restartPolicy: 'Never' }),
  };
  test.each([
    [
      workload('web', { replicas: 3 }, cpu('1'), 'Rollout', 'argoproj.io/v1alpha1'),
      { labels: { 'pod-template-hash': undefined, 'rollouts-pod-template-hash': 'h1' } },
    ],
    [workload('web', { replicas: 3 }, cpu('1'), 'App', 'example.com/v1'), { owner: 'web-made' }],
    [
      {
        apiVersion: 'batch/v1',
        kind: 'CronJob',
        metadata: { name: 'web' },
        spec: { schedule: '@daily', jobTemplate: { spec: job } },
      },
      { kind: 'Job', owner: 'web-29000000' },
    ],
  ])('the pods of a $kind are found through what it makes', async (manifest, ownership) => {
    const { workloads } = await placed(
      [manifest],
      [...NODES, ...podsOf('web', everywhere, cpu('1'), ownership)],
    );
    expect(workloads).toMatchObject([{ nodes: [0, 1, 2], pending: 0 }]);
  });

  test('a DaemonSet gets its nodes before a Deployment that would fill them', async () => {
    const manifests = [
      workload('web', { replicas: 3 }, cpu('1900m')),
      workload('agent', {}, cpu('100m'), 'DaemonSet'),
    ];
    expect((await placed(manifests, NODES)).workloads[1]).toMatchObject({
      nodes: [0, 1, 2],
      pending: 0,
    });
  });
});

const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };

describe('an outage', () => {
  test('takes the pods that are really there', async () => {
    const cluster = [
      ...NODES,
      node('a2'),
      ...podsOf('web', ['a1', 'a2', 'a1']),
      ...podsOf('redis', ['a1'], {}, { kind: 'StatefulSet' }),
    ];
    expect(
      (await placed([workload('web', { replicas: 3 })], cluster, ['a1', 'a2'])).workloads,
    ).toMatchObject([
      { name: 'web', survivors: 0, evicted: 3, nodes: { length: 3 } },
      { name: 'redis', survivors: 0, awaited: 1, nodes: [] },
    ]);
  });

  test('leaves a pod that tolerates it, and a disk stays in its zone', async () => {
    const web = workload('web', { replicas: 3 }, { tolerations: [{ operator: 'Exists' }] });
    const db = workload(
      'db',
      { replicas: 3, volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }] },
      {},
      'StatefulSet',
    );
    const { workloads, lines, whyNot } = await placed([web, db], NODES, ['a1']);
    expect(workloads[0]).toMatchObject({
      survivors: 2,
      evicted: 0,
      stranded: 1,
      nodes: { length: 2 },
    });
    expect(lines.slice(3)).toEqual(['db-0 a1 evicted', 'db-1 b1 running', 'db-2 c1 running']);
    expect(whyNot('db-0')).toEqual(['Down', 'Volume is elsewhere', 'Volume is elsewhere']);
  });

  // The node controller's defaults: it stops evicting once 55% of a small zone, and over two nodes, are silent.
  test.each([
    [2, 1],
    [3, 0],
    [4, 1],
  ])('of %i of a zone’s 4 nodes evicts %i', async (silent, evicted) => {
    const names = ['a1', 'a2', 'a3', 'a4'];
    const cluster = [...names.map((name) => node(name)), node('b1'), ...podsOf('web', ['a1'])];
    expect((await placed([], cluster, names.slice(0, silent))).workloads[0].evicted).toBe(evicted);
  });
});

describe('a claim that replicas share', () => {
  const pod = { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] };
  const shared = (mode) => ({
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: { name: 'data' },
    spec: { ...claim, accessModes: [mode] },
  });

  test.each([
    ['ReadWriteOnce', 'blocked'],
    ['ReadWriteOncePod', 'pending'],
    ['ReadWriteMany', 'running'],
  ])('with %s leaves the second %s', async (mode, status) => {
    const { pods } = await placed(
      [workload('web', { replicas: 2 }, pod), shared(mode)],
      DEFAULT_CLUSTER,
    );
    expect(pods.map((one) => one.status)).toEqual(['running', status]);
  });

  test('is missed only in a cluster that lists its storage', async () => {
    const storageClass = {
      apiVersion: 'storage.k8s.io/v1',
      kind: 'StorageClass',
      metadata: { name: 'disk' },
      provisioner: 'a.io',
    };
    const web = [workload('web', {}, pod)];
    expect((await placed(web, NODES)).workloads[0].pending).toBe(0);
    expect((await placed(web, [...NODES, storageClass])).whyNot('web-new-1')[0]).toBe(
      'No such claim',
    );
  });
});

// As the DefaultStorageClass plugin does, which takes the first by name of those made together.
test('of two default classes, the one that admission gives decides the zone', async () => {
  const classIn = (zone) => ({
    apiVersion: 'storage.k8s.io/v1',
    kind: 'StorageClass',
    metadata: {
      name: `disk-${zone}`,
      creationTimestamp: '2025-01-01T00:00:00Z',
      annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' },
    },
    provisioner: 'a.io',
    volumeBindingMode: 'WaitForFirstConsumer',
    allowedTopologies: [{ matchLabelExpressions: [{ key: ZONE, values: [zone] }] }],
  });
  const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: claim }];
  const db = workload('db', { volumeClaimTemplates }, {}, 'StatefulSet');
  const { lines } = await placed([db], [...NODES, classIn('b'), classIn('c')]);
  expect(lines).toEqual(['db-0 b1 running']);
});
