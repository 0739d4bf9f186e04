// A large cluster's pods stay here. The page gets only those that it shows.
import { addTo, groupBy, sum } from '../core/base/collections.ts';
import { memoByObject, remembered } from '../core/base/memo.ts';
import type { ObjectId } from '../core/render/object.ts';
import { chosenCluster, SNAPSHOT } from '../core/scheduling/choice.ts';
import type { ClusterModel } from '../core/scheduling/cluster.ts';
import type { Reason } from '../core/scheduling/explain.ts';
import { PLACEMENT_FIELDS } from '../core/scheduling/fields.ts';
import { keyOf } from '../core/scheduling/live/objects.ts';
import { clusterFrom } from '../core/scheduling/paste.ts';
import { place, type Placement, type PlaceOptions } from '../core/scheduling/place.ts';
import type { PlacedPod, PlacedWorkload } from '../core/scheduling/placed.ts';
import type { ClusterSnapshot } from '../core/snapshot/snapshot.ts';
import type { QueryContext } from './queries.ts';

/** Which state of the cluster is asked about. */
export interface Scene extends PlaceOptions {
  down: readonly string[];
}

/** One pod, or where that is absent or has gone, the workload's next or the extra one of its update. */
export interface Subject {
  workload: string;
  pod?: string;
  isSurge?: boolean;
}

export interface ShownPod extends Omit<PlacedPod, 'workload' | 'node'> {
  /** These two stay the same while other workloads come and go. */
  key: string;
  workload: string;
  owner: Pick<PlacedWorkload, 'kind' | 'name' | 'namespace'>;
  /** The position of its workload, if that is in the workspace. */
  colour?: number;
  title: string;
  node?: string;
  /** How many pods it stands for. */
  count: number;
}

const MOST_CHIPS_ON_NODE = 8;
const MOST_CHIPS_IN_TRAY = 12;
/** More pods that are alike than this share a chip on their node. */
const MOST_APART = 3;

const modelOf = memoByObject(({ name, objects, listed }: ClusterSnapshot): ClusterModel => {
  const needed = Object.keys(PLACEMENT_FIELDS).flatMap((kind) => objects[kind] ?? []);
  return { ...clusterFrom(needed, name), listed };
});

const extended = memoByObject((snapshot: ClusterSnapshot) =>
  memoByObject((own: ClusterModel): ClusterModel => ({ ...modelOf(snapshot), ...own })),
);

function clusterIn({ workspace, snapshot }: QueryContext): ClusterModel {
  const chosen = chosenCluster(workspace.settings, Boolean(snapshot?.objects.Node?.length));
  if (chosen === SNAPSHOT) return snapshot ? modelOf(snapshot) : { name: '', pools: [] };
  return snapshot && chosen.extendsSnapshot ? extended(snapshot)(chosen) : chosen;
}

/** What the forms suggest from, and count in, of the snapshot. */
export function snapshotOutline({ snapshot }: QueryContext) {
  if (!snapshot) return undefined;
  const { name, pools, namespaces, pods = [] } = modelOf(snapshot);
  const owners = new Map(pods.map((one) => [keyOf(one.kind, one.namespace, one.name), one.labels]));
  return { name, pools, namespaces, pods: [...owners.values()].map((labels) => ({ labels })) };
}

const workloadKey = ({ kind, namespace, name }: PlacedWorkload) => keyOf(kind, namespace, name);

const shownPodsOf = memoByObject(({ pods, workloads, nodes }: Placement): ShownPod[] => {
  const numbers = new Map<number, number>();
  return pods.flatMap(({ workload: index, node = -1, ...pod }) => {
    const found = workloads[index];
    if (!found) return [];
    const { kind, name, namespace, document } = found;
    if (!pod.isGone) addTo(numbers, index, 1);
    const isNamed = !pod.isNew || !pod.name.startsWith(`${name}-new-`);
    const unnamed =
      pod.status === 'pending'
        ? 'The Pending pod'
        : found.perNode || pod.isGone
          ? 'A pod'
          : `Replica ${numbers.get(index)}`;
    return {
      ...pod,
      key: `${workloadKey(found)}/${pod.name}/${pod.isNew}/${pod.isGone}`,
      workload: workloadKey(found),
      owner: { kind, name, namespace },
      colour: document === undefined ? undefined : index,
      title: isNamed ? pod.name : `${unnamed} of ${name}`,
      node: nodes[node]?.name,
      count: 1,
    };
  });
});

/** Pods that are alike become one, once there are more than `apart` of them. */
function merged(pods: readonly ShownPod[], apart: number): ShownPod[] {
  const groups = groupBy(pods, (pod) =>
    [pod.workload, pod.status, pod.isNew, pod.isOutdated].join(),
  );
  return [...groups.values()].flatMap((alike) =>
    alike.length > apart
      ? alike.slice(0, 1).map((pod) => ({ ...pod, count: alike.length }))
      : alike,
  );
}

const known = new WeakMap<object, WeakMap<ClusterModel, Map<string, Placement>>>();

/** The current target's pods, and the id of the object behind each of its `document`s. */
async function placementOf(context: QueryContext, { down, when = 'applied', namespace }: Scene) {
  const analysis = await context.analyzed();
  const documents = analysis.documents.filter((one) => one.target === context.target);
  const cluster = clusterIn(context);
  const hasPods = Boolean(cluster.pods?.length);
  const options = hasPods ? { when, namespace } : { when: 'applied' as const };
  const caches = remembered(known, analysis, () => new WeakMap());
  const cache = remembered(caches, cluster, () => new Map<string, Placement>());
  // The form asks about the healthy cluster, and the panel perhaps about another scene.
  if (cache.size > 2) cache.clear();
  const placement = remembered(cache, JSON.stringify([context.target, down, options]), () =>
    place(documents, cluster, down, options),
  );
  return { placement, hasPods, idAt: (document = -1) => documents[document]?.id };
}

export async function overview(context: QueryContext, scene: Scene) {
  const { placement, hasPods, idAt } = await placementOf(context, scene);
  const { workloads, namespace, likelyNamespaces } = placement;
  const pods = shownPodsOf(placement);
  const present = pods.filter(({ isGone }) => !isGone);
  const byNode = groupBy(present, ({ node }) => node);
  const isWorthAChip = ({ colour, isScheduled, status }: ShownPod) =>
    colour !== undefined || isScheduled || status === 'blocked';
  const nodes = placement.nodes.map((node) => {
    const all = byNode.get(node.name) ?? [];
    const chips = merged(all.filter(isWorthAChip), MOST_APART).slice(0, MOST_CHIPS_ON_NODE);
    return { ...node, chips, others: all.length - sum(chips, ({ count }) => count) };
  });
  const tray = (status: ShownPod['status']) => {
    const all = pods.filter((pod) => pod.status === status);
    const chips = merged(all, 1).map((pod) => {
      // Replicas that were never made wait too.
      const waiting = status === 'pending' && !hasPods ? workloads[pod.colour ?? -1]?.pending : 0;
      return { ...pod, count: Math.max(pod.count, waiting ?? 0) };
    });
    return {
      chips: chips.slice(0, MOST_CHIPS_IN_TRAY),
      total: all.length,
      isCut: chips.length > MOST_CHIPS_IN_TRAY,
    };
  };
  const total = (measure: (workload: PlacedWorkload) => number) => sum(workloads, measure);
  const isOfNote = (one: PlacedWorkload) =>
    one.document !== undefined || one.stuckWith !== undefined || one.evicted + one.stranded > 0;
  return {
    nodes,
    workloads: workloads
      .filter(isOfNote)
      .map((one) => ({ ...one, key: workloadKey(one), id: idAt(one.document) })),
    pending: tray('pending'),
    blocked: tray('blocked'),
    preempted: tray('preempted'),
    totals: {
      placed: total((one) => one.nodes.length),
      survivors: total((one) => one.survivors),
      evicted: total((one) => one.evicted),
      stranded: total((one) => one.stranded),
      started: present.filter(({ isScheduled }) => isScheduled).length,
      stopped: pods.filter(
        (pod) => !pod.isNew && pod.node && pod.isGone && pod.status !== 'stopping',
      ).length,
    },
    hasPods,
    namespace,
    likelyNamespaces,
  };
}

export interface PodsRequest {
  scene: Scene;
  /** Without one, all of the cluster's. */
  node?: string;
  /** Each must be in the pod's name, namespace, workload or status. */
  words?: readonly string[];
}

const MOST_LISTED = 500;

export async function podList(context: QueryContext, { scene, node, words = [] }: PodsRequest) {
  const { placement } = await placementOf(context, scene);
  const found = shownPodsOf(placement).filter((pod) => {
    const text = `${pod.workload} ${pod.title} ${pod.status}`.toLowerCase();
    return (!node || pod.node === node) && words.every((word) => text.includes(word));
  });
  return { node, pods: found.slice(0, MOST_LISTED), total: found.length };
}

export interface VerdictsRequest {
  scene: Scene;
  subject: Subject;
}

export async function verdicts(context: QueryContext, request: VerdictsRequest | undefined) {
  if (!request) return undefined;
  const { scene, subject } = request;
  const { placement, idAt } = await placementOf(context, scene);
  const index = placement.workloads.findIndex((one) => workloadKey(one) === subject.workload);
  const workload = placement.workloads[index];
  if (!workload) return undefined;
  const pods = shownPodsOf(placement);
  const position = pods.findIndex(({ key }) => key === subject.pod);
  const [pod, inspected] = [pods[position], placement.inspect(position)];

  const locate = ({ rule, ...reason }: Reason) => {
    const id = rule && idAt(rule.document);
    return { ...reason, rule: id && { id, path: rule.path } };
  };
  const all = inspected?.verdicts ?? placement.explain(index, subject.isSurge ? 'surge' : 'next');
  const nodes = all.map(({ reasons, blocker, ...verdict }) => ({
    ...verdict,
    reasons: reasons.map(locate),
    blocker: blocker && locate(blocker),
  }));
  const next = workload.perNode
    ? 'A pod'
    : workload.pending > 0
      ? 'The Pending pod'
      : 'One more pod';
  const unnamed = `${subject.isSurge ? 'The extra pod of an update to' : `${next} of`} ${workload.name}`;
  return {
    subject,
    title: pod?.title ?? unnamed,
    pod,
    details: inspected?.details,
    isPerNode: workload.perNode,
    nodes,
  };
}

/** How one object's pods fare: several entries for a UnitedDeployment. */
export async function outcome(context: QueryContext, id: ObjectId | undefined) {
  const { placement, idAt } = await placementOf(context, { down: [] });
  const isAsked = ({ document }: PlacedWorkload) => id !== undefined && idAt(document) === id;
  return {
    id,
    workloads: placement.workloads.filter(isAsked),
    podRules: placement.ruleMatches(placement.workloads.findIndex(isAsked)),
  };
}
