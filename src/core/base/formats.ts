import { memoByText } from './memo.ts';
import { byteLength } from './text.ts';
import { quoted } from './wording.ts';

/** Says what is wrong with a string and what to do, or nothing if it is fine. */
export type Format = (value: string) => string | undefined;

interface NameRules {
  /** The subject of the message: "This name". */
  subject: string;
  syntax: RegExp;
  maxLength: number;
  /** Finds a character that may appear nowhere. */
  stray: RegExp;
  /** The allowed characters, in words. */
  alphabet: string;
  /** What else `syntax` asks, in words. */
  arrangement: string;
}

/** A format for names made of a few kinds of character, which names the first thing wrong. */
export function nameFormat(rules: NameRules): Format {
  const { subject, syntax, maxLength, stray, alphabet, arrangement } = rules;
  return (value) => {
    if (value.length <= maxLength && syntax.test(value)) return undefined;
    if (value === '') return `${subject} cannot be empty. Use ${alphabet}.`;
    const character = stray.exec(value)?.[0];
    if (character) {
      return `${subject} cannot contain ${character === ' ' ? 'a space' : quoted(character)}. Use only ${alphabet}.`;
    }
    if (value.length <= maxLength) return `${subject} must ${arrangement}.`;
    return `${subject} has ${byteLength(value)} characters. Shorten it to at most ${maxLength}.`;
  };
}

const DNS_LABEL: NameRules = {
  subject: 'This name',
  syntax: /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/,
  maxLength: 63,
  stray: /[^-a-z0-9]/u,
  alphabet: 'lower-case letters, digits and hyphens',
  arrangement: 'start and end with a letter or digit',
};

const DNS_SUBDOMAIN: NameRules = {
  subject: 'This name',
  syntax: /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?(?:\.[a-z0-9](?:[-a-z0-9]*[a-z0-9])?)*$/,
  maxLength: 253,
  stray: /[^-.a-z0-9]/u,
  alphabet: 'lower-case letters, digits, hyphens and dots',
  arrangement: 'have a letter or digit at both ends and on both sides of each dot',
};

const LABEL_PART: NameRules = {
  subject: 'This key',
  syntax: /^[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?$/,
  maxLength: 63,
  stray: /[^-\w.]/u,
  alphabet: 'letters, digits, hyphens, underscores and dots',
  arrangement: 'start and end with a letter or digit',
};

/** Matches IsDNS1123Label. */
export const dnsLabel = nameFormat(DNS_LABEL);

/** Matches IsDNS1035Label. */
export const dnsLabelStartingWithLetter = nameFormat({
  ...DNS_LABEL,
  syntax: /^[a-z](?:[-a-z0-9]*[a-z0-9])?$/,
  arrangement: 'start with a letter and end with a letter or digit',
});

/** Matches IsDNS1123Subdomain. */
export const dnsSubdomain = nameFormat(DNS_SUBDOMAIN);

const keyPrefix = nameFormat({ ...DNS_SUBDOMAIN, subject: 'The part before the slash' });
const plainKey = nameFormat(LABEL_PART);
const keyAfterPrefix = nameFormat({ ...LABEL_PART, subject: 'The part after the slash' });

// A workspace repeats a few keys on every object.
const keyFault = memoByText((value) => {
  const slash = value.indexOf('/');
  if (slash < 0) return plainKey(value) ?? '';
  if (value.includes('/', slash + 1)) return 'Use at most one slash, as in example.com/name.';
  return keyPrefix(value.slice(0, slash)) ?? keyAfterPrefix(value.slice(slash + 1)) ?? '';
});

/** A label key, such as `app` or `example.com/app`. Matches IsQualifiedName. */
export const qualifiedName: Format = (value) => keyFault(value) || undefined;

const filledLabelValue = nameFormat({ ...LABEL_PART, subject: 'A label value' });

/** Matches IsValidLabelValue. */
export const labelValue: Format = (value) => (value === '' ? undefined : filledLabelValue(value));

/** Matches IsValidPortName. */
export const portName = nameFormat({
  ...DNS_LABEL,
  subject: 'A port name',
  syntax: /^(?=.*[a-z])[a-z0-9]+(?:-[a-z0-9]+)*$/,
  maxLength: 15,
  arrangement: 'contain a letter, and have hyphens only singly between letters or digits',
});

/** A key of a ConfigMap or Secret. Matches IsConfigMapKey. */
export const dataKey = nameFormat({
  ...LABEL_PART,
  syntax: /^(?!\.$|\.\.)[-\w.]+$/,
  maxLength: 253,
  arrangement: 'not be a single dot or start with two dots',
});

/** What any object's name must be, as it becomes part of a URL. Matches IsValidPathSegmentName. */
export const pathSegment = nameFormat({
  subject: 'This name',
  syntax: /^(?!\.\.?$)[^/%]*$/,
  maxLength: Infinity,
  stray: /[/%]/,
  alphabet: 'characters other than slashes and percent signs',
  arrangement: 'be more than one or two dots',
});

/** The same, except that a `generateName` must pass as a whole name. Matches ValidateRBACName. */
export const roleName: Format = (value) => pathSegment(value);

const MAX_REPAIRED_LENGTH = 300;

/** The nearest name that has the format: in lower case, with hyphens for stray characters, or shorter. */
export function repaired(value: string, format: Format): string | undefined {
  if (value.length > MAX_REPAIRED_LENGTH) return undefined;
  const lowered = value.trim().toLowerCase();
  const hyphenated = lowered.replace(/[^a-z0-9]+/g, '-').replace(/^-|-$/g, '');
  const candidates = [value.trim(), lowered, lowered.replace(/[ _]+/g, '-'), hyphenated];
  const close = candidates.find((candidate) => candidate && !format(candidate));
  if (close) return close;
  for (let length = hyphenated.length - 1; length > 0; length--) {
    if (!format(hyphenated.slice(0, length))) return hyphenated.slice(0, length);
  }
  return undefined;
}
