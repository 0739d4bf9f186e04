// What a target's pods and claims ask for, counted as a quota would.
import { claimTemplatesOf } from '../admission/defaults/storage.ts';
import { formatQuantity, quantityOf } from '../base/quantity.ts';
import { podOf } from '../pipeline/server/workload-pod.ts';
import { type Charge, claimCharge, podCharge } from '../quota/charges.ts';
import { demandOf } from '../quota/demand.ts';
import { autoscaled, autoscalingAmong } from '../scheduling/replicas.ts';
import { decodeAs } from '../schema/decode-as.ts';
import { traitsOf } from '../schema/kinds.ts';
import type { TryOut } from '../update/try-out.ts';
import { isHelmTest } from './delivery.ts';
import type { RequestChange } from './impact.ts';
import type { Entry } from './side.ts';

/** In billionths, by resource. */
export type Requests = Record<RequestChange['when'], Map<string, bigint>>;

const WHEN = ['always', 'on each node', 'in jobs'] as const;
const MILLI = quantityOf('1m').nanos;
const KIB = quantityOf('1Ki').nanos;

export function requestsOf(entries: readonly Entry[], tryOut?: TryOut): Requests {
  const totals: Requests = { always: new Map(), 'on each node': new Map(), 'in jobs': new Map() };
  function add(when: keyof Requests, { usage }: Charge, times = 1) {
    for (const [name, amount] of usage) {
      const resource = name === 'pods' ? name : /^requests\.(.*)/.exec(name)?.[1];
      if (resource)
        totals[when].set(resource, (totals[when].get(resource) ?? 0n) + amount * BigInt(times));
    }
  }
  const autoscalerOf = autoscalingAmong(entries.map(({ written }) => written));
  for (const { identity, document, written } of entries.filter((one) => !isHelmTest(one))) {
    const object = document.stored ?? written;
    const { apiVersion, kind } = identity;
    if (apiVersion === 'v1' && kind === 'PersistentVolumeClaim')
      add('always', claimCharge(decodeAs('PersistentVolumeClaim', object)));
    if (apiVersion === 'v1' && kind === 'Pod') {
      const spec = decodeAs('PodSpec', object.spec);
      add((spec.restartPolicy ?? 'Always') === 'Always' ? 'always' : 'in jobs', podCharge(spec));
    }
    const demand = demandOf(object);
    if (!demand) continue;
    const isPerNode = traitsOf(object)?.pods === 'perNode';
    const when = demand.runs !== 'always' ? 'in jobs' : isPerNode ? 'on each node' : 'always';
    const replicas = autoscaled(demand.replicas, autoscalerOf(written));
    // Only a Pod gets requests from its limits, from a range or for an injected container.
    const sent = podOf(object, demand.root);
    const pod = document.pod ?? tryOut?.(sent).stored ?? sent;
    add(when, podCharge(decodeAs('PodSpec', pod.spec)), replicas);
    for (const { claim } of claimTemplatesOf(object)) add(when, claimCharge(claim), replicas);
  }
  return totals;
}

/** Bytes of mixed units add up to long numbers, which are rounded to what people read. */
function amountOf(resource: string, nanos: bigint): string {
  if (!/memory|storage|hugepages/.test(resource)) {
    const whole = nanos / MILLI / 1000n;
    return nanos % (MILLI * 1000n) === 0n ? String(whole) : formatQuantity(nanos, 'decimal');
  }
  const exact = formatQuantity(nanos, nanos % (KIB * 1024n) === 0n ? 'binary' : 'decimal');
  const mebibytes = Number(nanos / KIB) / 1024;
  return exact.length <= 8 || mebibytes < 1 ? exact : `${Math.round(mebibytes)}Mi`;
}

export function requestChanges(before: Requests, after: Requests): RequestChange[] {
  return WHEN.flatMap((when) =>
    [...new Set([...before[when].keys(), ...after[when].keys()])].sort().flatMap((resource) => {
      const [from = 0n, to = 0n] = [before[when].get(resource), after[when].get(resource)];
      if (from === to) return [];
      const by =
        to > from ? `+${amountOf(resource, to - from)}` : `-${amountOf(resource, from - to)}`;
      return {
        resource,
        when,
        before: amountOf(resource, from),
        after: amountOf(resource, to),
        by,
      };
    }),
  );
}
