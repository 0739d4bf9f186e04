import type { Fix } from '../../base/finding.ts';
import { dnsLabel, qualifiedName } from '../../base/formats.ts';
import { quoted } from '../../base/wording.ts';
import type { Rule } from '../../rules/cursor.ts';
import { PROTOCOLS, validatePortNumberOrName } from '../../rules/ports.ts';
import type { ServicePort, ServiceSpec } from '../../schema/generated/types.ts';
import { NODE_PORT_TAKEN } from './node-ports.ts';
import { assignsNodePorts, hasClusterIP, isHeadless } from './traits.ts';

const SWITCH_TO_NODE_PORT: Fix = {
  title: 'Set type to NodePort',
  safe: false,
  intents: [{ op: 'set', path: ['spec', 'type'], value: 'NodePort' }],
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
      at.duplicate([index, 'nodePort'], NODE_PORT_TAKEN, { echoOf });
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
