import type { Path } from '../base/path.ts';
import type { Labels } from '../base/selectors.ts';
import { DEFAULT_NAMESPACE } from '../base/well-known.ts';
import { decodeAs } from '../schema/decode-as.ts';
import { isNamespace } from '../schema/identity.ts';
import { type ClusterModel, type ClusterNode, nodesOf } from './cluster.ts';
import { createExplainer, type NodeVerdict } from './explain.ts';
import { type RuleMatch, ruleMatches } from './rule-matches.ts';
import { Run, type Start } from './run.ts';
import { Scheduler } from './scheduler.ts';
import type { NodeState } from './state.ts';
import { isUnread, type Manifest, type Workload, workloadsOf } from './workloads.ts';

export interface PlacedNode extends Omit<ClusterNode, 'allocatable'> {
  down: boolean;
  /** Every resource that the node has. CPU is in thousandths of a core. */
  usage: { resource: string; requested: number; capacity: number }[];
}

export interface PlacedWorkload {
  /** The index of its manifest. */
  document: number;
  kind: string;
  name: string;
  /** The server would refuse its manifest. It is placed as if that were fixed. */
  rejected: boolean;
  /** Admission would refuse some or all of its pods, which are placed nonetheless. */
  podsRefused: boolean;
  /** One of its values did not decode, so it has no pods here. */
  unread: boolean;
  /** It names a scheduler that may decide otherwise. */
  otherScheduler?: string;
  /** It runs one pod on each eligible node. */
  perNode: boolean;
  /** The node of each replica, in the order in which they were placed. */
  nodes: number[];
  /** How many of those, from the start, were running before nodes went down. */
  survivors: number;
  /** How many pods were on nodes that went down. */
  evicted: number;
  pending: number;
  /** The nodes that the Pending pods of a per-node workload are meant for. */
  pendingOn: number[];
  /** Replicas past the limit on the work of one placement. */
  skipped: number;
  /** An update would never finish. This is the path to its `maxUnavailable`. */
  deadlock?: Path;
}

/** A replica by its number, one more pod after all that were placed, or an update's extra pod. */
export type Moment = number | 'next' | 'surge';

export interface Placement {
  nodes: PlacedNode[];
  workloads: PlacedWorkload[];
  /** A verdict for each node, as the scheduler saw it at that moment. */
  explain(workload: number, moment: Moment): NodeVerdict[];
  /** For each term of a workload's pod affinity and anti-affinity, the nodes that meet it. */
  ruleMatches(workload: number): RuleMatch[];
}

const NONE_DOWN: ReadonlySet<string> = new Set();

function startOf(cluster: ClusterModel, manifests: readonly Manifest[]): Start {
  const namespaces = new Map<string, Labels>();
  for (const { name, labels } of cluster.namespaces ?? []) namespaces.set(name, labels);
  for (const { name, written } of manifests.filter(isNamespace)) {
    const { labels } = decodeAs('ObjectMeta', written?.metadata);
    namespaces.set(name, { ...namespaces.get(name), ...labels });
  }
  // A manifest takes the place of the pods that it already runs, or it would compete with itself.
  const keyOf = ({ kind, namespace, name }: Pick<Manifest, 'kind' | 'namespace' | 'name'>) =>
    `${kind}/${namespace || DEFAULT_NAMESPACE}/${name}`;
  const replaced = new Set(manifests.map(keyOf));
  const running = (cluster.pods ?? []).filter((pods) => !replaced.has(keyOf(pods)));
  return { nodes: nodesOf(cluster), namespaces, running };
}

function toPlacedNode({ name, labels, taints, cordoned, down, capacity, requested }: NodeState) {
  const usage = [...new Set(['cpu', 'memory', 'pods', ...capacity.keys()])]
    .map((resource) => ({
      resource,
      capacity: capacity.get(resource) ?? 0,
      requested: requested.get(resource) ?? 0,
    }))
    .filter((one) => one.capacity > 0);
  return { name, labels, taints, cordoned, down, usage };
}

function findDeadlock(workload: Workload, run: Run): Path | undefined {
  const { replicas, pending, skipped } = run.progressOf(workload);
  if (replicas.length === 0 || pending + skipped > 0) return undefined;
  const surge = workload.surge(replicas.length);
  if (!surge || !run.affords(workload)) return undefined;
  const scheduler = new Scheduler(surge.pod, run.state);
  const occupied = new Set(replicas.map(({ node }) => node));
  const isStuck =
    workload.replicas === undefined
      ? run.state.nodes.some((node) => occupied.has(node.index) && !scheduler.fits(node))
      : !run.state.nodes.some((node) => scheduler.fits(node));
  return isStuck ? surge.path : undefined;
}

/**
 * Where kube-scheduler would put the pods of each workload among `manifests`, which are the
 * `documents` of an analysis. The nodes named in `down` fail after that, and their pods start again.
 */
export function place(
  manifests: readonly Manifest[],
  cluster: ClusterModel,
  down: readonly string[] = [],
): Placement {
  const start = startOf(cluster, manifests);
  const workloads = workloadsOf(manifests);
  const healthy = new Run(start, NONE_DOWN);
  healthy.placeAll(workloads);
  const run = down.length > 0 ? new Run(start, new Set(down)) : healthy;
  if (run !== healthy) {
    run.inherit(healthy);
    run.placeAll(workloads);
  }

  function summarize(workload: Workload): PlacedWorkload {
    const { document, kind, name, pod } = workload;
    const { replicas, pending, pendingOn, skipped } = run.progressOf(workload);
    const survivors = replicas.filter(({ decidedIn }) => decidedIn === healthy).length;
    const { schedulerName } = pod.spec;
    return {
      document,
      kind,
      name,
      rejected: manifests[document]?.verdict === 'rejected',
      podsRefused: manifests[document]?.podsRefused ?? false,
      unread: isUnread(manifests[document]),
      otherScheduler: schedulerName === 'default-scheduler' ? undefined : schedulerName,
      perNode: workload.replicas === undefined,
      nodes: replicas.map(({ node }) => node),
      survivors,
      evicted: healthy.progressOf(workload).replicas.length - survivors,
      pending,
      pendingOn,
      skipped,
      deadlock: findDeadlock(workload, run),
    };
  }

  const verdictsFor = createExplainer(manifests, workloads);
  const stateWithout = (workload: Workload) =>
    run.stateWith((replica) => replica.workload !== workload);

  return {
    nodes: run.state.nodes.map(toPlacedNode),
    workloads: workloads.map(summarize),
    explain(index, moment) {
      const workload = workloads[index];
      if (!workload) return [];
      const { replicas } = run.progressOf(workload);
      if (moment === 'surge') {
        return verdictsFor(workload, run.state, workload.surge(replicas.length)?.pod);
      }
      // A node never gets a second pod of a per-node workload, so its own are no obstacle.
      if (workload.replicas === undefined) return verdictsFor(workload, stateWithout(workload));
      const replica = moment === 'next' ? undefined : replicas[moment];
      const before = replica?.decidedIn.stateWith((_earlier, step) => step < replica.step);
      return verdictsFor(workload, before ?? run.state);
    },
    ruleMatches(index) {
      const workload = workloads[index];
      if (!workload?.pod.footprint.rules.length) return [];
      return ruleMatches(workload, stateWithout(workload));
    },
  };
}
