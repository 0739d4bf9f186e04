import type { Fix } from '../../base/finding.ts';
import { dnsLabel, qualifiedName } from '../../base/formats.ts';
import type { Path } from '../../base/path.ts';
import { quoted } from '../../base/wording.ts';
import { type Cursor, type Rule } from '../../rules/cursor.ts';
import { PROTOCOLS, validatePortNumberOrName } from '../../rules/ports.ts';
import type { ServicePort, ServiceSpec } from '../../schema/generated/types.ts';
import {
  allowsNodePorts,
  assignsNodePorts,
  hasClusterIP,
  hasHealthCheck,
  isHeadless,
  nodePortsOf,
} from './traits.ts';

const SWITCH_TO_NODE_PORT: Fix = {
  title: 'Set type to NodePort',
  safe: false,
  intents: [{ op: 'set', path: ['spec', 'type'], value: 'NodePort' }],
};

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
      const message = 'Another port of this Service has this node port. Use a different one.';
      return at.invalid(['ports', index, 'nodePort'], message);
    }
    taken.add(entry.nodePort);
    served.add(entry.port);
  }
};

/** What the server checks as it reserves the node ports that a Service asks for. */
export const allocateNodePorts: Rule<ServiceSpec, ServiceSpec | undefined> = (spec, at, old) => {
  if (!allowsNodePorts(spec)) return;
  const known = nodePortsOf(old);
  spec.ports?.forEach(({ nodePort }, index) => {
    if (nodePort && !known.has(nodePort)) {
      checkNodePortRange(nodePort, at, ['ports', index, 'nodePort']);
    }
  });
  if (!old && spec.ports?.some(({ nodePort }) => nodePort)) shareNodePorts(spec, at);

  const health = spec.healthCheckNodePort;
  if (!health || !hasHealthCheck(spec) || health === old?.healthCheckNodePort) return;
  if (!known.has(health) && !(old && hasHealthCheck(old)) && nodePortsOf(spec).has(health)) {
    at.invalid('healthCheckNodePort', 'A port of this Service has this node port. Use another.');
  } else if (health >= 1 && health <= 65_535) {
    checkNodePortRange(health, at, ['healthCheckNodePort']);
  }
};

const validatePort: Rule<ServicePort, ServiceSpec> = (port, at, { type, ports = [] }) => {
  if (!port.name && ports.length > 1) {
    const fixes = [at.fixTo('name', `${port.protocol?.toLowerCase()}-${port.port}`, false)];
    at.required('name', 'When a Service has several ports, each needs a name.', { fixes });
  }
  at.format('name', dnsLabel);
  at.range('port', 1, 65_535);
  at.oneOf('protocol', PROTOCOLS);
  if (port.targetPort !== port.port) {
    at.field('targetPort', validatePortNumberOrName);
  } else if (port.port < 1 || port.port > 65_535) {
    at.invalid('targetPort', 'Use a number from 1 to 65535.', { echoOf: at.pathTo('port') });
  }
  at.format('appProtocol', qualifiedName);
  if (port.nodePort && type === 'ClusterIP') {
    const message = 'A ClusterIP Service has no node ports. Remove this, or set type to NodePort.';
    const fixes = [at.fixRemoving('nodePort', false), SWITCH_TO_NODE_PORT];
    at.forbidden('nodePort', message, { fixes });
  }
};

/** `sharesAssigned`: entries for the same port that name no node port are given the same one. */
const validateDistinct: Rule<ServicePort[], boolean> = (ports, at, sharesAssigned) => {
  const [names, numbers, nodePorts] = [new Set<string>(), new Set<string>(), new Set<string>()];
  ports.forEach(({ name, port, protocol, nodePort }, index) => {
    if (name && names.has(name)) {
      at.duplicate([index, 'name'], `Another port is named ${quoted(name)}. Rename one.`);
    }
    if (name) names.add(name);

    const number = `${port}/${protocol}`;
    if (numbers.has(number)) {
      const message = `Port ${number} is listed already. Remove one, or change its port or protocol.`;
      at.as(`[${index}]`).duplicate([index, 'port'], message);
    }
    const onNode = nodePort ? `${nodePort}/${protocol}` : sharesAssigned && `for ${number}`;
    if (onNode && nodePorts.has(onNode)) {
      const echoOf = numbers.has(number) ? at.pathTo([index, 'port']) : undefined;
      const message = 'Another port of this Service has this node port. Use a different one.';
      at.duplicate([index, 'nodePort'], message, { echoOf });
    }
    if (onNode) nodePorts.add(onNode);
    numbers.add(number);
  });
};

export const validatePorts: Rule<ServiceSpec, ServiceSpec | undefined> = (spec, at, old) => {
  const count = spec.ports?.length ?? 0;
  if (count === 0 && hasClusterIP(spec) && !isHeadless(spec)) {
    at.required('ports', 'Give at least one port. Only a headless Service needs none.');
  }
  at.each('ports', validatePort, spec);
  if (count > 1) at.field('ports', validateDistinct, !old && assignsNodePorts(spec));
};
