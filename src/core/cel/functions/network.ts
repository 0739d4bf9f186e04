import { append } from '../../base/collections.ts';
import { type Address, bitsOf, type Cidr, contains, formatIP } from '../../base/ip.ts';
import { parseCidr, parseIP } from '../../base/ip.ts';
import { parseRequestUri, type UrlParts } from '../../base/go/url.ts';
import { type Overload, overload } from '../overload.ts';
import { Box, type CelMap } from '../value.ts';
import { refuse } from './conversions.ts';

/** CEL refuses leading zeros, and IPv4 addresses in IPv6 form. */
const strict = <T extends Address | Cidr>(parsed: T | undefined) =>
  parsed?.quirk ? undefined : parsed;

const ip = (text: string) => strict(parseIP(text)) ?? refuse(text, 'an IP address');
const cidr = (text: string) => strict(parseCidr(text)) ?? refuse(text, 'a range of addresses');

const isIn = (address: Address, ...ranges: string[]) =>
  ranges.some((range) => contains(cidr(range), address));

const isUnspecified = ({ value }: Address) => value === 0n;
const isLoopback = (address: Address) => isIn(address, '127.0.0.0/8', '::1/128');
const isLinkLocalUnicast = (address: Address) => isIn(address, '169.254.0.0/16', 'fe80::/10');

const isLinkLocalMulticast = (address: Address) =>
  isIn(address, '224.0.0.0/24') || ((address.value >> 112n) & 0xff0fn) === 0xff02n;

const isGlobalUnicast = (address: Address) =>
  !isUnspecified(address) &&
  !isLoopback(address) &&
  !isLinkLocalUnicast(address) &&
  !isIn(address, '224.0.0.0/4', 'ff00::/8', '255.255.255.255/32');

const containsRange = (outer: Cidr, inner: Cidr) =>
  outer.prefix <= inner.prefix && contains(outer, inner.network);

function url(text: string): Box<'url'> {
  const parts = parseRequestUri(text) && parseRequestUri(text.split('#', 1)[0] ?? '');
  return new Box('url', { ...(parts ?? refuse(text, 'a URL')), text });
}

const portOf = ({ host }: UrlParts) => /:(\d*)$/.exec(host)?.[1] ?? '';
const hostnameOf = ({ host }: UrlParts) => host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/, '$1');

/** Go keeps the author's escapes, unless something is left that needs one. */
function escapedPath({ path }: UrlParts): string {
  if (/^[\w\-.~!$&'()*+,;=:@[\]%/]*$/.test(path)) return path;
  const escape = (character: string) =>
    /[!'()*]/.test(character)
      ? `%${character.charCodeAt(0).toString(16).toUpperCase()}`
      : encodeURIComponent(character);
  return formDecode(path.replace(/[+&]/g, escape)).replace(/[^\w\-.~$&+,/:;=@]/gu, escape);
}

const formDecode = (text: string) => new URLSearchParams(`v=${text}`).get('v') ?? '';

function queryOf({ query }: UrlParts): CelMap {
  const readable = query.split('&').filter((pair) => !/;|%(?![\da-f]{2})/i.test(pair));
  const values = new Map<string, string[]>();
  for (const [key, value] of new URLSearchParams(`&${readable.join('&')}`)) {
    append(values, key, value);
  }
  return values;
}

export const NETWORK: Overload[] = [
  overload('isIP', ['string'], (text) => Boolean(strict(parseIP(text)))),
  overload('ip', ['string'], (text) => new Box('ip', ip(text))),
  overload('ip.isCanonical', ['string'], (text) => formatIP(ip(text)) === text),
  overload('string', ['ip'], formatIP),
  overload('.family', ['ip'], (address) => (bitsOf(address) === 32 ? 4n : 6n)),
  overload('.isUnspecified', ['ip'], isUnspecified),
  overload('.isLoopback', ['ip'], isLoopback),
  overload('.isLinkLocalMulticast', ['ip'], isLinkLocalMulticast),
  overload('.isLinkLocalUnicast', ['ip'], isLinkLocalUnicast),
  overload('.isGlobalUnicast', ['ip'], isGlobalUnicast),

  overload('isCIDR', ['string'], (text) => Boolean(strict(parseCidr(text)))),
  overload('cidr', ['string'], (text) => new Box('cidr', cidr(text))),
  overload('string', ['cidr'], ({ address, prefix }) => `${formatIP(address)}/${prefix}`),
  overload('.containsIP', ['cidr', 'ip'], contains),
  overload('.containsIP', ['cidr', 'string'], (range, text) => contains(range, ip(text))),
  overload('.containsCIDR', ['cidr', 'cidr'], containsRange),
  overload('.containsCIDR', ['cidr', 'string'], (range, text) => containsRange(range, cidr(text))),
  overload('.ip', ['cidr'], ({ address }) => new Box('ip', address)),
  overload('.masked', ['cidr'], (range) => new Box('cidr', { ...range, address: range.network })),
  overload('.prefixLength', ['cidr'], ({ prefix }) => BigInt(prefix)),

  overload('isURL', ['string'], (text) => Boolean(parseRequestUri(text))),
  overload('url', ['string'], url),
  overload('.getScheme', ['url'], ({ scheme }) => scheme),
  overload('.getHost', ['url'], ({ host }) => host),
  overload('.getHostname', ['url'], hostnameOf),
  overload('.getPort', ['url'], portOf),
  overload('.getEscapedPath', ['url'], escapedPath),
  overload('.getQuery', ['url'], queryOf),
];
