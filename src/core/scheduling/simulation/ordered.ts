import { itemsAt, stringAt, valueAt } from '../../base/json.ts';
import { type Controller, isAvailable, isOutdated, strategyOf } from './fleet.ts';

// Matches updateStatefulSet. A pod is made again only once the old one is gone.
export const ordered: Controller = (fleet, plane) => {
  const { workload, replicas } = fleet;
  const { object, target, live } = workload;
  const { type, maxUnavailable, partition } = strategyOf(workload, replicas);
  // Of a workload that is known only by its pods, no order can be told.
  const isInTurn = object && stringAt(object, ['spec', 'podManagementPolicy']) !== 'Parallel';
  const reserved = new Set(itemsAt(object, ['spec', 'reserveOrdinals']));
  const ordinals = object ? [] : fleet.history.map(({ ordinal = 0 }) => ordinal);
  const start = Number(valueAt(object, ['spec', 'ordinals', 'start'])) || 0;
  for (let next = start; object && ordinals.length < replicas; next++) {
    if (!reserved.has(next)) ordinals.push(next);
  }
  const wanted = new Set(ordinals);
  const former = live[0]?.revision ?? target;

  return () => {
    const pods = new Map([...fleet.pods].map((pod) => [pod.ordinal, pod]));
    let unavailable = 0;
    for (const [position, ordinal] of ordinals.entries()) {
      const pod = pods.get(ordinal);
      if (!pod) plane.create(fleet, position < partition ? former : target, { ordinal });
      if (pod && isAvailable(pod)) continue;
      if (isInTurn) return;
      unavailable++;
    }

    const surplus = [...fleet.pods]
      .filter(({ ordinal = 0 }) => !wanted.has(ordinal))
      .sort((a, b) => (b.ordinal ?? 0) - (a.ordinal ?? 0));
    for (const pod of surplus) {
      plane.remove(pod, 'removed');
      if (isInTurn) return;
    }

    if (type !== 'rolling') return;
    let allowed = maxUnavailable > 1 ? maxUnavailable - unavailable : 1;
    for (const ordinal of ordinals.slice(partition).toReversed()) {
      const pod = pods.get(ordinal);
      if (allowed <= 0) return;
      if (pod && !pod.ending && isOutdated(pod)) {
        plane.remove(pod, 'replaced');
        allowed--;
      } else if (maxUnavailable <= 1 && !(pod && isAvailable(pod))) return;
    }
  };
};
