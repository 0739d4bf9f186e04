import type { Path } from '../../base/path.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import type { ServicePort, ServiceSpec } from '../../schema/generated/types.ts';
import { allowsNodePorts, assignsNodePorts, hasHealthCheck, nodePortsOf } from './traits.ts';

export const NODE_PORT_TAKEN =
  'Another port of this Service has this node port. Use a different one.';

/** A dry run skips this check, and the range is a setting of the cluster. */
function checkNodePortRange(nodePort: number, at: Cursor<ServiceSpec>, path: Path): void {
  if (nodePort >= 30_000 && nodePort <= 32_767) return;
  const message =
    'A cluster refuses node ports outside its range, though a dry run does not. The range is 30000 to 32767 unless it was changed.';
  at.report('unchecked', 'ClusterNetwork', path, message, { fixes: [at.fixRemoving(path, false)] });
}

/** Entries for the same port, such as TCP and UDP, share a node port. Matches initNodePorts. */
const shareNodePorts: Rule<ServiceSpec> = (spec, at) => {
  const requested = new Map<number, number>();
  for (const { port, nodePort } of spec.ports ?? []) {
    if (nodePort && !requested.has(port)) requested.set(port, nodePort);
  }
  const taken = new Set<number>();
  const served = new Set<number>();
  for (const [index, entry] of (spec.ports ?? []).entries()) {
    const shared = requested.get(entry.port);
    if (shared && assignsNodePorts(spec)) entry.nodePort ??= shared;
    if (!entry.nodePort || (entry.nodePort === shared && served.has(entry.port))) continue;
    if (taken.has(entry.nodePort)) {
      return at.invalid(['ports', index, 'nodePort'], NODE_PORT_TAKEN);
    }
    taken.add(entry.nodePort);
    served.add(entry.port);
  }
};

const asksForNodePort = ({ nodePort }: ServicePort) => Boolean(nodePort);

/** What the server checks as it reserves the node ports that a Service asks for. */
export const allocateNodePorts: Rule<ServiceSpec, ServiceSpec | undefined> = (spec, at, old) => {
  const asksForAny = spec.healthCheckNodePort || spec.ports?.some(asksForNodePort);
  if (!allowsNodePorts(spec) || !asksForAny) return;
  const known = nodePortsOf(old);
  spec.ports?.forEach(({ nodePort }, index) => {
    if (nodePort && !known.has(nodePort)) {
      checkNodePortRange(nodePort, at, ['ports', index, 'nodePort']);
    }
  });
  if (!old) shareNodePorts(spec, at);

  const health = spec.healthCheckNodePort;
  if (!health || !hasHealthCheck(spec) || health === old?.healthCheckNodePort) return;
  if (!known.has(health) && !(old && hasHealthCheck(old)) && nodePortsOf(spec).has(health)) {
    at.invalid('healthCheckNodePort', 'A port of this Service has this node port. Use another.');
  } else if (health >= 1 && health <= 65_535) {
    checkNodePortRange(health, at, ['healthCheckNodePort']);
  }
};
