import type { HostPort } from '../cluster.ts';
import { hostPortsOf } from '../pod.ts';
import type { NodeState } from '../state.ts';
import type { Filter, Incoming } from './plugin.ts';

const clash = (a: HostPort, b: HostPort) =>
  a.port === b.port && a.protocol === b.protocol && (!a.ip || !b.ip || a.ip === b.ip);

const holderOf = (node: NodeState, wanted: HostPort) =>
  node.ports.find(({ port }) => clash(port, wanted))?.holder;

// Matches NodePorts.
export function portFilter({ footprint, spec }: Incoming): Filter {
  const written = hostPortsOf(spec);
  const wanted = footprint.ports.map((port, index) => ({ port, path: written[index]?.path }));
  return {
    admits: (node) => !wanted.some(({ port }) => holderOf(node, port)),
    explain: (node) =>
      wanted.flatMap(({ port, path }) => {
        const holder = holderOf(node, port);
        if (!holder) return [];
        const message = `Host port ${port.port}/${port.protocol} is taken by a pod of ${holder.name}.`;
        return [{ summary: 'Host port in use', message, path }];
      }),
  };
}
