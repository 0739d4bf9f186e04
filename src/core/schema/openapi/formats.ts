import { parseCidr, parseIP } from '../../base/ip.ts';
import { own } from '../../base/json.ts';
import { byteLength } from '../../base/text.ts';
import { minorOf } from '../../base/versions.ts';
import { isDate, parseDuration } from '../../base/go/time.ts';
import { parseRequestUri } from '../../base/go/url.ts';

export interface StringFormat {
  /** Completes "This must be…". */
  description: string;
  test(text: string): boolean;
}

const matching = (syntax: RegExp) => (text: string) => syntax.test(text);

function uuid(version?: string): StringFormat {
  const third = version ? `${version}x{3}` : 'x{4}';
  const fourth = version && version !== '3' ? '[89ab]x{3}' : 'x{4}';
  const syntax = `^x{8}-?x{4}-?${third}-?${fourth}-?x{12}$`.replaceAll('x', '[0-9a-f]');
  const description = version ? `a UUID of version ${version}` : 'a UUID';
  return { description, test: matching(new RegExp(syntax, 'i')) };
}

const HOST_LABEL = /^(?!-)[-\d\p{S}\p{L}]+(?<!-)$/u;
const LONE_HOST = /^[\d\p{S}\p{L}]-?[\d\p{S}\p{L}]*$/u;

function isHostname(text: string): boolean {
  const labels = text.split('.');
  if (byteLength(text) > 255 || labels.some((label) => byteLength(label) > 63)) return false;
  const last = labels.pop() ?? '';
  if (labels.length === 0) return LONE_HOST.test(last);
  return /^\p{L}{2,}$/u.test(last) && labels.every((label) => HOST_LABEL.test(label));
}

const ATOM = /[\w!#$%&'*+\-/=?^`{|}~\P{ASCII}]+/u.source;
const DOTTED = `${ATOM}(?:\\.${ATOM})*`;
const ADDRESS = `(?:${DOTTED}|"(?:[^"\\\\]|\\\\.)+")@ *(?:${DOTTED}|\\[[\\d.:a-fA-F]+\\])`;
const MAILBOX = new RegExp(`^(?:${ADDRESS}|[^<>@,;:]*< *${ADDRESS}>)(?: *\\([^()]*\\))*$`, 'u');

const digitsOf = (text: string) =>
  Array.from(text, (character) => (character === 'X' ? 10 : Number(character)));
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

function isIsbn10(text: string): boolean {
  const bare = text.replace(/[\s-]/g, '');
  return /^\d{9}[\dX]$/.test(bare) && sum(digitsOf(bare).map((d, i) => d * (i + 1))) % 11 === 0;
}

function isIsbn13(text: string): boolean {
  const bare = text.replace(/[\s-]/g, '');
  return /^\d{13}$/.test(bare) && sum(digitsOf(bare).map((d, i) => (i % 2 ? 3 * d : d))) % 10 === 0;
}

const CARD_ISSUERS =
  /^(?:4\d{12}(?:\d{3})?|5[1-5]\d{14}|6(?:011|5\d\d)\d{12}|3[47]\d{13}|3(?:0[0-5]|[68]\d)\d{11}|(?:2131|1800|35\d{3})\d{11})$/;

function isCardNumber(text: string): boolean {
  const bare = text.replace(/\D/g, '');
  if (!CARD_ISSUERS.test(bare)) return false;
  const luhn = digitsOf(bare)
    .reverse()
    .map((digit, i) => (i % 2 ? 2 * digit - (digit > 4 ? 9 : 0) : digit));
  return sum(luhn) % 10 === 0;
}

function isMac(text: string): boolean {
  const isGrouped = /^\w\w([:-])\w\w(?:\1\w\w)+$|^\w{4}(?:\.\w{4})+$/.test(text);
  return isGrouped && /^(?:[\da-f]{12}|[\da-f]{16}|[\da-f]{40})$/i.test(text.replace(/[:.-]/g, ''));
}

function isRgbColor(text: string): boolean {
  const channels = /^rgb\((.*)\)$/s.exec(text)?.[1]?.split(',') ?? [];
  const isChannel = (part: string) => /^(?:0|[1-9]\d*)$/.test(part.trim()) && Number(part) < 256;
  return channels.length === 3 && channels.every(isChannel);
}

function isDateTime(text: string): boolean {
  const [day = '', time = ''] = text.toLowerCase().split('t');
  return (
    isDate(day) && /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:.\d+)?(?:z|[+-]\d\d:\d\d)$/.test(time)
  );
}

function isIPv6(text: string): boolean {
  const address = text.includes(':') ? parseIP(text) : undefined;
  return address !== undefined && address.quirk !== 'leadingZeros';
}

/** The formats that the server checks, by their names without hyphens. It ignores any other. */
const FORMATS: Readonly<Record<string, StringFormat>> = {
  bsonobjectid: { description: '24 hexadecimal digits', test: matching(/^[\da-f]{24}$/i) },
  byte: {
    description: 'base64 text',
    test: (text) => text.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(text),
  },
  cidr: { description: 'a range such as 10.0.0.0/8', test: (text) => Boolean(parseCidr(text)) },
  creditcard: { description: 'a card number', test: isCardNumber },
  date: { description: 'a date such as 2030-01-31', test: isDate },
  datetime: { description: 'a time such as 2030-01-31T12:00:00Z', test: isDateTime },
  duration: {
    description: 'a duration such as 90s or 1h30m',
    test: (text) => parseDuration(text) !== undefined,
  },
  email: { description: 'an email address', test: (text) => MAILBOX.test(text.trim()) },
  hexcolor: { description: 'a colour such as #1a2b3c', test: matching(/^#?(?:[\da-f]{3}){1,2}$/i) },
  hostname: { description: 'a host name such as example.com', test: isHostname },
  ipv4: {
    description: 'an IPv4 address such as 10.0.0.1',
    test: (text) => text.includes('.') && Boolean(parseIP(text)),
  },
  ipv6: { description: 'an IPv6 address such as 2001:db8::1', test: isIPv6 },
  isbn: { description: 'an ISBN', test: (text) => isIsbn10(text) || isIsbn13(text) },
  isbn10: { description: 'an ISBN of 10 digits', test: isIsbn10 },
  isbn13: { description: 'an ISBN of 13 digits', test: isIsbn13 },
  mac: { description: 'a MAC address such as 00:00:5e:00:53:01', test: isMac },
  password: { description: 'text', test: () => true },
  rgbcolor: { description: 'a colour such as rgb(26, 43, 60)', test: isRgbColor },
  ssn: { description: 'a number such as 123-45-6789', test: matching(/^\d{3}[- ]\d\d[- ]\d{4}$/) },
  uri: {
    description: 'a full URL, or a path that starts with a slash',
    test: (text) => Boolean(parseRequestUri(text)),
  },
  uuid: uuid(),
  uuid3: uuid('3'),
  uuid4: uuid('4'),
  uuid5: uuid('5'),
};

export function stringFormat(name: string | undefined): StringFormat | undefined {
  return name === undefined ? undefined : own(FORMATS, name.replaceAll('-', ''));
}

/** Kubernetes 1.34 ignores these. Later versions may not, and we have no server to ask. */
export const newerFormats = (version: string) =>
  minorOf(version) > 34 ? ['k8s-short-name', 'k8s-long-name'] : [];
