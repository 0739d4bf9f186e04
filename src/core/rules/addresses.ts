import type { Details } from '../base/finding.ts';
import {
  type Address,
  bitsOf,
  type Cidr,
  formatCidr,
  formatIP,
  hasHostBits,
  parseCidr,
  parseIP,
} from '../base/ip.ts';
import { type Cursor, HERE, type Rule } from './cursor.ts';

/** The values of the stored object, which an update may keep whatever they are. */
export type KeptValues = ReadonlySet<string> | undefined | void;

const QUIRKS: Record<NonNullable<Address['quirk']>, string> = {
  leadingZeros: 'Programs read leading zeros in an address in different ways.',
  mapped: 'Programs read an IPv4 address in IPv6 form in different ways.',
};
const NOT_CANONICAL = 'This IPv6 address is not in its standard form.';

function rewrite(at: Cursor<string>, problem: string, to: string, safe = true): [string, Details] {
  return [`${problem} Write ${to}.`, { fixes: [at.fixTo(HERE, to, safe)] }];
}

function explainHostBits(cidr: Cidr, at: Cursor<string>): [string, Details] {
  const range = formatCidr(cidr);
  const single = `${formatIP(cidr.address)}/${bitsOf(cidr.address)}`;
  return [
    `This could mean a range or one address. Write ${range} for the range, or ${single} for the address.`,
    { fixes: [at.fixTo(HERE, range, false), at.fixTo(HERE, single, false)] },
  ];
}

/** Matches IsValidIPForLegacyField. */
export const validateIP: Rule<string, KeptValues> = (text, at, kept) => {
  if (kept?.has(text)) return;
  const address = parseIP(text);
  if (!address) {
    const hint = text.includes('/') ? ', without a prefix length' : '';
    at.invalid(HERE, `Use an IP address such as 10.9.8.7 or 2001:db8::7${hint}.`);
  } else if (address.quirk && at.gates.StrictIPCIDRValidation) {
    at.invalid(HERE, ...rewrite(at, QUIRKS[address.quirk], formatIP(address)));
  }
};

/** Matches IsValidCIDRForLegacyField. */
export const validateCidr: Rule<string, KeptValues> = (text, at, kept) => {
  if (kept?.has(text)) return;
  const cidr = parseCidr(text);
  if (!cidr) {
    const address = parseIP(text);
    const fixes = address && [at.fixTo(HERE, `${formatIP(address)}/${bitsOf(address)}`, true)];
    const message = 'Use an address and a prefix length, such as 10.9.8.0/24 or 2001:db8::/64.';
    at.invalid(HERE, message, { fixes });
  } else if (at.gates.StrictIPCIDRValidation) {
    if (hasHostBits(cidr)) at.invalid(HERE, ...explainHostBits(cidr, at));
    else if (cidr.quirk) at.invalid(HERE, ...rewrite(at, QUIRKS[cidr.quirk], formatCidr(cidr)));
  }
};

/** Some fields take any text, or spaces around a range. */
const warnAboutUnreadable: Rule<string> = (_text, at) => {
  if (at.gates.AmbiguousAddressWarnings) return;
  at.warn(HERE, 'This is not an address in its standard form. Correct it, without spaces.');
};

/** Matches GetWarningsForIP. */
export const warnAboutIP: Rule<string> = (text, at) => {
  const address = parseIP(text);
  // An older server reads these with a parser that takes a zone, as in fe80::1%eth0.
  if (!address && parseIP(text.replace(/%.+/, ''))?.family === 'IPv6') return;
  if (!address) return warnAboutUnreadable(text, at);
  if (address.family === 'IPv4' && !address.quirk) return;
  const standard = formatIP(address);
  if (text === standard) return;
  if (!at.gates.AmbiguousAddressWarnings && text === `::ffff:${standard}`) return;
  at.warn(HERE, ...rewrite(at, address.quirk ? QUIRKS[address.quirk] : NOT_CANONICAL, standard));
};

/** Matches GetWarningsForCIDR. */
export const warnAboutCidr: Rule<string> = (text, at) => {
  const cidr = parseCidr(text);
  if (!cidr) return warnAboutUnreadable(text, at);
  const { address, prefix, quirk } = cidr;
  const isAmbiguous = hasHostBits(cidr);
  if (at.gates.AmbiguousAddressWarnings) {
    if (isAmbiguous) at.warn(HERE, ...explainHostBits(cidr, at));
    if (isAmbiguous && !quirk) return;
  } else if (text === `::ffff:${formatIP(address)}/${prefix}`) {
    return;
  }
  if (quirk || text !== `${formatIP(address)}/${prefix}`) {
    const problem = quirk ? QUIRKS[quirk] : NOT_CANONICAL;
    at.warn(HERE, ...rewrite(at, problem, formatCidr(cidr), !isAmbiguous));
  }
};
