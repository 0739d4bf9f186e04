import type { Finding } from '../base/finding.ts';
import { valueAt } from '../base/json.ts';
import { listOf, nearest, quoted } from '../base/wording.ts';
import type { Container, ContainerPort, Service } from '../schema/generated/types.ts';
import { advice, type Member, storedAs, suggesting, titleOf } from './member.ts';
import { selectedBy } from './selectors.ts';
import type { Namespace } from './namespace.ts';

function portsOf(workloads: readonly Member[]): ContainerPort[] {
  const all: ContainerPort[] = [];
  const add = ({ ports }: Container) => ports?.forEach((port) => all.push(port));
  for (const { pod } of workloads) {
    pod?.spec.containers?.forEach(add);
    pod?.spec.initContainers?.forEach(add);
  }
  return all;
}

const namesOf = (ports: readonly { name?: string }[]) =>
  ports.map(({ name }) => name).filter((name) => name !== undefined);

export function unknownTargetPorts(member: Member, namespace: Namespace, found: Finding[]): void {
  const servicePorts = storedAs<Service>(member, 'Service')?.spec.ports;
  const workloads = servicePorts ? selectedBy(member, namespace) : [];
  const [first] = workloads;
  if (!servicePorts || !first) return;
  const ports = portsOf(workloads);
  const names = new Set(namesOf(ports));
  const numbers = new Set(ports.map(({ containerPort }) => containerPort));
  const [onlyNumber] = numbers.size === 1 ? numbers : [];

  for (const [index, { targetPort }] of servicePorts.entries()) {
    const path = ['spec', 'ports', index, 'targetPort'];
    if (typeof targetPort === 'string' && !names.has(targetPort)) {
      const meant = nearest(targetPort, names) ?? onlyNumber;
      const message = `${titleOf(first)} has no port named ${quoted(targetPort)}, so this port leads nowhere.`;
      found.push(advice('UnknownTargetPort', path, message, meant ? suggesting(path, meant) : {}));
    }
    // A container may listen on a port that it does not declare, so a number is only a hint.
    if (typeof targetPort === 'number' && numbers.size > 0 && !numbers.has(targetPort)) {
      const declared = listOf([...numbers].slice(0, 5).map(String), 'and');
      const message = `This sends traffic to port ${targetPort}, but ${titleOf(first)} declares ${declared}.`;
      const details = onlyNumber ? suggesting(path, onlyNumber) : {};
      found.push(advice('UnknownTargetPort', path, message, { ...details, hint: true }));
    }
  }
}

export function unknownServicePorts(member: Member, namespace: Namespace, found: Finding[]): void {
  for (const { kind, name, holder, path } of member.references) {
    const [service, rival] = namespace.named(kind, name);
    const { ports, type } = (service && storedAs<Service>(service, 'Service')?.spec) ?? {};
    if (!ports || rival || type === 'ExternalName') continue;

    const offered = {
      number: ports.map(({ port }) => port),
      name: namesOf(ports),
    };
    for (const [key, choices] of Object.entries<(string | number)[]>(offered)) {
      const wanted = valueAt(holder, ['port', key]);
      if (!wanted || typeof wanted === 'object' || choices.some((one) => one === wanted)) continue;
      const at = [...path, 'port', key];
      const has = listOf(choices.slice(0, 5).map(String), 'and') || 'no named port';
      const message = `Service ${name} has no port ${quoted(String(wanted))}. It has ${has}.`;
      const [only] = choices.length === 1 ? choices : [];
      found.push(advice('UnknownServicePort', at, message, only ? suggesting(at, only) : {}));
    }
  }
}
