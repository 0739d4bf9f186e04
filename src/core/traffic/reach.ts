// What network policies say to a connection between two workloads.
import { memoByObject, remembered } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import { type Selector, selects } from '../base/selectors.ts';
import { NAMESPACE_NAME } from '../base/well-known.ts';
import { type Member, podLabels } from '../references/member.ts';
import type { ReferenceIndex } from '../references/reference-index.ts';
import { isSubject, type PartName } from '../references/reference.ts';
import type * as api from '../schema/generated/types.ts';
import { isControllerLabel } from '../schema/kinds.ts';

export interface Port {
  number: number;
  protocol: string;
}

export type Direction = 'egress' | 'ingress';

export interface PolicyRule {
  policy: Member;
  path: Path;
  peers: readonly api.NetworkPolicyPeer[];
  ports: readonly api.NetworkPolicyPort[];
}

/** What one end says: the caller's egress, or the callee's ingress. */
export interface End {
  /** `open` where no policy isolates the pods, and `unknown` where the files cannot tell. */
  outcome: 'open' | 'allowed' | 'blocked' | 'unknown';
  isolatedBy: readonly Member[];
  /** The rule that allows it, or may; for a blocked one, the rule that has the peer but not the port. */
  rule?: PolicyRule;
}

export type Reach = Record<Direction, End> & Pick<End, 'outcome'>;

/** Undefined where the files cannot tell. */
type Answer = boolean | undefined;

const anyOf = (answers: Answer[]) =>
  answers.includes(true) || (answers.includes(undefined) ? undefined : false);
const both = (a: Answer, b: Answer) => a !== false && b !== false && a && b;

const specOf = ({ stored }: Member) => (stored as api.NetworkPolicy | undefined)?.spec;

export const isolates = (policy: Member, direction: Direction) =>
  specOf(policy)?.policyTypes?.includes(direction === 'egress' ? 'Egress' : 'Ingress') === true;

export function rulesOf(policy: Member, direction: Direction): PolicyRule[] {
  return (specOf(policy)?.[direction] ?? []).map((rule, index) => ({
    policy,
    path: ['spec', direction, index],
    peers: ('to' in rule ? rule.to : 'from' in rule ? rule.from : undefined) ?? [],
    ports: rule.ports ?? [],
  }));
}

const keysIn = ({ matchLabels = {}, matchExpressions = [] }: Selector) => [
  ...Object.keys(matchLabels),
  ...matchExpressions.map(({ key }) => key),
];

/** A label that a controller adds differs from pod to pod. */
const selectsPods = (selector: Selector, workload: Member): Answer =>
  keysIn(selector).some(isControllerLabel) ? undefined : selects(selector, podLabels(workload));

const selecting = memoByObject((_index: ReferenceIndex) => new Map<Member, Member[]>());

export function policiesIsolating(workload: Member, direction: Direction, index: ReferenceIndex) {
  const policies = remembered(selecting(index), workload, () =>
    index
      .usesOf(workload, 'NetworkPolicy')
      .filter(({ reference }) => isSubject(reference))
      .map(({ user }) => user),
  );
  return policies.filter((policy) => isolates(policy, direction));
}

function inNamespaces(selector: Selector, { namespace }: Member, index: ReferenceIndex): Answer {
  const isHere = index.withKey(`/Namespace//${namespace}`).length > 0;
  if (!isHere && keysIn(selector).some((key) => key !== NAMESPACE_NAME)) return undefined;
  const query = { selector: {}, namespaces: [], namespaceSelector: selector };
  return index.matches(query, namespace, {});
}

function hasPeer({ peers, policy }: PolicyRule, other: Member, index: ReferenceIndex): Answer {
  const answers = peers.map(({ ipBlock, namespaceSelector, podSelector = {} }) => {
    // Whether a range of addresses takes in pods is up to the network plugin.
    if (ipBlock) return undefined;
    const isThere = namespaceSelector
      ? inNamespaces(namespaceSelector, other, index)
      : other.namespace === policy.namespace;
    return both(isThere, selectsPods(podSelector, other));
  });
  return peers.length === 0 || anyOf(answers);
}

/** A name means the container port that has it. */
export function portNumberIn(workload: Member, port: PartName, protocol: string) {
  if (typeof port === 'number') return port;
  const { containers = [], initContainers = [] } = workload.pod?.spec ?? {};
  return [...containers, ...initContainers]
    .flatMap(({ ports = [] }) => ports)
    .find((one) => one.name === port && (one.protocol ?? 'TCP') === protocol)?.containerPort;
}

/** `numberOf` gives what a port's name means at the other end. */
export function hasPort(
  { ports }: PolicyRule,
  wanted: Port,
  numberOf: (name: string) => number | undefined,
): boolean {
  const covers = ({ protocol = 'TCP', port, endPort }: api.NetworkPolicyPort) => {
    if (protocol !== wanted.protocol) return false;
    if (typeof port === 'string') return numberOf(port) === wanted.number;
    return port === undefined || (port <= wanted.number && wanted.number <= (endPort ?? port));
  };
  return ports.length === 0 || ports.some(covers);
}

/** The policies of network plugins, which may allow what Kubernetes' own do not. */
const OTHER_POLICIES = /.Network(Set)?Policy$/;

export const hasOtherPolicies = memoByObject(({ members }: ReferenceIndex) =>
  members.some(
    ({ kind, isBuiltIn }) => OTHER_POLICIES.test(kind) || (kind === 'NetworkPolicy' && !isBuiltIn),
  ),
);

export function reach(from: Member, to: Member, port: Port, index: ReferenceIndex): Reach {
  function endAt(direction: Direction, own: Member, other: Member): End {
    const isolatedBy = policiesIsolating(own, direction, index);
    if (isolatedBy.length === 0) return { outcome: 'open', isolatedBy };
    const rules = isolatedBy
      .flatMap((policy) => rulesOf(policy, direction))
      .map((rule) => ({
        rule,
        peer: hasPeer(rule, other, index),
        port: hasPort(rule, port, (name) => portNumberIn(to, name, port.protocol)),
      }));
    const allowing = rules.find((one) => one.peer && one.port);
    if (allowing) return { outcome: 'allowed', isolatedBy, rule: allowing.rule };
    const doubtful = rules.find((one) => one.peer === undefined && one.port);
    const isUndefined =
      from.pod?.spec.hostNetwork ||
      to.pod?.spec.hostNetwork ||
      hasOtherPolicies(index) ||
      !isolatedBy.some((policy) => selectsPods(specOf(policy)?.podSelector ?? {}, own));
    if (doubtful || isUndefined) return { outcome: 'unknown', isolatedBy, rule: doubtful?.rule };
    const near = rules.filter(({ peer }) => peer).map(({ rule }) => rule);
    return { outcome: 'blocked', isolatedBy, rule: near.find(({ peers }) => peers[0]) ?? near[0] };
  }
  const [egress, ingress] = [endAt('egress', from, to), endAt('ingress', to, from)];
  const outcome = (['blocked', 'unknown', 'allowed'] as const).find(
    (one) => one === egress.outcome || one === ingress.outcome,
  );
  return { egress, ingress, outcome: outcome ?? 'open' };
}
