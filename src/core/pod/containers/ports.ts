import { portName } from '../../base/formats.ts';
import { nameIfAny, repeats } from '../../base/repeats.ts';
import { quoted } from '../../base/wording.ts';
import type { Rule } from '../../rules/cursor.ts';
import { PROTOCOLS } from '../../rules/ports.ts';
import { inEach } from '../../rules/within.ts';
import type { Container, ContainerPort, PodSpec } from '../../schema/generated/types.ts';

const MAX_PORT = 65535;

const validatePort: Rule<ContainerPort> = ({ containerPort, hostPort }, at) => {
  at.format('name', portName);
  if (containerPort) at.range('containerPort', 1, MAX_PORT);
  else at.required('containerPort', 'Give the port on which the container listens.');
  if (hostPort) at.range('hostPort', 1, MAX_PORT);
  at.oneOf('protocol', PROTOCOLS);
};

export const validatePorts: Rule<Container> = ({ ports }, at) => {
  at.each('ports', validatePort);
  for (const index of repeats(ports, nameIfAny)) {
    const name = ports?.[index]?.name ?? '';
    if (portName(name)) continue;
    at.duplicate(['ports', index, 'name'], `Another port is named ${quoted(name)}. Rename one.`);
  }
};

const hasHostPort = ({ hostPort }: ContainerPort) => Boolean(hostPort);
const usesHostPorts = ({ ports }: Container) => ports?.some(hasHostPort);

const claimHostPort: Rule<ContainerPort, Set<string>> = (
  { protocol, hostIP = '', hostPort },
  at,
  taken,
) => {
  if (!hostPort) return;
  const key = `${protocol}/${hostIP}/${hostPort}`;
  if (taken.has(key)) {
    at.duplicate('hostPort', `The pod already uses port ${hostPort} of the node. Use another.`);
  }
  taken.add(key);
};

const claimHostPorts = inEach('ports', claimHostPort);

// Init containers run one at a time. The server checks each as the first of a list of one.
const validateInitHostPorts: Rule<Container[]> = (containers, at) => {
  if (!containers.some(usesHostPorts)) return;
  containers.forEach((_, index) => at.as('[0]').field(index, claimHostPorts, new Set<string>()));
};

const matchHostNetworkPort: Rule<ContainerPort> = ({ hostPort, containerPort }, at) => {
  if (hostPort === undefined || hostPort === containerPort) return;
  const message = 'With hostNetwork, hostPort must equal containerPort. Leave it out.';
  at.invalid('hostPort', message, { fixes: [at.fixRemoving('hostPort', false)] });
};

const matchHostNetworkPorts = inEach('ports', matchHostNetworkPort);

export const validateHostPorts: Rule<PodSpec> = (spec, at) => {
  if (spec.containers?.some(usesHostPorts)) {
    at.each('containers', claimHostPorts, new Set<string>());
  }
  at.field('initContainers', validateInitHostPorts);
  if (spec.hostNetwork) at.each('containers', matchHostNetworkPorts);
};
