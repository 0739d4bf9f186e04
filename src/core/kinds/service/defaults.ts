import { sameItems } from '../../base/collections.ts';
import type { ServicePort, ServiceSpec } from '../../schema/generated/types.ts';
import {
  allowsNodePorts,
  assignsNodePorts,
  hasClusterIP,
  hasHealthCheck,
  isExternal,
  isLoadBalancer,
  nodePortsOf,
} from './traits.ts';

const DEFAULT_AFFINITY_SECONDS = 10_800;

function defaultPort(port: ServicePort): void {
  port.protocol ??= 'TCP';
  port.targetPort ||= port.port;
}

/** Matches SetDefaults_Service. */
export function defaultServiceSpec(spec: ServiceSpec): void {
  spec.type ??= 'ClusterIP';
  spec.sessionAffinity ??= 'None';
  if (spec.sessionAffinity === 'ClientIP') {
    const timeoutSeconds =
      spec.sessionAffinityConfig?.clientIP?.timeoutSeconds ?? DEFAULT_AFFINITY_SECONDS;
    spec.sessionAffinityConfig = { clientIP: { timeoutSeconds } };
  }
  spec.ports?.forEach(defaultPort);
  if (isExternal(spec)) spec.externalTrafficPolicy ??= 'Cluster';
  if (spec.type === 'ClusterIP' || allowsNodePorts(spec)) spec.internalTrafficPolicy ??= 'Cluster';
  if (isLoadBalancer(spec)) spec.allocateLoadBalancerNodePorts ??= true;
}

/** Ports are told apart by name. A number that the update gives to another port stays there. */
function carryOverNodePorts(spec: ServiceSpec, old: ServiceSpec): void {
  const taken = nodePortsOf(spec);
  const byName = new Map(old.ports?.map(({ name, nodePort }) => [name, nodePort]));
  for (const port of spec.ports ?? []) {
    const assigned = byName.get(port.name);
    if (assigned && !taken.has(assigned)) port.nodePort ??= assigned;
  }
}

/** An update need not repeat what the server assigned. Matches patchAllocatedValues. */
export function carryOverAssignedValues(spec: ServiceSpec, old: ServiceSpec): void {
  if (hasClusterIP(old) && hasClusterIP(spec)) {
    spec.clusterIP ??= old.clusterIP;
    if (!spec.clusterIPs?.length) spec.clusterIPs = old.clusterIPs;
  }
  if (assignsNodePorts(old) && assignsNodePorts(spec)) carryOverNodePorts(spec, old);
  if (hasHealthCheck(old) && hasHealthCheck(spec)) {
    spec.healthCheckNodePort ??= old.healthCheckNodePort;
  }
}

/** `clusterIPs` follows `clusterIP`, for clients that know only that one. Matches normalizeClusterIPs. */
export function syncClusterIPs(spec: ServiceSpec, old: ServiceSpec | undefined): void {
  if (old && spec.clusterIP === old.clusterIP) {
    if (!spec.clusterIPs?.length) spec.clusterIPs = old.clusterIPs;
  } else if (sameItems(spec.clusterIPs, old?.clusterIPs)) {
    spec.clusterIPs = spec.clusterIP ? [spec.clusterIP] : undefined;
  }
}

/** What the new type has no use for goes, unless the update changed it too. Matches dropTypeDependentFields. */
export function dropFieldsOfFormerType(spec: ServiceSpec, old: ServiceSpec): void {
  const lost = (trait: (spec: ServiceSpec) => boolean) => trait(old) && !trait(spec);
  const dropIfUnchanged = (key: keyof ServiceSpec) => {
    if (spec[key] === old[key]) delete spec[key];
  };

  if (lost(hasClusterIP)) {
    if (spec.clusterIP === old.clusterIP && sameItems(spec.clusterIPs, old.clusterIPs)) {
      delete spec.clusterIP;
      delete spec.clusterIPs;
    }
    if (sameItems(spec.ipFamilies, old.ipFamilies)) delete spec.ipFamilies;
    dropIfUnchanged('ipFamilyPolicy');
  }
  if (lost(allowsNodePorts)) {
    const assigned = nodePortsOf(old);
    if (spec.ports?.every(({ nodePort }) => !nodePort || assigned.has(nodePort))) {
      for (const port of spec.ports) delete port.nodePort;
    }
  }
  if (lost(hasHealthCheck)) dropIfUnchanged('healthCheckNodePort');
  if (lost(isLoadBalancer)) {
    dropIfUnchanged('allocateLoadBalancerNodePorts');
    dropIfUnchanged('loadBalancerClass');
  }
  if (lost(isExternal)) dropIfUnchanged('externalTrafficPolicy');
}
