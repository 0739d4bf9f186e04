// What part a kind plays in the picture. Which objects are linked is the index's to say.
import { itemsAt, mapOf, stringAt, stringOf, valueAt } from '../base/json.ts';
import { partNames } from '../references/member.ts';
import { type End, isAbsent, PODS } from './links.ts';

const SORTS = [
  ['service', /^Service$/],
  ['entry', /^(Ingress|Gateway|VirtualService|TraefikService|\w*Route(TCP|UDP)?)$/],
  ['configuration', /^ConfigMap$/],
  ['secret', /^(\w*Secret|Certificate)$/],
  ['storage', /^(PersistentVolume(Claim)?|StorageClass)$/],
  ['account', /^ServiceAccount$/],
  ['rights', /^(Cluster)?Role(Binding)?$/],
  ['autoscaler', /(Autoscaler|^ScaledObject)$/],
  ['budget', /Budget$/],
  ['policy', /NetworkPolicy$/],
  ['monitor', /^(Service|Pod)Monitor$/],
] as const;

export type Sort = (typeof SORTS)[number][0] | 'workload' | 'other';

export function sortOf(end: End): Sort {
  if (isAbsent(end) ? end.kind === PODS : end.pod) return 'workload';
  return SORTS.find(([, kinds]) => kinds.test(end.kind))?.[0] ?? 'other';
}

export const carriesTraffic = (end: End) => /^(entry|service|workload)$/.test(sortOf(end));

/** A Service that is reached from outside the cluster goes by its type. */
export function exposureOf(end: End): string | undefined {
  const type = !isAbsent(end) && end.kind === 'Service' && stringAt(end.shown, ['spec', 'type']);
  return type === 'LoadBalancer' || type === 'NodePort' ? type : undefined;
}

/** The one thing worth knowing beside its name: its replicas, ports or hosts. */
export function detailOf(end: End): string {
  if (isAbsent(end)) return 'not in these files';
  const spec = mapOf(end.written.spec);
  if (sortOf(end) === 'service') {
    const ports = itemsAt(spec, ['ports']).flatMap((port) => valueAt(port, ['port']) ?? []);
    const numbers = new Set(ports.filter((port) => typeof port === 'number'));
    return stringOf(spec.externalName) || (numbers.size > 0 ? `:${[...numbers].join(', ')}` : '');
  }
  if (typeof spec.replicas === 'number') return spec.replicas === 1 ? '' : `× ${spec.replicas}`;
  const listed = [...itemsAt(spec, ['hostnames']), ...itemsAt(spec, ['hosts'])].map(stringOf);
  return stringOf(spec.schedule) || [...new Set([...partNames(end, 'host'), ...listed])].join(', ');
}
