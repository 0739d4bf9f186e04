/** An address as the server's lenient parser reads it. */
export interface Address {
  /** An IPv4 address in IPv6 form, such as `::ffff:10.0.0.1`, counts as IPv4. */
  family: 'IPv4' | 'IPv6';
  value: bigint;
  /** A spelling that programs read in different ways, and that strict validation refuses. */
  quirk?: 'leadingZeros' | 'mapped';
}

export interface Cidr {
  /** As written, so it may have bits set beyond the prefix. */
  address: Address;
  /** The first address of the range. */
  network: Address;
  /** The prefix length as written. */
  prefix: number;
  /** How many of the last bits vary within the range. */
  freeBits: bigint;
  quirk: Address['quirk'];
}

const IPV4 = /^\d+\.\d+\.\d+\.\d+$/;
const PADDED_DECIMAL = /(?:^|\.)0\d/;
const HEX_GROUP = /^0*[0-9a-f]{1,4}$/i;
const IPV6_GROUPS = 8;
const MAPPED_PREFIX = 0xffffn;

function parseIPv4(text: string): Address | undefined {
  if (!IPV4.test(text)) return undefined;
  let value = 0;
  for (const part of text.split('.')) {
    if (Number(part) > 255) return undefined;
    value = value * 256 + Number(part);
  }
  const quirk = PADDED_DECIMAL.test(text) ? 'leadingZeros' : undefined;
  return { family: 'IPv4', value: BigInt(value), quirk };
}

function fromIPv6(value: bigint, quirk?: Address['quirk']): Address {
  if (value >> 32n !== MAPPED_PREFIX) return { family: 'IPv6', value, quirk };
  return { family: 'IPv4', value: BigInt.asUintN(32, value), quirk: quirk ?? 'mapped' };
}

function parseIPv6(text: string): Address | undefined {
  const lastGroup = text.lastIndexOf(':') + 1;
  const dotted = parseIPv4(text.slice(lastGroup));
  const halves = (dotted ? `${text.slice(0, lastGroup)}0:0` : text).split('::');
  const [head = [], tail = []] = halves.map((half) => (half ? half.split(':') : []));
  const elided = IPV6_GROUPS - head.length - tail.length;
  if (halves.length > 2 || (halves.length === 2 ? elided < 1 : elided !== 0)) return undefined;

  const groups = [...head, ...Array.from({ length: elided }, () => '0'), ...tail];
  if (!groups.every((group) => HEX_GROUP.test(group))) return undefined;
  const value = groups.reduce((sum, group) => (sum << 16n) | BigInt(`0x${group}`), 0n);
  const isPadded = groups.some((group) => group.length > 4);
  return fromIPv6(value | (dotted?.value ?? 0n), isPadded ? 'leadingZeros' : dotted?.quirk);
}

/** Matches ParseIPSloppy. */
export function parseIP(text: string): Address | undefined {
  return text.includes(':') ? parseIPv6(text) : parseIPv4(text);
}

/** Matches ParseCIDRSloppy. */
export function parseCidr(text: string): Cidr | undefined {
  const [, written = '', length = ''] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const address = parseIP(written);
  const [prefix, size] = [Number(length), written.includes(':') ? 128 : 32];
  if (!address || prefix > size) return undefined;

  const freeBits = BigInt(size - prefix);
  const isMapped = size === 128 && address.family === 'IPv4';
  const full = isMapped ? (MAPPED_PREFIX << 32n) | address.value : address.value;
  const first = (full >> freeBits) << freeBits;
  const network: Address = size === 128 ? fromIPv6(first) : { family: 'IPv4', value: first };
  const quirk = PADDED_DECIMAL.test(length) ? 'leadingZeros' : address.quirk;
  return { address, network, prefix, freeBits, quirk };
}

/** The standard spelling; for IPv6, that of RFC 5952. */
export function formatIP({ family, value }: Address): string {
  if (family === 'IPv4') return [24n, 16n, 8n, 0n].map((by) => (value >> by) & 255n).join('.');
  const groups = Array.from({ length: IPV6_GROUPS }, (_, index) =>
    BigInt.asUintN(16, value >> BigInt(112 - 16 * index)).toString(16),
  );
  const text = `:${groups.join(':')}:`;
  const [longestZeros] = (text.match(/:(?:0:){2,}/g) ?? []).toSorted((a, b) => b.length - a.length);
  const shortened = longestZeros ? text.replace(longestZeros, '::') : text;
  return shortened.replace(/^:(?!:)|(?<!:):$/g, '');
}

export const bitsOf = ({ family }: Address) => (family === 'IPv4' ? 32 : 128);

/** The standard spelling of the whole range. */
export function formatCidr({ network, freeBits }: Cidr): string {
  return `${formatIP(network)}/${bitsOf(network) - Number(freeBits)}`;
}

export function contains({ network, freeBits }: Cidr, address: Address): boolean {
  return address.family === network.family && (address.value ^ network.value) >> freeBits === 0n;
}

export function hasHostBits({ address, network }: Cidr): boolean {
  return address.family !== network.family || address.value !== network.value;
}
