import { isObject, type JsonObject, mapOf } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { DEFAULT_NAMESPACE } from '../base/well-known.ts';
import { type ClusterModel, type Footprint, nodesOf, type PodFacts } from './cluster.ts';
import { contextOf } from './context.ts';
import { createExplainer, type NodeVerdict } from './explain.ts';
import { likelyNamespaces } from './live/owners.ts';
import {
  detailsOf,
  type PlacedNode,
  type PlacedPod,
  type PlacedWorkload,
  type PodDetails,
  toPlacedNode,
  toPlacedPod,
} from './placed.ts';
import { type RuleMatch, ruleMatches } from './rule-matches.ts';
import { Scheduler } from './scheduler.ts';
import { activeIn, type Fleet, isOutdated, type Member } from './simulation/fleet.ts';
import { presenceOf } from './simulation/timeline.ts';
import { incomingOf, World } from './simulation/world.ts';
import { replicasIn, summarize, surgePodOf } from './summary.ts';
import { podNamed } from './workload.ts';
import { type Manifest, objectOf, workloadsOf } from './workloads.ts';

/**
 * A replica by its number; the Pending pod or else one more; an update's extra pod; or a new pod
 * in the cluster as it is now.
 */
export type Moment = number | 'next' | 'surge' | 'arrival';

export interface PlaceOptions {
  /** `now` shows the cluster before the manifests are applied. */
  when?: 'now' | 'applied';
  /** For the manifests that name none. Without it, the one that runs workloads of their names. */
  namespace?: string;
}

export interface Placement {
  nodes: PlacedNode[];
  /** The manifests' in their order, then the cluster's others. */
  workloads: PlacedWorkload[];
  /** With those of the cluster that have gone. */
  pods: PlacedPod[];
  /** Where the manifests that name no namespace went, and all that run workloads of their names. */
  namespace: string;
  likelyNamespaces: string[];
  /** A verdict for each node, as the scheduler saw it at that moment. */
  explain(workload: number, moment: Moment): NodeVerdict[];
  /** The same for one of `pods`. One that was running already is judged as if it were made again. */
  inspect(pod: number): { details: PodDetails; verdicts: NodeVerdict[] } | undefined;
  /** For each term of a workload's pod affinity and anti-affinity, the nodes that meet it. */
  ruleMatches(workload: number): RuleMatch[];
}

function inNamespace(manifest: Manifest, namespace: string): JsonObject[] {
  const object = objectOf(manifest);
  if (!isObject(object)) return [];
  const isLoose = !manifest.namespace && NAMESPACED.has(manifest.kind);
  return [isLoose ? { ...object, metadata: { ...mapOf(object.metadata), namespace } } : object];
}

const NAMESPACED = new Set(['Service', 'PersistentVolumeClaim', 'PodDisruptionBudget']);

const podKey = ({ fleet, name }: Pick<Member, 'fleet'> & Pick<PodFacts, 'name'>) =>
  `${fleet.workload.namespace}/${name}`;

/** The Pending pods that fit by all that is modelled, though the cluster says otherwise. */
const heldPodsOf = memoByObject((cluster: ClusterModel): ReadonlySet<string> => {
  const isRefused = ({ refusal }: PodFacts) => refusal !== undefined;
  if (cluster.extendsSnapshot || !cluster.pods?.some(({ facts }) => facts?.some(isRefused))) {
    return new Set();
  }
  const context = contextOf(cluster, []);
  const workloads = workloadsOf([], cluster, { context, namespace: '', isApplied: false });
  const world = new World(nodesOf(cluster), context, workloads);
  const held = world.fleets.flatMap(activeIn).filter((member) => {
    if (member.node || !isRefused(member) || !world.affords(member.pod, 1)) return false;
    const scheduler = new Scheduler(incomingOf(member), world.state);
    return world.state.nodes.some((node) => scheduler.fits(node));
  });
  return new Set(held.map(podKey));
});

/** Its workload, if the manifest describes this very pod. */
const describer = ({ fleet: { workload }, revision }: Member) =>
  revision.id === workload.source?.revision ? workload : undefined;

function authorsIn(members: readonly Member[]) {
  let owners: Map<Footprint, Member> | undefined;
  return (pod: Footprint) => {
    owners ??= new Map(
      members.flatMap((one) =>
        [one.pod.footprint, presenceOf(one)].map((key) => [key, one] as const),
      ),
    );
    const member = owners.get(pod);
    if (!member || !(describer(member) ?? isOutdated(member))) return undefined;
    return { workload: member.fleet.workload, isOutdated: !describer(member) };
  };
}

/**
 * What the controllers and kube-scheduler would make of `manifests`, the `documents` of an analysis,
 * starting from the pods that the cluster has. The nodes named in `down` fail after that.
 */
export function place(
  manifests: readonly Manifest[],
  cluster: ClusterModel,
  down: readonly string[] = [],
  options: PlaceOptions = {},
): Placement {
  const likely = likelyNamespaces(manifests, cluster);
  const namespace = options.namespace ?? likely[0] ?? DEFAULT_NAMESPACE;
  const isApplied = options.when !== 'now';
  const applied = isApplied ? manifests.flatMap((one) => inNamespace(one, namespace)) : [];
  const context = contextOf(cluster, applied);
  const workloads = workloadsOf(manifests, cluster, { context, namespace, isApplied });
  const world = new World(nodesOf(cluster), context, workloads);
  const { fleets, state, timeline } = world;
  const start = timeline.step;

  const held = heldPodsOf(cluster);
  for (const member of held.size > 0 ? fleets.flatMap(activeIn) : []) {
    member.isHeld = held.has(podKey(member));
  }
  if (isApplied) world.apply();
  const before = new Set(fleets.flatMap(activeIn).filter(({ node }) => node));
  const failing = [...new Set(down)].flatMap((name) => state.nodeNamed(name) ?? []);
  if (failing.length > 0) world.fail(failing);

  const everyPod = fleets.flatMap(({ history }) => history);
  const members = everyPod.filter((one) => !one.isGone || !one.isNew || before.has(one));
  const verdictsFor = createExplainer(manifests, authorsIn(everyPod));

  function explainPod(member: Member): NodeVerdict[] {
    const { step, node } = member;
    const isChosen = step !== undefined && !node?.down && !member.ending;
    const seen = isChosen ? timeline.at(step) : node ? timeline.without([member]) : state;
    return verdictsFor(incomingOf(member), seen, describer(member));
  }

  function explainNext(fleet: Fleet): NodeVerdict[] {
    const { workload, pods } = fleet;
    const subject = workload.target.id === workload.source?.revision ? workload : undefined;
    const fresh = podNamed(workload.target, `${workload.name}-${pods.size}`);
    // A node never gets a second pod of a per-node workload, so its own are no obstacle.
    if (workload.form === 'perNode') return verdictsFor(fresh, timeline.without(pods), subject);
    const waiting = activeIn(fleet).findLast(({ node }) => !node);
    return waiting ? explainPod(waiting) : verdictsFor(fresh, state, subject);
  }

  return {
    nodes: state.nodes.map(toPlacedNode),
    workloads: fleets.map((fleet) => summarize(fleet, world, manifests, before)),
    pods: members.map((member) => toPlacedPod(member, state)),
    namespace,
    likelyNamespaces: likely,
    explain(index, moment) {
      const fleet = fleets[index];
      if (!fleet) return [];
      const { workload } = fleet;
      const { source, target, form, name } = workload;
      if (moment === 'surge') return source ? verdictsFor(surgePodOf(source), state, workload) : [];
      if (moment === 'arrival') {
        return verdictsFor(podNamed(target, name), timeline.at(start), workload);
      }
      const replica =
        moment === 'next' || form === 'perNode' ? undefined : replicasIn(fleet)[moment];
      return replica ? explainPod(replica) : explainNext(fleet);
    },
    inspect(index) {
      const member = members[index];
      return member && { details: detailsOf(member), verdicts: explainPod(member) };
    },
    ruleMatches(index) {
      const fleet = fleets[index];
      const { source, target } = fleet?.workload ?? {};
      if (!fleet || !source || !target?.pod.footprint.rules.length) return [];
      return ruleMatches(target.pod.footprint, source.templatePath, timeline.without(fleet.pods));
    },
  };
}
