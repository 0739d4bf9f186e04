// The two placement cases of the benchmark. Run alone, it prints their medians.
import { analyze, type ClusterModel, place, readCluster } from '../../src/core/index.ts';

const HOSTNAME = 'kubernetes.io/hostname';
const ZONE = 'topology.kubernetes.io/zone';

const times = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));

const node = (index: number) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: {
    name: `node-${index}`,
    labels: { [HOSTNAME]: `node-${index}`, [ZONE]: `zone-${index % 3}` },
  },
  status: { allocatable: { cpu: '16', memory: '64Gi', pods: '110' } },
});

/** Every pod keeps away from its own kind by host, and prefers to by zone. */
function podSpec(app: string) {
  const labelSelector = { matchLabels: { app } };
  return {
    containers: [
      { name: app, image: 'app:1', resources: { requests: { cpu: '250m', memory: '512Mi' } } },
    ],
    affinity: {
      podAntiAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector, topologyKey: HOSTNAME }],
        preferredDuringSchedulingIgnoredDuringExecution: [
          { weight: 50, podAffinityTerm: { labelSelector, topologyKey: ZONE } },
        ],
      },
    },
  };
}

/** Each has a name of its own, so that no two are merged. */
function boundPod(index: number, nodes: number) {
  const app = `running-${index % 499}`;
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: `${app}-${index}`, labels: { app } },
    spec: { ...podSpec(app), nodeName: `node-${index % nodes}` },
  };
}

function deployment(app: string, replicas: number) {
  const template = { metadata: { labels: { app } }, spec: podSpec(app) };
  const spec = { replicas, selector: { matchLabels: { app } }, template };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: app }, spec };
}

const asText = (objects: object[]) => objects.map((one) => JSON.stringify(one)).join('\n---\n');

function clusterOf(nodes: number, pods: number): ClusterModel {
  return readCluster(asText([...times(nodes, node), ...times(pods, (i) => boundPod(i, nodes))]));
}

async function placementOf(cluster: ClusterModel, workloads: number, replicas: number) {
  const { documents } = await analyze(
    asText(times(workloads, (i) => deployment(`app-${i}`, replicas))),
  );
  return () => {
    const placed = place(documents, cluster).workloads.flatMap(({ nodes }) => nodes).length;
    if (placed !== workloads * replicas) throw new Error(`Only ${placed} replicas were placed.`);
  };
}

/** `prepare` builds the input and returns the function to time. */
export const PLACEMENT_CASES = [
  {
    name: '100 nodes, 300 replicas with anti-affinity',
    targetMs: 50,
    prepare: () => placementOf(clusterOf(100, 0), 3, 100),
  },
  {
    name: '1,000 nodes, 10,000 bound pods, 1,000 replicas',
    targetMs: 2000,
    prepare: () => placementOf(clusterOf(1000, 10_000), 10, 100),
  },
];

if (process.argv[1] === import.meta.filename) {
  for (const { name, targetMs, prepare } of PLACEMENT_CASES) {
    const run = await prepare();
    const samples = times(9, () => {
      const start = performance.now();
      run();
      return performance.now() - start;
    });
    const median = samples.toSorted((a, b) => a - b)[4] ?? NaN;
    console.log(`${name}: ${median.toFixed(1)} ms (target ${targetMs} ms)`);
  }
}
