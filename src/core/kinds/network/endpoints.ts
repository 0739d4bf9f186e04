import {
  dnsLabel,
  dnsSubdomain,
  type Format,
  labelValue,
  qualifiedName,
} from '../../base/formats.ts';
import { formatIP, parseIP } from '../../base/ip.ts';
import { isEmpty } from '../../base/json.ts';
import { nameOf, repeats } from '../../base/repeats.ts';
import { validateIP, warnAboutIP } from '../../rules/addresses.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import { PROTOCOLS } from '../../rules/ports.ts';
import type { Strategy } from '../../rules/strategy.ts';
import { inEach, inField } from '../../rules/within.ts';
import type * as Api from '../../schema/generated/types.ts';

/** Unspecified, loopback, link-local, and link-local multicast. */
const SPECIAL = /^(0\.0\.0\.0$|::1?$|127\.|169\.254\.|224\.0\.0\.|fe[89ab][\da-f]:|ff[\da-f]2:)/;

// Matches ValidateEndpointIP.
const validateEndpointIP: Rule<string> = (text, at) => {
  validateIP(text, at);
  const address = parseIP(text);
  if (address && SPECIAL.test(formatIP(address)))
    at.invalid(HERE, 'An endpoint cannot be a loopback, link-local or unspecified address.');
};

const validateAddress: Rule<Api.EndpointAddress> = (_address, at) => {
  at.field('ip', validateEndpointIP);
  at.format('hostname', dnsLabel);
  at.format('nodeName', dnsSubdomain);
};

const validatePort: Rule<Api.EndpointPort, boolean> = ({ name }, at, hasOthers) => {
  if (name || hasOthers) at.filled('name', 'With several ports, each needs a name.', dnsLabel);
  at.range('port', 1, 65535);
  at.oneOf('protocol', PROTOCOLS);
  at.format('appProtocol', qualifiedName);
};

const validateSubset: Rule<Api.EndpointSubset> = (
  { addresses, notReadyAddresses, ports = [] },
  at,
) => {
  if (!addresses?.length && !notReadyAddresses?.length)
    at.required(HERE, 'List addresses or notReadyAddresses.');
  at.each('addresses', validateAddress);
  at.each('notReadyAddresses', validateAddress);
  at.each('ports', validatePort, ports.length > 1);
};

const warnAboutAddress = inField('ip', warnAboutIP);

const isManagedBy = ({ labels }: Api.ObjectMeta, group: string) =>
  labels?.[`${group}.kubernetes.io/managed-by`] ?? '';

export const endpoints: Strategy<Api.Endpoints> = {
  apiVersion: 'v1',
  kind: 'Endpoints',
  nameFormat: dnsSubdomain,
  defaults({ subsets = [] }) {
    for (const port of subsets.flatMap(({ ports = [] }) => ports)) port.protocol ??= 'TCP';
  },
  validate: (_next, at) => at.each('subsets', validateSubset),
  warnings({ metadata }, at) {
    if (!at.gates.EndpointsWarning) return;
    at.warn('kind', 'Endpoints is deprecated. Use an EndpointSlice from discovery.k8s.io/v1.');
    if (isManagedBy(metadata, 'endpoints') === 'endpoint-controller') return;
    at.each('subsets', (_subset, inSubset) => {
      inSubset.each('addresses', warnAboutAddress);
      inSubset.each('notReadyAddresses', warnAboutAddress);
    });
  },
};

const domainName: Format = (text) => {
  const name = text.replace(/\.$/, '');
  const labels = name.split('.');
  const fault = dnsSubdomain(name) ?? labels.map(dnsLabel).find(Boolean);
  return fault ?? (labels.length < 2 ? 'Use a full name, such as db.example.com.' : undefined);
};

const validateSliceAddress: Rule<string, string | undefined> = (text, at, addressType) => {
  if (addressType === 'FQDN') {
    if (text) at.check(HERE, text, domainName);
    else at.required(HERE, 'Give a name, such as db.example.com.');
  } else if (addressType === 'IPv4' || addressType === 'IPv6') {
    const address = parseIP(text);
    // The server names the list, not the item, for an address of the other family.
    if (address && address.family !== addressType)
      at.as((field) => field.replace(/\[\d+\]$/, '')).invalid(
        HERE,
        `Use an ${addressType} address.`,
      );
    validateEndpointIP(text, at);
  }
};

function refuseMoreThan<T>(most: number, list: readonly T[], at: Cursor<T[]>): boolean {
  if (list.length > most) at.tooMany(HERE, `Give at most ${most}.`, { onKey: true });
  return list.length > most;
}

const validateHints: Rule<{ name?: string }[], Format> = (hints, at, format) => {
  if (refuseMoreThan(8, hints, at)) return;
  hints.forEach(({ name = '' }, index) => at.check([index, 'name'], name, format));
  for (const index of repeats(hints, nameOf))
    at.duplicate([index, 'name'], 'This is listed already. Remove it.');
};

const validateEndpoint: Rule<Api.Endpoint, string | undefined> = (
  { addresses = [] },
  at,
  addressType,
) => {
  at.filled('addresses', 'List at least one address.');
  if (addresses.length > 100) at.tooMany('addresses', 'Give at most 100.', { onKey: true });
  at.each('addresses', validateSliceAddress, addressType);
  at.format('nodeName', dnsSubdomain);
  at.format('hostname', dnsLabel);
  at.field('hints', (_hints, inHints) => {
    inHints.field('forZones', validateHints, labelValue);
    inHints.field('forNodes', validateHints, dnsSubdomain);
  });
};

const validateSlicePort: Rule<Api.DiscoveryV1EndpointPort> = ({ name }, at) => {
  if (name) at.format('name', dnsLabel);
  at.oneOf('protocol', PROTOCOLS);
  at.format('appProtocol', qualifiedName);
};

export const endpointSlice: Strategy<Api.EndpointSlice> = {
  apiVersion: 'discovery.k8s.io/v1',
  kind: 'EndpointSlice',
  nameFormat: dnsSubdomain,
  generationFollows: [['addressType'], ['endpoints'], ['ports'], ['metadata', 'labels']],
  defaults({ ports = [] }) {
    for (const port of ports) {
      port.name ??= '';
      port.protocol ??= 'TCP';
    }
  },
  prepare({ endpoints: all = [], metadata }, old, gates) {
    // The server counts the generation before it drops the topology.
    if (old && all.some(({ deprecatedTopology }) => !isEmpty(deprecatedTopology)))
      metadata.generation = Number(old.metadata.generation ?? 0) + 1;
    for (const endpoint of all) {
      endpoint.deprecatedTopology = undefined;
      if (endpoint.hints && !gates.PreferSameTrafficDistribution)
        endpoint.hints.forNodes = undefined;
    }
  },
  validate({ addressType, endpoints: all = [], ports }, at, old) {
    if (old) at.immutable('addressType', old.addressType);
    at.requireOneOf('addressType', ['FQDN', 'IPv4', 'IPv6']);
    if (all.length > 1000) at.tooMany('endpoints', 'Give at most 1000.', { onKey: true });
    else at.each('endpoints', validateEndpoint, addressType);
    at.each('ports', validateSlicePort);
    for (const index of repeats(ports, nameOf))
      at.duplicate(['ports', index, 'name'], 'Another port has this name. Choose a new one.');
  },
  warnings({ addressType, metadata }, at, old) {
    const isControlled = /^endpointslice(mirroring)?-controller\.k8s\.io$/.test(
      isManagedBy(metadata, 'endpointslice'),
    );
    if (addressType !== 'FQDN') {
      if (at.gates.AmbiguousAddressWarnings && !isControlled)
        at.each('endpoints', inEach('addresses', warnAboutIP));
    } else if (!old)
      at.as('spec.addressType').warn(
        'addressType',
        'Names as endpoints are deprecated. Use IPv4 or IPv6.',
      );
  },
};
