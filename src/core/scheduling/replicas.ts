import { sum } from '../base/collections.ts';
import { type Json, type JsonObject, valueAt } from '../base/json.ts';
import { asWritten, scaleTargetOf } from '../references/member.ts';
import { referenceKeyOf } from '../references/reference.ts';

/** A number, or a percentage of `total`. Anything else counts as absent. */
function countAt(spec: Json | undefined, key: string, total = 0) {
  const value = valueAt(spec, [key]);
  if (typeof value === 'number' || typeof value === 'bigint') {
    return Math.min(Math.max(Math.trunc(Number(value)), 0), Number.MAX_SAFE_INTEGER);
  }
  const percent = typeof value === 'string' ? /^(\d{1,9})%$/.exec(value)?.[1] : undefined;
  return percent === undefined ? undefined : Math.round((Number(percent) * total) / 100);
}

/** How many pods run at once. `spec` is the one that holds the pod template. */
export function replicasOf(spec: Json | undefined): number {
  if (valueAt(spec, ['suspend']) === true) return 0;
  const atOnce = countAt(spec, 'replicas') ?? countAt(spec, 'parallelism') ?? 1;
  return Math.min(atOnce, countAt(spec, 'completions') ?? Infinity);
}

/** Finds the `spec` of the autoscaler, among some objects, that scales a workload. */
export function autoscalingAmong(objects: readonly JsonObject[]) {
  const autoscalers = objects.filter(({ kind }) => kind === 'HorizontalPodAutoscaler');
  const specs = new Map(autoscalers.map((one) => [scaleTargetOf(asWritten(one))?.key, one.spec]));
  return (workload: JsonObject) => specs.get(referenceKeyOf(workload));
}

/** An autoscaler brings the count within its bounds at once, but leaves a count of zero alone. */
export function autoscaled(replicas: number, autoscaler: Json | undefined): number {
  if (replicas === 0) return 0;
  const atLeast = Math.max(replicas, countAt(autoscaler, 'minReplicas') ?? 0);
  return Math.min(atLeast, countAt(autoscaler, 'maxReplicas') || Infinity);
}

/** With bounds, each subset gets its least, and they are then filled in order. */
function fillInOrder(subsets: readonly Json[], total: number): number[] {
  let left = total;
  const take = (wanted: number) => {
    const taken = Math.max(Math.min(wanted, left), 0);
    left -= taken;
    return taken;
  };
  return subsets
    .map((subset) => take(countAt(subset, 'minReplicas', total) ?? 0))
    .map(
      (least, i) =>
        least + take((countAt(subsets[i], 'maxReplicas', total) ?? left + least) - least),
    );
}

/** Without bounds, the subsets that name no number share the rest, and the last get the remainder. */
function shareEvenly(subsets: readonly Json[], total: number): number[] {
  const stated = subsets.map((subset) => countAt(subset, 'replicas', total));
  const spokenFor = sum(stated, (amount = 0) => amount);
  let left = Math.max(total - spokenFor, 0);
  let open = stated.filter((amount) => amount === undefined).length;
  return stated.map((amount) => {
    if (amount !== undefined) return amount;
    const share = Math.floor(left / open--);
    left -= share;
    return share;
  });
}

export function replicasBySubset(spec: Json | undefined, subsets: readonly Json[]): number[] {
  const isBounded = subsets.some(
    (subset) => (valueAt(subset, ['minReplicas']) ?? valueAt(subset, ['maxReplicas'])) != null,
  );
  return (isBounded ? fillInOrder : shareEvenly)(subsets, replicasOf(spec));
}
