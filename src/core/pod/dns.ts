import { dnsLabel, dnsSubdomain, type Format, nameFormat } from '../base/formats.ts';
import { repeats } from '../base/repeats.ts';
import { byteLength } from '../base/text.ts';
import { validateIP, warnAboutIP } from '../rules/addresses.ts';
import { HERE, type Rule } from '../rules/cursor.ts';
import { inEach, inField } from '../rules/within.ts';
import type * as api from '../schema/generated/types.ts';
import type { PodContext } from './context.ts';
import { hasFormat } from './formats.ts';

const POLICIES = ['ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'];
const MAX_NAMESERVERS = 3;
const MAX_SEARCHES = 32;
const MAX_SEARCH_BYTES = 2048;
const MAX_HOSTNAME_BYTES = 64;

const domainWithUnderscores = nameFormat({
  subject: 'A search domain',
  syntax: /^_?[a-z0-9](?:[-_a-z0-9]*[a-z0-9])?(?:\._?[a-z0-9](?:[-_a-z0-9]*[a-z0-9])?)*$/,
  maxLength: 253,
  stray: /[^-_.a-z0-9]/u,
  alphabet: 'lower-case letters, digits, hyphens, underscores and dots',
  arrangement:
    'have a letter or digit at both ends of each part, apart from one leading underscore',
});

const withoutFinalDot = (domain: string) => (domain.endsWith('.') ? domain.slice(0, -1) : domain);
const classicSearch: Format = (domain) => dnsSubdomain(withoutFinalDot(domain));
const relaxedSearch: Format = (domain) =>
  domain === '.' ? undefined : domainWithUnderscores(withoutFinalDot(domain));

const validateOption: Rule<api.PodDNSConfigOption> = ({ name }, at) => {
  if (!name) at.required(HERE, 'Give this option a name, such as ndots.');
};

// Matches validatePodDNSConfig.
const validateConfig: Rule<api.PodDNSConfig, PodContext> = (config, at, { spec, allow }) => {
  const { nameservers = [], searches = [] } = config;
  if (spec.dnsPolicy === 'None' && nameservers.length === 0) {
    return at.required('nameservers', 'With dnsPolicy: None, list at least one name server.');
  }
  if (nameservers.length > MAX_NAMESERVERS) {
    at.invalid('nameservers', `List at most ${MAX_NAMESERVERS} name servers.`, { onKey: true });
  }
  at.each('nameservers', validateIP);
  if (searches.length > MAX_SEARCHES || byteLength(searches.join(' ')) > MAX_SEARCH_BYTES) {
    const message = `List at most ${MAX_SEARCHES} domains, of at most ${MAX_SEARCH_BYTES} characters together.`;
    at.invalid('searches', message, { onKey: true });
  }
  const isRelaxed = at.gates.RelaxedDNSSearchValidation || allow.dnsSearches;
  at.each('searches', hasFormat, isRelaxed ? relaxedSearch : classicSearch);
  at.each('options', validateOption);
};

const validateHostAlias: Rule<api.HostAlias> = (_alias, at) => {
  at.field('ip', validateIP);
  at.each('hostnames', hasFormat, dnsSubdomain);
};

// Matches validatePodHostName.
const validateHostnameOverride: Rule<string, api.PodSpec> = (name, at, spec) => {
  const rival = spec.hostNetwork ? 'hostNetwork' : spec.setHostnameAsFQDN && 'setHostnameAsFQDN';
  if (rival) at.forbidden(HERE, `Keep either hostnameOverride or ${rival}, not both.`);
  if (byteLength(name) > MAX_HOSTNAME_BYTES) {
    at.tooLong(HERE, `Use at most ${MAX_HOSTNAME_BYTES} characters.`);
  }
  at.check(HERE, name, dnsSubdomain);
};

export const validateDns: Rule<api.PodSpec, PodContext> = (spec, at, context) => {
  at.oneOf('dnsPolicy', POLICIES);
  if (spec.dnsPolicy === 'None' && !spec.dnsConfig) {
    at.as('dnsConfig').required(
      'dnsPolicy',
      'With dnsPolicy: None, add a dnsConfig with name servers.',
    );
  }
  at.field('dnsConfig', validateConfig, context);
  at.each('hostAliases', validateHostAlias);
  at.field('hostnameOverride', validateHostnameOverride, spec);
};

export const validateHostname: Rule<api.PodSpec> = (_spec, at) => {
  at.format('hostname', dnsLabel);
  at.format('subdomain', dnsLabel);
};

const warnAboutNameservers = inEach('nameservers', warnAboutIP);
const warnAboutAlias = inField('ip', warnAboutIP);
const addressOf = (alias: api.HostAlias) => alias.ip;

export const warnAboutDns: Rule<api.PodSpec> = ({ hostAliases }, at) => {
  for (const index of repeats(hostAliases, addressOf)) {
    at.warn(
      ['hostAliases', index, 'ip'],
      'This address is already listed. Put its host names in one item.',
    );
  }
  if (!at.gates.AmbiguousAddressWarnings) return;
  at.field('dnsConfig', warnAboutNameservers);
  at.each('hostAliases', warnAboutAlias);
};
