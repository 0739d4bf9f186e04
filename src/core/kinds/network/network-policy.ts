import { dnsSubdomain } from '../../base/formats.ts';
import { type Cidr, contains, formatCidr, parseCidr } from '../../base/ip.ts';
import { type KeptValues, validateCidr, warnAboutCidr } from '../../rules/addresses.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import { leniencyFor, type SelectorLeniency, validateLabelSelector } from '../../rules/labels.ts';
import { PROTOCOLS, validatePortNumberOrName } from '../../rules/ports.ts';
import type { Strategy } from '../../rules/strategy.ts';
import { inField } from '../../rules/within.ts';
import type {
  IPBlock,
  NetworkPolicy,
  NetworkPolicyEgressRule,
  NetworkPolicyIngressRule,
  NetworkPolicyPeer,
  NetworkPolicyPort,
  NetworkPolicySpec,
} from '../../schema/generated/types.ts';

type TrafficRule = NetworkPolicyIngressRule & NetworkPolicyEgressRule;

interface Leniency extends SelectorLeniency {
  keptRanges?: KeptValues;
}

const POLICY_TYPES = ['Ingress', 'Egress'];
const STRICT: Leniency = {};

const rulesOf = ({ ingress = [], egress = [] }: NetworkPolicySpec): TrafficRule[] => [
  ...ingress,
  ...egress,
];

function leniencyFrom(old: NetworkPolicySpec): Leniency {
  const peers = rulesOf(old).flatMap(({ from, to }) => from ?? to ?? []);
  const ranges = peers.flatMap(({ ipBlock }) =>
    ipBlock ? [ipBlock.cidr, ...(ipBlock.except ?? [])] : [],
  );
  return { ...leniencyFor(old.podSelector), keptRanges: new Set(ranges) };
}

const validatePort: Rule<NetworkPolicyPort> = ({ port, endPort }, at) => {
  at.oneOf('protocol', PROTOCOLS);
  at.field('port', validatePortNumberOrName);
  if (endPort === undefined) return;
  if (typeof port !== 'number') {
    at.invalid('endPort', 'A range needs a number in port to start from. Set one, or remove this.');
  } else if (endPort < port) {
    at.invalid('endPort', `The range cannot end before it starts. Use ${port} or more.`);
  } else {
    at.range('endPort', 1, 65_535);
  }
};

const validateException: Rule<string, Cidr> = (text, at, block) => {
  const except = parseCidr(text);
  if (except && (!contains(block, except.network) || except.prefix <= block.prefix)) {
    at.invalid(HERE, `An exception must be a smaller range inside ${formatCidr(block)}.`);
  }
};

const validateIPBlock: Rule<IPBlock, KeptValues> = ({ cidr }, at, kept) => {
  if (!cidr) return at.required('cidr', 'Give a range, such as 10.9.8.0/24.');
  at.field('cidr', validateCidr, kept);
  const block = parseCidr(cidr);
  if (!block) return;
  at.each('except', validateCidr, kept);
  at.each('except', validateException, block);
};

const validatePeer: Rule<NetworkPolicyPeer, Leniency> = (peer, at, leniency) => {
  at.field('podSelector', validateLabelSelector, leniency);
  at.field('namespaceSelector', validateLabelSelector, leniency);
  at.field('ipBlock', validateIPBlock, leniency.keptRanges);
  const hasSelector = peer.podSelector ?? peer.namespaceSelector;
  if (!hasSelector && !peer.ipBlock) {
    at.required(HERE, 'Give a podSelector, namespaceSelector or ipBlock. An empty selector is {}.');
  } else if (hasSelector && peer.ipBlock) {
    const message = 'An ipBlock cannot share an item with a selector. Give it an item of its own.';
    at.as('').forbidden('ipBlock', message, { onKey: true });
  }
};

const validateTrafficRule: Rule<TrafficRule, Leniency> = (_rule, at, leniency) => {
  at.each('ports', validatePort);
  at.each('from', validatePeer, leniency);
  at.each('to', validatePeer, leniency);
};

const validatePolicyTypes: Rule<string[]> = (types, at) => {
  if (types.length > POLICY_TYPES.length) at.invalid(HERE, 'List Ingress, Egress or both, once.');
  else types.forEach((_, index) => at.oneOf(index, POLICY_TYPES));
};

const validateSpec: Rule<NetworkPolicySpec, Leniency> = (_spec, at, leniency) => {
  at.field('podSelector', validateLabelSelector, leniency);
  at.each('ingress', validateTrafficRule, leniency);
  at.each('egress', validateTrafficRule, leniency);
  at.field('policyTypes', validatePolicyTypes);
};

const warnAboutIPBlock: Rule<IPBlock> = (_block, at) => {
  at.field('cidr', warnAboutCidr);
  at.each('except', warnAboutCidr);
};

const warnAboutPeer = inField('ipBlock', warnAboutIPBlock);

const warnAboutTrafficRule: Rule<TrafficRule> = (_rule, at) => {
  at.each('from', warnAboutPeer);
  at.each('to', warnAboutPeer);
};

const warnAboutSpec: Rule<NetworkPolicySpec> = (_spec, at) => {
  at.each('ingress', warnAboutTrafficRule);
  at.each('egress', warnAboutTrafficRule);
};

/** The server compares specs so exactly that an empty list differs from the absent one it stored. */
function hasEmptyCollection(value: unknown, key?: string): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const entries = Object.entries(value);
  if (entries.length === 0) return Array.isArray(value) || key === 'matchLabels';
  return entries.some(([name, child]) => hasEmptyCollection(child, name));
}

export const networkPolicy: Strategy<NetworkPolicy> = {
  apiVersion: 'networking.k8s.io/v1',
  kind: 'NetworkPolicy',
  nameFormat: dnsSubdomain,
  generationFollows: [['spec']],
  defaults({ spec }) {
    for (const { ports = [] } of rulesOf(spec)) for (const port of ports) port.protocol ??= 'TCP';
    if (spec.policyTypes?.length) return;
    spec.policyTypes = spec.egress?.length ? ['Ingress', 'Egress'] : ['Ingress'];
  },
  prepare({ metadata, spec }, old) {
    if (old && hasEmptyCollection(spec)) metadata.generation = Number(metadata.generation ?? 0) + 1;
  },
  validate: (_next, at, old) =>
    at.field('spec', validateSpec, old ? leniencyFrom(old.spec) : STRICT),
  warnings(_next, at) {
    if (at.gates.AmbiguousAddressWarnings) at.field('spec', warnAboutSpec);
  },
};
