import { portName } from '../base/formats.ts';
import { formatPath, type Path } from '../base/path.ts';
import { nameIfAny, repeats } from '../base/repeats.ts';
import { quoted } from '../base/wording.ts';
import type { Cursor, Rule } from '../rules/cursor.ts';
import { PROTOCOLS } from '../rules/ports.ts';
import type { Container, ContainerPort, PodSpec } from '../schema/generated/types.ts';
import { eachContainer, type PodContext } from './context.ts';

const MAX_PORT = 65535;
/** The server warns about each pair, and stops sending long before this many. */
const MAX_COMPARED = 40;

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

const claimHostPorts: Rule<Container, Set<string>> = (_container, at, taken) => {
  at.each('ports', claimHostPort, taken);
};

// Init containers run one at a time. The server checks each as the first of a list of one.
const validateInitHostPorts: Rule<Container[]> = (containers, at) => {
  containers.forEach((container, index) => {
    if (usesHostPorts(container)) at.as('[0]').field(index, claimHostPorts, new Set<string>());
  });
};

const matchHostNetworkPort: Rule<ContainerPort> = ({ hostPort, containerPort }, at) => {
  if (hostPort === undefined || hostPort === containerPort) return;
  const message = 'With hostNetwork, hostPort must equal containerPort. Leave it out.';
  at.invalid('hostPort', message, { fixes: [at.fixRemoving('hostPort', false)] });
};

const matchHostNetworkPorts: Rule<Container> = (_container, at) => {
  at.each('ports', matchHostNetworkPort);
};

export const validateHostPorts: Rule<PodSpec, PodContext> = (spec, at) => {
  if (spec.containers?.some(usesHostPorts))
    at.each('containers', claimHostPorts, new Set<string>());
  at.field('initContainers', validateInitHostPorts);
  if (spec.hostNetwork) at.each('containers', matchHostNetworkPorts);
};

interface SeenPort {
  port: ContainerPort;
  path: Path;
}

interface SeenPorts {
  byNumber: Map<string, SeenPort[]>;
  byName: Map<string, SeenPort>;
  /** How many clashes have been reported. */
  pairs: number;
}

const placeOf = ({ path }: SeenPort) => formatPath(path.slice(-4));

function clash(port: ContainerPort, other: ContainerPort): string | undefined {
  const isSameHostPort = (port.hostPort ?? 0) === (other.hostPort ?? 0);
  if (isSameHostPort && port.hostIP === other.hostIP) return 'repeats';
  if (!port.hostPort || !other.hostPort) return 'overlaps with';
  return isSameHostPort && !port.hostIP !== !other.hostIP ? 'competes with' : undefined;
}

function warnAboutName(at: Cursor<ContainerPort>, seen: SeenPort, { byName }: SeenPorts): void {
  const { name } = seen.port;
  if (!name || !at.gates.PortNameWarnings) return;
  const first = byName.get(name);
  if (!first) {
    byName.set(name, seen);
    return;
  }
  const message = `Services and probes that ask for ${quoted(name)} get ${placeOf(first)} instead. Rename one.`;
  at.as('').warn('name', message);
}

const warnAboutHostIP: Rule<ContainerPort> = ({ hostIP, hostPort }, at) => {
  if (!hostIP || hostPort) return;
  const fixes = [at.fixRemoving('hostIP', false)];
  at.as('').warn('hostIP', 'hostIP has no effect without hostPort. Add that, or remove this.', {
    fixes,
  });
};

const comparePort: Rule<ContainerPort, SeenPorts> = (port, at, all) => {
  const key = `${port.containerPort}/${port.protocol}`;
  const earlier = all.byNumber.get(key) ?? [];
  let echoOf: Path | undefined;
  for (const other of earlier) {
    const verb = clash(port, other.port);
    if (!verb) continue;
    at.as('').warn('containerPort', `This port ${verb} ${placeOf(other)}. Keep only one.`, {
      echoOf,
    });
    echoOf ??= at.pathTo('containerPort');
    if (++all.pairs > MAX_COMPARED) break;
  }
  const seen = { port, path: at.pathTo() };
  if (earlier.length < MAX_COMPARED) all.byNumber.set(key, [...earlier, seen]);
  warnAboutName(at, seen, all);
};

const warnAboutContainerPorts: Rule<Container, SeenPorts | undefined> = (_container, at, seen) => {
  at.each('ports', warnAboutHostIP);
  if (seen) at.each('ports', comparePort, seen);
};

const numberOf = (port: ContainerPort) => port.containerPort;

/** Most pods have one container with a few distinct ports, and need no comparing. */
function mayClash({ containers = [], initContainers, ephemeralContainers }: PodSpec): boolean {
  if (containers.length > 1 || initContainers || ephemeralContainers) return true;
  return repeats(containers[0]?.ports, numberOf).length > 0;
}

export const warnAboutPorts: Rule<PodSpec> = (spec, at) => {
  const seen = mayClash(spec) ? { byNumber: new Map(), byName: new Map(), pairs: 0 } : undefined;
  eachContainer(at, warnAboutContainerPorts, seen);
};
