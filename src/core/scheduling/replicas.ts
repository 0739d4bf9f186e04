import { sum } from '../base/collections.ts';
import { type Json, type JsonObject, stringAt, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';

/** A number, or a percentage of `total`. Anything else counts as absent. */
function scaled(value: Json | undefined, total: number, round: (exact: number) => number) {
  if (typeof value === 'number' || typeof value === 'bigint') {
    return Math.min(Math.max(Math.trunc(Number(value)), 0), Number.MAX_SAFE_INTEGER);
  }
  const percent = typeof value === 'string' ? /^(\d{1,9})%$/.exec(value)?.[1] : undefined;
  return percent === undefined ? undefined : round((Number(percent) * total) / 100);
}

const countAt = (spec: Json | undefined, key: string, total = 0) =>
  scaled(valueAt(spec, [key]), total, Math.round);

/** How many pods run at once. `spec` is the one that holds the pod template. */
export function replicasOf(spec: Json | undefined): number {
  if (valueAt(spec, ['suspend']) === true) return 0;
  const atOnce = countAt(spec, 'replicas') ?? countAt(spec, 'parallelism') ?? 1;
  return Math.min(atOnce, countAt(spec, 'completions') ?? Infinity);
}

/** An autoscaler brings the count within its bounds at once, but leaves a count of zero alone. */
export function autoscaled(replicas: number, autoscaler: Json | undefined): number {
  if (replicas === 0) return 0;
  const atLeast = Math.max(replicas, countAt(autoscaler, 'minReplicas') ?? 0);
  return Math.min(atLeast, countAt(autoscaler, 'maxReplicas') || Infinity);
}

/** With bounds, a UnitedDeployment gives each subset its least, then fills them in order. */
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

interface RolloutStyle {
  strategy: string;
  /** From the strategy to `maxSurge` and `maxUnavailable`. */
  limits: Path;
  /** The strategy's default type, which is the one that replaces pods. */
  type: string;
  surge: Json;
  unavailable: Json;
  /** How a percentage of unavailable pods becomes a number. */
  round: (exact: number) => number;
}

const ROLLING = { limits: ['rollingUpdate'], type: 'RollingUpdate', round: Math.floor };

const ROLLOUT_STYLES = new Map<string, RolloutStyle>([
  ['Deployment', { ...ROLLING, strategy: 'strategy', surge: '25%', unavailable: '25%' }],
  [
    'DaemonSet',
    { ...ROLLING, strategy: 'updateStrategy', surge: 0, unavailable: 0, round: Math.ceil },
  ],
  [
    'CloneSet',
    {
      ...ROLLING,
      strategy: 'updateStrategy',
      limits: [],
      type: 'ReCreate',
      surge: 0,
      unavailable: '20%',
    },
  ],
]);

/** If an update must start a new pod before it may stop an old one: the path to `maxUnavailable`. */
export function surgeFirstRule(object: JsonObject, specPath: Path, kind: string, replicas: number) {
  const style = ROLLOUT_STYLES.get(kind);
  if (!style) return undefined;
  const strategy = [...specPath, style.strategy];
  if ((stringAt(object, [...strategy, 'type']) ?? style.type) !== style.type) return undefined;
  const limits = [...strategy, ...style.limits];
  const limit = (key: string) => valueAt(object, [...limits, key]);
  const surge = scaled(limit('maxSurge') ?? style.surge, replicas, Math.ceil);
  const unavailable = scaled(limit('maxUnavailable') ?? style.unavailable, replicas, style.round);
  return surge && unavailable === 0 ? [...limits, 'maxUnavailable'] : undefined;
}
