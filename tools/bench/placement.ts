import { analyze, type ClusterModel, place, readCluster } from '../../src/core/index.ts';
import { times } from './inputs.ts';
import { medianTime, type Row } from './measure.ts';

const HOSTNAME = 'kubernetes.io/hostname';
const ZONE = 'topology.kubernetes.io/zone';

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

export function spreadDeployment(app: string, replicas: number) {
  const template = { metadata: { labels: { app } }, spec: podSpec(app) };
  const spec = { replicas, selector: { matchLabels: { app } }, template };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: app }, spec };
}

export const asText = (objects: object[]) =>
  objects.map((one) => JSON.stringify(one)).join('\n---\n');

export function clusterOf(nodes: number, pods: number): ClusterModel {
  return readCluster(asText([...times(nodes, node), ...times(pods, (i) => boundPod(i, nodes))]));
}

async function placementOf(cluster: ClusterModel, workloads: number, replicas: number) {
  const { documents } = await analyze(
    asText(times(workloads, (i) => spreadDeployment(`app-${i}`, replicas))),
  );
  return () => {
    const placed = place(documents, cluster).pods.filter(
      (pod) => pod.isNew && pod.status === 'running',
    ).length;
    if (placed !== workloads * replicas) throw new Error(`Only ${placed} replicas were placed.`);
  };
}

/** A pod of one of a hundred Deployments. */
function ownedPod(index: number, nodes: number) {
  const app = `app-${index % 100}`;
  const owner = { kind: 'ReplicaSet', name: `${app}-1`, controller: true };
  const labels = { app, 'pod-template-hash': '1' };
  const nodeName = `node-${(Math.floor(index / 100) * 10 + index) % nodes}`;
  const metadata = { name: `${app}-1-${index}`, labels, ownerReferences: [owner] };
  return { apiVersion: 'v1', kind: 'Pod', metadata, spec: { ...podSpec(app), nodeName } };
}

async function rolloutOf(nodes: number, pods: number) {
  const cluster = readCluster(
    asText([...times(nodes, node), ...times(pods, (i) => ownedPod(i, nodes))]),
  );
  const text = asText(times(3, (i) => spreadDeployment(`app-${i}`, pods / 100)));
  const { documents } = await analyze(text.replaceAll('app:1', 'app:2'));
  return () => {
    const replaced = place(documents, cluster).pods.filter(
      ({ status }) => status === 'replaced',
    ).length;
    if (replaced !== (3 * pods) / 100) throw new Error(`Only ${replaced} pods were replaced.`);
  };
}

export async function* placementRows(): AsyncIterable<Row> {
  yield {
    measure: 'Placement, 100 nodes, 300 replicas with anti-affinity',
    ours: await medianTime(15, await placementOf(clusterOf(100, 0), 3, 100)),
    target: { atMost: 50 },
  };
  yield {
    measure: 'Placement, 1,000 nodes, 10,000 bound pods, 1,000 replicas',
    ours: await medianTime(6, await placementOf(clusterOf(1000, 10_000), 10, 100)),
    target: { atMost: 2000 },
  };
  yield {
    measure: 'Placement, 1,000 nodes, 10,000 running pods, 300 of them replaced',
    ours: await medianTime(6, await rolloutOf(1000, 10_000)),
    target: { atMost: 2000 },
  };
}
