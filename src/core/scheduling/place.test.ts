import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatPath } from '../base/path.ts';
import { analyze, place, readCluster } from '../index.ts';
import {
  asText,
  avoiding,
  container,
  HOST,
  REQUIRED,
  seeking,
  template,
  term,
  workload,
  ZONE,
} from './fixtures/objects.ts';
import { SAMPLE_CLUSTERS } from './samples.ts';

const [THREE_ZONES, , GPU_POOL, ONE_NODE] = SAMPLE_CLUSTERS;

async function placed(objects, cluster = THREE_ZONES, down?) {
  return place((await analyze(asText(objects))).documents, cluster, down);
}

const rulesOf = ({ reasons }) =>
  reasons.map(({ rule }) => `${rule.document} ${formatPath(rule.path)}`);

describe('reasons', () => {
  test('come in the scheduler’s order, each at its rule', async () => {
    const pod = { nodeSelector: { pool: 'general' }, containers: [container({ cpu: '17' })] };
    const verdicts = (await placed([workload('web', {}, pod)], GPU_POOL)).explain(0, 'next');
    expect(rulesOf(verdicts[3])).toEqual([
      '0 spec.template.spec.tolerations',
      '0 spec.template.spec.nodeSelector.pool',
      '0 spec.template.spec.containers[0].resources.requests.cpu',
    ]);
  });

  test('point at another workload whose rule keeps the pod out', async () => {
    const placement = await placed(
      [workload('db', {}, avoiding('web')), workload('web')],
      ONE_NODE,
    );
    expect(rulesOf(placement.explain(1, 'next')[0])).toEqual([
      `0 spec.template.spec.affinity.podAntiAffinity.${REQUIRED}[0]`,
    ]);
  });
});

describe('workloads', () => {
  test('a pod waits for the one it seeks, which comes later', async () => {
    const db = workload('db', {}, { nodeSelector: { [HOST]: 'general-5' } });
    const { workloads } = await placed([workload('web', { replicas: 2 }, seeking('db')), db]);
    expect(workloads[0]).toMatchObject({ nodes: [4, 4], pending: 0 });
  });

  test('a DaemonSet runs on cordoned nodes and a BroadcastJob does not, nor either on tainted ones', async () => {
    const cluster = {
      ...GPU_POOL,
      pools: GPU_POOL.pools.map((pool) => ({ ...pool, cordoned: true })),
    };
    const job = workload('job', {}, {}, 'BroadcastJob', 'apps.kruise.io/v1alpha1');
    const objects = [workload('agent', {}, {}, 'DaemonSet'), job];
    expect((await placed(objects, cluster)).workloads.map(({ nodes }) => nodes)).toEqual([
      [0, 1, 2],
      [],
    ]);
    expect((await placed(objects, GPU_POOL)).workloads[1].nodes).toEqual([0, 1, 2]);
  });

  test('a DaemonSet’s pod is Pending for a node that is too small', async () => {
    const pod = { tolerations: [{ operator: 'Exists' }], containers: [container({ cpu: '5' })] };
    const { workloads } = await placed([workload('agent', {}, pod, 'DaemonSet')], GPU_POOL);
    expect(workloads[0]).toMatchObject({ nodes: [3, 4], pending: 3, pendingOn: [0, 1, 2] });
  });

  test.each([
    { shares: [{ replicas: '50%' }, {}, {}], expected: [4, 1, 2] },
    { shares: [{ maxReplicas: 3 }, {}, { minReplicas: 1 }], expected: [3, 3, 1] },
  ])('a UnitedDeployment goes by subset: $expected', async ({ shares, expected }) => {
    const subsets = ['zone-a', 'zone-b', 'zone-c'].map((name, index) => ({
      name,
      nodeSelectorTerm: { matchExpressions: [{ key: ZONE, operator: 'In', values: [name] }] },
      ...shares[index],
    }));
    const spec = {
      replicas: 7,
      topology: { subsets },
      template: { deploymentTemplate: { spec: { template: template('web') } } },
    };
    const { nodes, workloads } = await placed([
      workload('web', spec, {}, 'UnitedDeployment', 'apps.kruise.io/v1alpha1'),
    ]);
    expect(workloads.map((subset) => subset.nodes.map((node) => nodes[node].labels[ZONE]))).toEqual(
      expected.map((length, index) => Array.from({ length }, () => subsets[index].name)),
    );
  });

  test('a gated pod stays Pending, and one that names a tainted node runs there', async () => {
    const gated = workload('gated', {}, { schedulingGates: [{ name: 'wait' }] });
    const { workloads } = await placed(
      [gated, workload('pinned', {}, { nodeName: 'gpu-2' })],
      GPU_POOL,
    );
    expect(workloads.map(({ nodes }) => nodes)).toEqual([[], [4]]);
  });
});

describe('rollouts', () => {
  const unavailable = (maxUnavailable) => ({ strategy: { rollingUpdate: { maxUnavailable } } });
  test.each([
    { why: '25% of 1 rounds down to 0', spec: {}, pod: avoiding('web'), isStuck: true },
    { why: 'one may be unavailable', spec: unavailable(1), pod: avoiding('web'), isStuck: false },
    {
      why: 'pods are recreated',
      spec: { strategy: { type: 'Recreate' } },
      pod: avoiding('web'),
      isStuck: false,
    },
    {
      why: 'revisions may share a node',
      spec: {},
      pod: avoiding('web', { matchLabelKeys: ['pod-template-hash'] }),
      isStuck: false,
    },
  ])('stuck is $isStuck where $why', async ({ spec, pod, isStuck }) => {
    const [{ deadlock }] = (await placed([workload('web', spec, pod)], ONE_NODE)).workloads;
    expect(deadlock).toEqual(
      isStuck ? ['spec', 'strategy', 'rollingUpdate', 'maxUnavailable'] : undefined,
    );
  });
});

describe('an outage', () => {
  const ZONE_A = ['general-1', 'general-4'];

  test('moves replicas, and loses a bare Pod', async () => {
    const bare = {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'bare' },
      spec: template('bare').spec,
    };
    const { workloads } = await placed(
      [bare, workload('web', { replicas: 6 })],
      THREE_ZONES,
      ZONE_A,
    );
    expect(workloads[0]).toMatchObject({ nodes: [], evicted: 1, pending: 0 });
    expect(workloads[1]).toMatchObject({ survivors: 4, evicted: 2, pending: 0 });
  });

  test.each([
    { nodeTaintsPolicy: 'Ignore', pending: 1 },
    { nodeTaintsPolicy: 'Honor', pending: 0 },
  ])(
    'leaves $pending Pending in a spread with nodeTaintsPolicy $nodeTaintsPolicy',
    async ({ nodeTaintsPolicy, pending }) => {
      const topologySpreadConstraints = term('web', {
        topologyKey: ZONE,
        maxSkew: 1,
        whenUnsatisfiable: 'DoNotSchedule',
        nodeTaintsPolicy,
      });
      const web = workload('web', { replicas: 3 }, { topologySpreadConstraints });
      expect((await placed([web], THREE_ZONES, ZONE_A)).workloads[0].pending).toBe(pending);
    },
  );
});

describe('a pasted cluster', () => {
  const node = {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name: 'n', labels: { [HOST]: 'n' }, annotations: { note: 'private' } },
  };
  const running = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name: 'web-5d9-x',
      labels: { app: 'web', 'pod-template-hash': '5d9' },
      annotations: { note: 'private' },
      ownerReferences: [{ kind: 'ReplicaSet', name: 'web-5d9', controller: true }],
    },
    spec: {
      nodeName: 'n',
      containers: [
        { name: 'app', image: 'app:1', args: ['private'], env: [{ name: 'A', value: 'private' }] },
      ],
    },
  };
  const list = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [node, running] }, null, 2);

  test('keeps no annotations, commands or environment', () => {
    expect(JSON.stringify(readCluster(list))).not.toContain('private');
  });

  test('reads the same with a byte-order mark and CRLF', () => {
    expect(readCluster(`\uFEFF${list.replaceAll('\n', '\r\n')}`)).toEqual(readCluster(list));
  });

  test('names the line that cannot be read', () => {
    expect(() => readCluster('kind: Node\n---\nkind: Node\n\tname: x\n')).toThrow(/^Line 4: /);
  });
});

describe('bad input', () => {
  test('a million replicas fill the cluster, and the rest are Pending', async () => {
    const [{ nodes, pending }] = (await placed([workload('web', { replicas: 1_000_000 })]))
      .workloads;
    expect([nodes.length, pending]).toEqual([660, 999_340]);
  });

  test('in a cluster with room for them all, work stops at a limit', async () => {
    const pools = [{ ...ONE_NODE.pools[0], allocatable: { pods: '1G' } }];
    const [{ nodes, skipped }] = (
      await placed([workload('web', { replicas: 1_000_000 })], { name: '', pools })
    ).workloads;
    expect(skipped).toBeGreaterThan(0);
    expect(nodes.length + skipped).toBe(1_000_000);
  });

  test('any value in place of any rule is placed and explained', async () => {
    const keys = [
      'affinity',
      'nodeAffinity',
      'podAffinity',
      'podAntiAffinity',
      REQUIRED,
      'nodeSelectorTerms',
      'labelSelector',
      'matchExpressions',
      'key',
      'operator',
      'values',
      'topologyKey',
      'maxSkew',
      'tolerations',
      'topologySpreadConstraints',
      'nodeSelector',
      'resources',
      'requests',
      'overhead',
      '__proto__',
    ];
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 6 },
        fc.constantFrom(null, -1, 1e30, '', 'In', HOST),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(fc.constantFrom(...keys), tie('value')),
      ),
    }));
    const pods = fc.dictionary(fc.constantFrom(...keys), value);
    const property = fc.asyncProperty(pods, value, async (pod, replicas) => {
      const placement = await placed([workload('web', { replicas }, pod, 'Rollout', 'a.io/v1')]);
      expect(placement.explain(0, 'next')).toHaveLength(6);
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });
});

test.each([
  { replicas: undefined, target: 'web', pods: 3 },
  { replicas: 4, target: 'web', pods: 4 },
  { replicas: 9, target: 'web', pods: 5 },
  { replicas: 0, target: 'web', pods: 0 },
  { replicas: 1, target: 'other', pods: 1 },
])('an autoscaler of 3 to 5 for $target turns $replicas replicas into $pods', async (sample) => {
  const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: sample.target };
  const autoscaler = {
    apiVersion: 'autoscaling/v2',
    kind: 'HorizontalPodAutoscaler',
    metadata: { name: 'web' },
    spec: { scaleTargetRef, minReplicas: 3, maxReplicas: 5 },
  };
  const { workloads } = await placed([workload('web', { replicas: sample.replicas }), autoscaler]);
  expect(workloads[0].nodes).toHaveLength(sample.pods);
});
