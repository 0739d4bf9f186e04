import { append } from '../../base/collections.ts';
import { formatPath, type Path } from '../../base/path.ts';
import { nameIfAny, repeats } from '../../base/repeats.ts';
import { quoted } from '../../base/wording.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import type { Container, ContainerPort, PodSpec } from '../../schema/generated/types.ts';
import { CONTAINER_LISTS, eachContainer } from '../context.ts';

/** The server warns about each pair, and stops sending long before this many. */
const MAX_COMPARED = 40;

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
  if (earlier.length < MAX_COMPARED) append(all.byNumber, key, seen);
  warnAboutName(at, seen, all);
};

const warnAboutContainerPorts: Rule<Container, SeenPorts | undefined> = (_container, at, seen) => {
  at.each('ports', warnAboutHostIP);
  if (seen) at.each('ports', comparePort, seen);
};

const numberOf = (port: ContainerPort) => port.containerPort;

/** Most pods have one container with ports, all distinct, and need no comparing. */
function mayClash(spec: PodSpec): boolean {
  let withPorts = 0;
  for (const list of CONTAINER_LISTS) {
    const containers = spec[list];
    if (!containers) continue;
    for (const { ports } of containers) {
      if (ports && ++withPorts > 1) return true;
      if (repeats(ports, numberOf).length > 0 || repeats(ports, nameIfAny).length > 0) return true;
    }
  }
  return false;
}

export const warnAboutPorts: Rule<PodSpec> = (spec, at) => {
  const seen = mayClash(spec) ? { byNumber: new Map(), byName: new Map(), pairs: 0 } : undefined;
  eachContainer(at, warnAboutContainerPorts, seen);
};
