import { type JsonObject, stringAt, valueAt } from '../base/json.ts';
import { count, grouped, listOf } from '../base/wording.ts';
import { traitsOf } from '../schema/kinds.ts';
import { type Rollout, stop } from './outcomes.ts';

/** The name of a StatefulSet's pod, counted from its first. */
export function podNameIn(set: JsonObject, index: number): string {
  const start = Number(valueAt(set, ['spec', 'ordinals', 'start']) ?? 0);
  return `${stringAt(set, ['metadata', 'name'])}-${start + index}`;
}

/** Only a StatefulSet says which pods go: the last ones. */
function removedPods(before: JsonObject, from: number, to: number): string {
  const pods = count(from, 'pod');
  const amount = to > 0 ? `${grouped(from - to)} of ${pods}` : from > 1 ? `all ${pods}` : 'the pod';
  const { isOrdered, subsets } = traitsOf(before) ?? {};
  if (!isOrdered || subsets || valueAt(before, ['spec', 'reserveOrdinals'])) return amount;
  const ends = [...new Set([from - 1, to])].map((index) => podNameIn(before, index));
  return `${amount}: ${from - to > 2 ? ends.join(' down to ') : listOf(ends, 'and')}`;
}

/** Adds what a changed number of replicas does, whatever else happens to the pods. */
export function withScaling(rollout: Rollout, before: JsonObject, after: JsonObject): Rollout {
  const [from, to] = [before, after].map((object) => valueAt(object, ['spec', 'replicas']));
  if (typeof from !== 'number' || typeof to !== 'number' || from === to || to < 0) return rollout;
  if (to > from)
    return { ...rollout, detail: `${rollout.detail} Scaling adds ${count(to - from, 'pod')}.` };
  const removal = `Scaling removes ${removedPods(before, from, to)}.`;
  if (to === 0) return stop(removal);
  const detail = `${removal} ${rollout.detail}`;
  return rollout.restart === 'no' || rollout.restart === 'later'
    ? stop(detail)
    : { ...rollout, detail };
}
