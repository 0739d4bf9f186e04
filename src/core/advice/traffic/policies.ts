// Network policies that stop what the workloads evidently need.
import type { Finding, Fix } from '../../base/finding.ts';
import type { JsonObject } from '../../base/json.ts';
import { NAMESPACE_NAME } from '../../base/well-known.ts';
import { someOf } from '../../base/wording.ts';
import { type Member, titleOf } from '../../references/member.ts';
import type { ReferenceIndex } from '../../references/reference-index.ts';
import { isSubject } from '../../references/reference.ts';
import type { Call } from '../../traffic/calls.ts';
import { explainReach } from '../../traffic/explain.ts';
import {
  hasOtherPolicies,
  hasPort,
  isolates,
  policiesIsolating,
  type PolicyRule,
  type Port,
  rulesOf,
} from '../../traffic/reach.ts';
import { advice } from '../rule.ts';

const BLOCKED = 'BlockedByPolicy';

export type Note = [Member, Finding];

function portFixes({ path, ports }: PolicyRule, { number, protocol }: Port): Fix[] {
  const entry = { port: number, protocol };
  const adding: Fix = {
    title: `Add port ${number}`,
    safe: false,
    intents: [{ op: 'insert', path: [...path, 'ports', ports.length], value: entry }],
  };
  const [only, second] = ports;
  if (second || only?.endPort || only?.protocol !== protocol) return [adding];
  const intents = [{ op: 'set', path: [...path, 'ports', 0, 'port'], value: number } as const];
  return [{ title: `Change to ${number}`, safe: false, intents }, adding];
}

/** On the rule that has the peer but not the port, if there is one, and else on the address. */
export function blockedCall({ from, mention, backends }: Call): Note | undefined {
  const [first] = backends;
  // A workload's own address, or one in a shared ConfigMap, need not be one that it calls.
  if (!first || backends.some(({ to, reach }) => reach.outcome !== 'blocked' || to === from))
    return undefined;
  const { to, port, reach } = first;
  const why = explainReach(from, first);
  const side = reach.ingress.outcome === 'blocked' ? 'ingress' : 'egress';
  const { rule, isolatedBy } = reach[side];
  // Behind a bare default deny, the workload's own policy is merely absent, and may be in the cluster.
  const hasOwnRules = isolatedBy.some((policy) => rulesOf(policy, side).length > 0);
  const hint = mention.writtenIn !== from || !hasOwnRules || undefined;
  if (!rule || rule.ports.some((one) => one.port === 53)) {
    const message = `${titleOf(from)} cannot reach ${titleOf(to)}. ${why}`;
    return [mention.writtenIn, advice(BLOCKED, mention.path, message, { hint })];
  }
  const path = [...rule.path, 'ports', ...(rule.ports[1] ? [] : [0, 'port'])];
  const message = `${titleOf(to)} is called on port ${port.number}, which this rule does not allow.`;
  const details = { fixes: portFixes(rule, port), onKey: rule.ports.length > 1, hint };
  return [rule.policy, advice(BLOCKED, path, message, details)];
}

/** OpenShift's servers listen on the second. */
const DNS_PORTS = [53, 5353];

const DNS_RULE: JsonObject = {
  to: [{ namespaceSelector: { matchLabels: { [NAMESPACE_NAME]: 'kube-system' } } }],
  ports: ['UDP', 'TCP'].map((protocol) => ({ port: 53, protocol })),
};

/** Where the DNS servers run differs between clusters, so any peer that could be one counts. */
function mayReachDns(rule: PolicyRule): boolean {
  const { peers, ports, policy } = rule;
  const numberOf = (name: string) => (name.includes('dns') ? 53 : undefined);
  if (!DNS_PORTS.some((number) => hasPort(rule, { number, protocol: 'UDP' }, numberOf)))
    return false;
  if (peers.length === 0 || ports.length > 0 || policy.namespace === 'kube-system') return true;
  return peers.some(({ ipBlock, namespaceSelector, podSelector }) => {
    const selectors = JSON.stringify([namespaceSelector, podSelector]);
    const isNarrow = /matchLabels":\{"|"In"/.test(selectors) && !/kube-system|dns/.test(selectors);
    return ipBlock ?? (namespaceSelector && !isNarrow);
  });
}

const allowsDns = (policy: Member) =>
  isolates(policy, 'egress') && rulesOf(policy, 'egress').some(mayReachDns);

/** One with no egress rule at all means to cut its pods off. */
export function forgottenDns(policy: Member, index: ReferenceIndex): Note | undefined {
  const rules = isolates(policy, 'egress') ? rulesOf(policy, 'egress') : [];
  if (rules.length === 0 || allowsDns(policy) || hasOtherPolicies(index)) return undefined;
  const subject = policy.references.find(isSubject);
  const workloads = subject ? index.targetsOf(policy, subject, 20) : [];
  const cutOff = workloads.filter(
    (one) => !one.pod?.spec.hostNetwork && !policiesIsolating(one, 'egress', index).some(allowsDns),
  );
  if (workloads[0] ? !cutOff[0] : index.alike(policy).some(allowsDns)) return undefined;
  const whose = cutOff[0] ? `the pods of ${someOf(cutOff.map(titleOf))}` : 'these pods';
  const message = `No egress rule here allows DNS, so ${whose} cannot look up any name. Allow UDP port 53.`;
  const intents = [
    { op: 'insert', path: ['spec', 'egress', rules.length], value: DNS_RULE } as const,
  ];
  const fixes = [{ title: 'Allow DNS', safe: false, intents }];
  return [policy, advice('EgressWithoutDns', ['spec', 'egress'], message, { fixes, onKey: true })];
}
