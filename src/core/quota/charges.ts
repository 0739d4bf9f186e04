// What objects count for, under the names that quotas use. Matches the evaluators in pkg/quota.
import { itemsAt, type JsonObject, mapOf, own, stringAt, valueAt } from '../base/json.ts';
import { quantityOf, wholeValue } from '../base/quantity.ts';
import { qualityOfService } from '../pod/resources/resizing.ts';
import { COMPUTE_RESOURCES, isHugePages, isNativeResource } from '../pod/resources/names.ts';
import { podTotals } from '../pod/resources/totals.ts';
import { podAffinityTerms } from '../pod/scheduling/label-keys.ts';
import { decodeAs } from '../schema/decode-as.ts';
import type { PersistentVolumeClaim, PodSpec } from '../schema/generated/types.ts';

/** In billionths, as quantities are. */
type Usage = Map<string, bigint>;

export interface Charge {
  usage: Usage;
  /** The scopes that can apply to its kind, each with whether it does or with the class that decides. */
  scopes?: Readonly<Record<string, boolean | string>>;
}

const ONE = quantityOf('1').nanos;

function addUsage(usage: Usage, name: string, amount: bigint): void {
  usage.set(name, (usage.get(name) ?? 0n) + amount);
}

/** These may also be named without `count/`. */
const SHORT_COUNTS =
  /^(configmaps|persistentvolumeclaims|pods|replicationcontrollers|resourcequotas|secrets|services)$/;

/** One object of a resource, such as `deployments.apps`. */
export function oneOf(resource: string): Charge {
  const usage = new Map([[`count/${resource}`, ONE]]);
  return { usage: SHORT_COUNTS.test(resource) ? usage.set(resource, ONE) : usage };
}

function withOverhead(spec: PodSpec, side: 'requests' | 'limits'): Usage {
  const stated = Object.entries(podTotals(spec, side));
  const totals = new Map(stated.map(([name, amount]) => [name, quantityOf(amount).nanos]));
  for (const [name, amount] of Object.entries(spec.overhead ?? {}))
    if (side === 'requests' || totals.get(name)) addUsage(totals, name, quantityOf(amount).nanos);
  return totals;
}

const looksIntoOtherNamespaces = (spec: PodSpec) =>
  podAffinityTerms(spec).some((term) => term.namespaces?.length || term.namespaceSelector);

export function podCharge(spec: PodSpec): Charge {
  const { usage } = oneOf('pods');
  for (const [name, amount] of withOverhead(spec, 'requests')) {
    const isStandard = COMPUTE_RESOURCES.includes(name) || isHugePages(name);
    if (isStandard) usage.set(name, amount);
    if (isStandard || !isNativeResource(name)) usage.set(`requests.${name}`, amount);
  }
  for (const [name, amount] of withOverhead(spec, 'limits'))
    if (COMPUTE_RESOURCES.includes(name)) usage.set(`limits.${name}`, amount);
  const { resources } = spec;
  const judged = resources ? { containers: [{ name: '', resources }] } : spec;
  const isBestEffort = qualityOfService(judged) === 'BestEffort';
  const isTerminating = spec.activeDeadlineSeconds !== undefined;
  const scopes = {
    BestEffort: isBestEffort,
    NotBestEffort: !isBestEffort,
    Terminating: isTerminating,
    NotTerminating: !isTerminating,
    CrossNamespacePodAffinity: looksIntoOtherNamespaces(spec),
    PriorityClass: spec.priorityClassName ?? '',
  };
  return { usage, scopes };
}

export function claimCharge({ spec }: PersistentVolumeClaim, storageClass?: string): Charge {
  const { usage } = oneOf('persistentvolumeclaims');
  const size = wholeValue(own(spec.resources.requests, 'storage')) * ONE;
  usage.set('requests.storage', size);
  if (storageClass) {
    const prefix = `${storageClass}.storageclass.storage.k8s.io`;
    usage.set(`${prefix}/persistentvolumeclaims`, ONE).set(`${prefix}/requests.storage`, size);
  }
  return { usage, scopes: { VolumeAttributesClass: spec.volumeAttributesClassName ?? '' } };
}

export function serviceCharge(service: JsonObject): Charge {
  const { usage } = oneOf('services');
  const spec = decodeAs('ServiceSpec', service.spec);
  const { type, ports = [], allocateLoadBalancerNodePorts } = spec;
  if (type === 'LoadBalancer') usage.set('services.loadbalancers', ONE);
  else if (type !== 'NodePort') return { usage };
  const opened = ports.filter(
    ({ nodePort }) => allocateLoadBalancerNodePorts !== false || nodePort,
  );
  return { usage: usage.set('services.nodeports', BigInt(opened.length) * ONE) };
}

/** A request for all devices counts for the most that a claim can be given. */
const ALL_DEVICES = 32;

export function deviceCharge(claim: JsonObject): Charge {
  const { usage } = oneOf('resourceclaims.resource.k8s.io');
  for (const request of itemsAt(claim, ['spec', 'devices', 'requests'])) {
    const most = new Map<string, number>();
    for (const choice of [
      valueAt(request, ['exactly']) ?? [],
      itemsAt(request, ['firstAvailable']),
    ].flat()) {
      const { allocationMode, count = 1 } = mapOf(choice);
      const name = `${stringAt(choice, ['deviceClassName'])}.deviceclass.resource.k8s.io/devices`;
      const devices = allocationMode === 'All' ? ALL_DEVICES : Number(count);
      most.set(name, Math.max(most.get(name) ?? 0, devices));
    }
    for (const [name, devices] of most) addUsage(usage, name, BigInt(devices) * ONE);
  }
  return { usage };
}
