// The controllers of Deployments and ReplicaSets, which the other replicated kinds resemble.
import { addTo, groupBy, sum } from '../../base/collections.ts';
import type { NodeState } from '../state.ts';
import type { Revision } from '../workload.ts';
import {
  activeIn,
  type Controller,
  type ControlPlane,
  type Fleet,
  isAvailable,
  isOutdated,
  type Member,
  type Strategy,
  strategyOf,
} from './fleet.ts';

interface ReplicaSet {
  revision: Revision;
  size: number;
}

const totalOf = (sets: readonly ReplicaSet[]) => sum(sets, ({ size }) => size);

/** Makes `pods` as many as `size`. Those to delete are chosen as ActivePodsWithRanks does. */
function resize(fleet: Fleet, plane: ControlPlane, pods: Member[], set: ReplicaSet): void {
  for (let made = pods.length; made < set.size; made++) plane.create(fleet, set.revision);
  if (pods.length <= set.size) return;
  const crowding = new Map<NodeState | undefined, number>();
  for (const { node } of activeIn(fleet)) addTo(crowding, node, 1);
  const doomed = pods.toSorted(
    (a, b) =>
      Number(!b.node) - Number(!a.node) ||
      Number(a.isReady) - Number(b.isReady) ||
      (a.deletionCost ?? 0) - (b.deletionCost ?? 0) ||
      (crowding.get(b.node) ?? 0) - (crowding.get(a.node) ?? 0) ||
      b.started - a.started ||
      b.created - a.created,
  );
  for (const pod of doomed.slice(0, pods.length - set.size)) {
    plane.remove(pod, isOutdated(pod) ? 'replaced' : 'removed');
  }
}

/** A new count goes to the pods that there are, in proportion, before any update. Matches scale. */
function rescale(sets: readonly ReplicaSet[], { workload, replicas }: Fleet, former: number): void {
  const active = sets.filter(({ size }) => size > 0);
  const [only] = active;
  if (only && active.length === 1) only.size = replicas;
  if (active.length <= 1) return;
  const mostOf = (count: number) => count && count + strategyOf(workload, count).maxSurge;
  let left = mostOf(replicas) - totalOf(active);
  const ordered = (left > 0 ? active.toReversed() : active).sort((a, b) => b.size - a.size);
  const grows = left > 0;
  for (const set of ordered) {
    if (left === 0) break;
    const share = Math.round((set.size * mostOf(replicas)) / (mostOf(former) || 1)) - set.size;
    const change = grows ? Math.min(share, left) : Math.max(share, left);
    set.size += change;
    left -= change;
  }
  if (ordered[0]) ordered[0].size = Math.max(ordered[0].size + left, 0);
}

// Matches rolloutRolling.
function roll(
  latest: ReplicaSet,
  old: readonly ReplicaSet[],
  replicas: number,
  { maxSurge, maxUnavailable, partition }: Strategy,
  availableIn: (set: ReplicaSet) => number,
): void {
  const total = latest.size + totalOf(old);
  const wanted = replicas - Math.min(partition, totalOf(old));
  const grown = Math.min(latest.size + Math.max(replicas + maxSurge - total, 0), wanted);
  if (grown !== latest.size) {
    latest.size = grown;
    return;
  }
  const needed = replicas - Math.min(maxUnavailable, replicas);
  const shrink = (allowed: number, spareIn: (set: ReplicaSet) => number) => {
    let left = Math.min(allowed, totalOf(old) - partition);
    for (const set of old) {
      const taken = Math.max(Math.min(left, spareIn(set)), 0);
      set.size -= taken;
      left -= taken;
    }
  };
  const spare = total - needed - (latest.size - availableIn(latest));
  if (spare <= 0) return;
  const available = sum([latest, ...old], availableIn);
  shrink(spare, (set) => set.size - availableIn(set));
  shrink(available - needed, (set) => set.size);
}

export const replicated: Controller = (fleet, plane) => {
  const { workload, replicas } = fleet;
  const { target, formerReplicas = replicas } = workload;
  const strategy = strategyOf(workload, replicas);
  if (strategy.type === 'none') {
    return () => resize(fleet, plane, activeIn(fleet), { revision: target, size: replicas });
  }

  const byId = new Map<string, ReplicaSet>();
  for (const { pods, revision } of workload.live) {
    const size = (byId.get(revision.id)?.size ?? 0) + (pods.terminating ? 0 : pods.nodes.length);
    byId.set(revision.id, { revision, size });
  }
  const latest = byId.get(target.id) ?? { revision: target, size: 0 };
  latest.revision = target;
  const sets = [...byId.set(target.id, latest).values()];
  const old = sets.filter((set) => set !== latest);
  const isScaled = formerReplicas !== workload.replicas && strategy.type !== 'recreate';
  if (isScaled && workload.object) rescale(sets, fleet, formerReplicas);
  if (strategy.type === 'paused' && workload.object && totalOf(sets) === 0) latest.size = replicas;

  return () => {
    for (let before = ''; ;) {
      const active = groupBy(activeIn(fleet), ({ revision }) => revision.id);
      const podsOf = ({ revision }: ReplicaSet) => active.get(revision.id) ?? [];
      const unsettled = sets.filter((set) => podsOf(set).length !== set.size);
      for (const set of unsettled) resize(fleet, plane, podsOf(set), set);
      const sizes = sets.map(({ size }) => size).join();
      if (unsettled.length > 0 || sizes === before) return;
      before = sizes;
      if (strategy.type === 'rolling') {
        roll(latest, old, replicas, strategy, (set) => podsOf(set).filter(isAvailable).length);
      } else if (strategy.type === 'recreate') {
        for (const set of old) set.size = 0;
        if (![...fleet.pods].some(isOutdated)) latest.size = replicas;
      }
    }
  };
};
