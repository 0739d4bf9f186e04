// Which Service each address means, and which pods stand behind it.
import { itemsAt, mapOf, stringAt, stringOf } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { fewTargetsOf } from '../references/few-targets.ts';
import type { Member } from '../references/member.ts';
import type { ReferenceIndex } from '../references/reference-index.ts';
import { type Address, addressOf, keyOf, type PartName } from '../references/reference.ts';
import { type Mention, mentionsOf } from './mentions.ts';
import { type Port, portNumberIn, type Reach, reach } from './reach.ts';

export interface Call {
  from: Member;
  mention: Mention;
  /** The Service that it names, whether or not that is here. */
  address: Address;
  service?: Member;
  /** Set where the Service does not have the port that is called. */
  lacksPort?: boolean;
  /** The workloads behind that port, each with what the network policies say. */
  backends: { to: Member; port: Port; reach: Reach }[];
}

const isHeadless = (service: Member) => stringAt(service.shown, ['spec', 'clusterIP']) === 'None';
const statesNamespace = ({ written }: Member) => stringAt(written, ['metadata', 'namespace']);

/** As the cluster's DNS would read the host. Nothing for one that is evidently outside. */
function serviceNamed(host: string, from: Member, index: ReferenceIndex): Address | undefined {
  const at = (name = '', namespace = from.namespace) => addressOf('', 'Service', namespace, name);
  const found = (address: Address) => index.withKey(keyOf(address)).at(-1);
  const labels = host.split('.');
  const end = labels.indexOf('svc', 2);
  if (labels.length === 1) return at(host);
  if (end > 0) {
    const address = at(labels[end - 2], labels[end - 1]);
    // Objects that state no namespace may well be applied to the one that is named.
    const beside = !found(address) && !statesNamespace(from) && found(at(address.name));
    return beside && !statesNamespace(beside) ? beside : address;
  }
  const [first, second, third] = labels;
  const ofPod = labels.length <= 3 && found(at(second, third));
  if (ofPod && isHeadless(ofPod)) return ofPod;
  return labels.length === 2 && index.alike(at(first, second)).length > 0
    ? at(first, second)
    : undefined;
}

const portsOf = (service: Member) => itemsAt(service.shown, ['spec', 'ports']).map(mapOf);

/** Where calls to a Service arrive in its pods. With no port, at any of its own. */
function arrivals(service: Member, called: number | undefined) {
  const listed = portsOf(service)
    .filter(({ port }) => called === undefined || port === called)
    .map(({ port, targetPort, protocol }) => ({
      target: (targetPort || port) as PartName,
      protocol: stringOf(protocol) || 'TCP',
    }));
  // A headless Service's name leads straight to the pods.
  if (!isHeadless(service) || called === undefined) return listed;
  return [{ target: called, protocol: listed[0]?.protocol ?? 'TCP' }];
}

function follow(from: Member, mention: Mention, index: ReferenceIndex): Call | [] {
  const address = serviceNamed(mention.host, from, index);
  if (!address) return [];
  const service = index.withKey(keyOf(address)).at(-1);
  const call = { from, mention, address, service, backends: [] };
  if (!service || stringAt(service.shown, ['spec', 'type']) === 'ExternalName') return call;
  const ports = arrivals(service, mention.port ?? mention.usualPort);
  if (ports.length === 0) return { ...call, lacksPort: portsOf(service).length > 0 };

  const selector = service.references.find(({ to }) => to === 'pods');
  const backends = (selector ? fewTargetsOf(service, selector, index) : []).flatMap((to) => {
    const tried = ports.flatMap(({ target, protocol }) => {
      const number = portNumberIn(to, target, protocol);
      if (number === undefined) return [];
      const port = { number, protocol };
      return { to, port, reach: reach(from, to, port, index) };
    });
    return tried.find((one) => one.reach.outcome !== 'blocked') ?? tried[0] ?? [];
  });
  return { ...call, backends };
}

/** Every address in a target's variables and arguments that may mean a Service. */
export const callsIn = memoByObject((index: ReferenceIndex): Call[] =>
  index.members
    .filter(({ pod }) => pod)
    .flatMap((from) => mentionsOf(from, index).flatMap((one) => follow(from, one, index))),
);
