import type { ServiceSpec } from '../../schema/generated/types.ts';

export const NO_CLUSTER_IP = 'None';

export const hasClusterIP = ({ type }: ServiceSpec) => type !== 'ExternalName';

export const isLoadBalancer = ({ type }: ServiceSpec) => type === 'LoadBalancer';

export const isHeadless = ({ clusterIPs }: ServiceSpec) =>
  clusterIPs?.length === 1 && clusterIPs[0] === NO_CLUSTER_IP;

export const allowsNodePorts = (spec: ServiceSpec) =>
  spec.type === 'NodePort' || isLoadBalancer(spec);

/** The server picks a node port for each port that names none. */
export const assignsNodePorts = (spec: ServiceSpec) =>
  spec.type === 'NodePort' ||
  (isLoadBalancer(spec) && spec.allocateLoadBalancerNodePorts !== false);

export const hasHealthCheck = (spec: ServiceSpec) =>
  isLoadBalancer(spec) && spec.externalTrafficPolicy === 'Local';

export const isExternal = (spec: ServiceSpec) =>
  allowsNodePorts(spec) || (spec.type === 'ClusterIP' && Boolean(spec.externalIPs?.length));

export function nodePortsOf(spec: ServiceSpec | undefined): Set<number> {
  return new Set(spec?.ports?.flatMap(({ nodePort }) => nodePort ?? []));
}
