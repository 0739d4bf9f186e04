// How one workload stands once all has settled.
import type { Path } from '../base/path.ts';
import { surgeFirstRule } from '../update/pace.ts';
import { type PlacedWorkload, statusOf } from './placed.ts';
import { attachFault } from './plugins/volumes.ts';
import { Scheduler } from './scheduler.ts';
import { activeIn, type Fleet, isOutdated, type Member, strategyOf } from './simulation/fleet.ts';
import type { World } from './simulation/world.ts';
import { podNamed, type Source } from './workload.ts';
import { isUnread, type Manifest } from './workloads.ts';

/** Those that have a node which is up, in the order in which they got it. */
export const replicasIn = (fleet: Fleet) =>
  activeIn(fleet)
    .filter(({ node }) => node && !node.down)
    .sort((a, b) => (a.step ?? -1) - (b.step ?? -1));

/** The extra pod with which the next update would begin. */
export const surgePodOf = (source: Source) =>
  podNamed({ id: '', pod: source.following() }, 'surge');

function findDeadlock(fleet: Fleet, replicas: readonly Member[], world: World): Path | undefined {
  const { source, object, form, target } = fleet.workload;
  const path = source && object && surgeFirstRule(object, replicas.length);
  if (!path || replicas.length === 0 || !world.affords(target.pod)) return undefined;
  const pod = surgePodOf(source);
  const scheduler = new Scheduler(pod, world.state);
  const homes = replicas.flatMap(({ node }) => node ?? []);
  const isStuckOn = (home?: (typeof homes)[number]) => {
    const node = home ? scheduler.fits(home) && home : scheduler.best();
    if (node) return attachFault(pod, world.state, node) !== undefined;
    return !world.victimsFor(scheduler, home ? [home] : world.state.nodes);
  };
  return (form === 'perNode' ? homes.some(isStuckOn) : isStuckOn()) ? path : undefined;
}

function oldPodsLeft(fleet: Fleet, active: readonly Member[]): number | undefined {
  const old = active.filter(isOutdated).length;
  if (old === 0 || active.every(({ isReady }) => isReady)) return undefined;
  const { type, partition } = strategyOf(fleet.workload, fleet.replicas);
  // Pods of two templates are an update, even where its strategy is not known.
  const isUpdating = fleet.workload.object ? type === 'rolling' : old < active.length;
  return isUpdating && old > partition ? old : undefined;
}

function guessesZone({ pods }: Fleet, { state }: World): boolean {
  return [...pods].some(({ isNew, pod: { footprint } }) =>
    footprint.claims?.some((use) => isNew && state.volumes.isMadeBlindly(footprint, use)),
  );
}

/** `before` holds the pods that had a node before any went down. */
export function summarize(
  fleet: Fleet,
  world: World,
  manifests: readonly Manifest[],
  before: ReadonlySet<Member>,
): PlacedWorkload {
  const { kind, name, namespace, form, source, target } = fleet.workload;
  const manifest = source && manifests[source.document];
  const [active, replicas] = [activeIn(fleet), replicasIn(fleet)];
  const waiting = active.filter(({ node }) => !node);
  const lost = fleet.history.filter((pod) => before.has(pod) && pod.node?.down);
  const evicted = lost.filter(({ ending }) => ending).length;

  // Replicas that were never made count with those that wait, or else as not tried.
  const isCounted = source?.isApplied && (form === 'replicated' || form === 'ordered');
  const unmade = isCounted ? Math.max(fleet.workload.replicas - fleet.pods.size, 0) : 0;
  const untried = world.isCutShort
    ? waiting.filter((pod) => pod.isNew && !pod.isRefused).length
    : 0;
  const isRefused = waiting.length > untried;
  const isCapped = world.isCutShort || fleet.replicas < fleet.workload.replicas;
  const pending = isRefused ? waiting.length + unmade : 0;
  const skipped = isRefused || !isCapped ? 0 : untried + unmade;
  const isSettled = skipped === 0 && active.every((pod) => pod.isReady && !isOutdated(pod));
  const schedulerName = source && target.pod.spec.schedulerName;

  return {
    document: source?.document,
    kind,
    name,
    namespace,
    rejected: manifest?.verdict === 'rejected',
    podsRefused: manifest?.podsRefused ?? false,
    unread: isUnread(manifest),
    lacksClass: source?.lacksClass ?? false,
    guessesZone: guessesZone(fleet, world),
    otherScheduler: schedulerName === 'default-scheduler' ? undefined : schedulerName,
    perNode: form === 'perNode',
    nodes: replicas.map(({ node }) => node?.index ?? 0),
    survivors: replicas.filter((pod) => before.has(pod)).length,
    evicted,
    stranded: lost.length - evicted,
    awaited: form === 'ordered' ? evicted : 0,
    pending,
    blocked: replicas.filter((pod) => statusOf(pod, world.state) === 'blocked').length,
    pendingOn: waiting.flatMap(({ meantFor = '' }) => world.state.nodeNamed(meantFor)?.index ?? []),
    skipped,
    stuckWith: world.isCutShort ? undefined : oldPodsLeft(fleet, active),
    deadlock: source?.isApplied && isSettled ? findDeadlock(fleet, replicas, world) : undefined,
  };
}
