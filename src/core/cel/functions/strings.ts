import { sum } from '../../base/collections.ts';
import { spend, Undecided } from '../../base/go/budget.ts';
import { CONTROL_BY_LETTER } from '../../base/go/escapes.ts';
import { patternFor } from '../../base/go/patterns.ts';
import { dispatch, type Overload, overload } from '../overload.ts';
import { fail, isBox, mismatch, type Value } from '../value.ts';
import { CONVERSIONS, refuse } from './conversions.ts';
import { TIMES } from './times.ts';

// CEL counts code points.
const characters = (text: string) => Array.from(text);
const lengthOf = (text: string) => (/[\ud800-\udfff]/.test(text) ? characters(text) : text).length;

function substring(text: string, start: bigint, end = BigInt(lengthOf(text))): string {
  if (start < 0n || start > end || end > lengthOf(text)) fail('an index is outside the text');
  return characters(text).slice(Number(start), Number(end)).join('');
}

function search(text: string, part: string, from: bigint, way: 'indexOf' | 'lastIndexOf'): bigint {
  if (part === '') return from;
  if (from >= lengthOf(text)) return -1n;
  const found = text[way](part, substring(text, 0n, from).length);
  return BigInt(found < 0 ? -1 : lengthOf(text.slice(0, found)));
}

function lastIndexOf(text: string, part: string): bigint {
  const length = BigInt(lengthOf(text));
  return part === '' ? length : search(text, part, length && length - 1n, 'lastIndexOf');
}

/** Matches strings.SplitN: the last of `limit` parts holds the rest. */
function split(text: string, separator: string, limit = -1n): string[] {
  const parts = separator ? text.split(separator) : characters(text);
  if (limit < 0n || limit >= parts.length) return parts;
  if (limit === 0n) return [];
  const rest = parts.splice(Number(limit) - 1);
  return [...parts, rest.join(separator)];
}

function join(list: Value[], separator = ''): string {
  const parts = list.map((item) => (typeof item === 'string' ? item : mismatch('join', item)));
  spend(sum(parts, (part) => part.length + separator.length) / 5);
  return parts.join(separator);
}

function replace(text: string, old: string, by: string, limit = -1n): string {
  const parts = old ? text.split(old) : ['', ...characters(text), ''];
  if (limit >= 0n && limit < parts.length) parts.push(parts.splice(Number(limit)).join(old));
  return join(parts, by);
}

function pattern(source: string, text: string) {
  return patternFor(source, text) ?? refuse(source, 'a regular expression');
}

function findAll(text: string, source: string, limit = -1n): string[] {
  const matcher = pattern(source, text).matcher(text);
  const found: string[] = [];
  let lastEnd = -1;
  while ((limit < 0n || found.length < limit) && matcher.find()) {
    spend(1 + text.length / 100);
    // Go skips an empty match that touches the one before.
    if (matcher.end() > lastEnd) found.push(matcher.group() ?? '');
    lastEnd = matcher.end();
  }
  return found;
}

const ESCAPES = new Map(
  [...CONTROL_BY_LETTER, ['"', '"'], ['\\', '\\']].map(([letter, character]) => [
    character,
    `\\${letter}`,
  ]),
);

const quote = (text: string) =>
  `"${Array.from(text, (character) => ESCAPES.get(character) ?? character).join('')}"`;

const TO_STRING = [...CONVERSIONS, ...TIMES].filter(({ name }) => name === 'string');
const RADIXES: Record<string, number> = { b: 2, o: 8, d: 10, x: 16, X: 16 };

function formatItem(item: Value): string | undefined {
  if (typeof item === 'string') return quote(item);
  return typeof item === 'bigint' || typeof item === 'boolean' ? String(item) : undefined;
}

function formatClause(verb: string, precision: number, value: Value): Value | undefined {
  const whole = isBox(value, 'uint') ? value.content : value;
  if (typeof whole === 'bigint' && RADIXES[verb]) {
    const digits = whole.toString(RADIXES[verb]);
    return verb === 'X' ? digits.toUpperCase() : digits;
  }
  // Beyond these the server's output depends on a locale's grouping and rounding.
  if (verb === 'f' && typeof value === 'number' && Math.abs(value) < 999 && precision > 0)
    return value.toFixed(precision);
  if (verb !== 's') return undefined;
  if (!Array.isArray(value)) return dispatch(TO_STRING, [value]);
  const items = value.map(formatItem);
  return items.includes(undefined) ? undefined : `[${items.join(', ')}]`;
}

function format(template: string, args: Value[]): string {
  let next = 0;
  return template.replace(
    /%(?:\.(\d\d?))?(.?)/g,
    (clause, digits: string | undefined, verb: string) => {
      if (verb === '%') return verb;
      const value = args[next++];
      if (value === undefined) fail('format has too few values');
      const text = formatClause(verb, Number(digits ?? 6), value);
      if (typeof text !== 'string') throw new Undecided(`it formats this value with ${clause}`);
      spend(text.length / 10);
      return text;
    },
  );
}

const matches = (text: string, source: string) => pattern(source, text).test(text);

export const STRINGS: Overload[] = [
  ...['size', '.size'].flatMap((name) => [
    overload(name, ['string'], (text) => BigInt(lengthOf(text))),
    overload(name, ['bytes'], (bytes) => BigInt(bytes.length)),
  ]),
  overload('.contains', ['string', 'string'], (text, part) => text.includes(part)),
  overload('.startsWith', ['string', 'string'], (text, part) => text.startsWith(part)),
  overload('.endsWith', ['string', 'string'], (text, part) => text.endsWith(part)),
  overload('.charAt', ['string', 'int'], (text, at) => characters(substring(text, at))[0] ?? ''),
  overload('.indexOf', ['string', 'string'], (text, part) => search(text, part, 0n, 'indexOf')),
  overload('.indexOf', ['string', 'string', 'int'], (...args) => search(...args, 'indexOf')),
  overload('.lastIndexOf', ['string', 'string'], lastIndexOf),
  overload('.lastIndexOf', ['string', 'string', 'int'], (...args) =>
    search(...args, 'lastIndexOf'),
  ),
  overload('.lowerAscii', ['string'], (text) =>
    text.replace(/[A-Z]+/g, (run) => run.toLowerCase()),
  ),
  overload('.upperAscii', ['string'], (text) =>
    text.replace(/[a-z]+/g, (run) => run.toUpperCase()),
  ),
  overload('.replace', ['string', 'string', 'string'], replace),
  overload('.replace', ['string', 'string', 'string', 'int'], replace),
  overload('.split', ['string', 'string'], split),
  overload('.split', ['string', 'string', 'int'], split),
  overload('.substring', ['string', 'int'], substring),
  overload('.substring', ['string', 'int', 'int'], substring),
  overload('.trim', ['string'], (text) => text.trim()),
  overload('.join', ['list'], join),
  overload('.join', ['list', 'string'], join),
  overload('.format', ['string', 'list'], format),
  overload('strings.quote', ['string'], quote),
  overload('jsonpatch.escapeKey', ['string'], (key) =>
    key.replaceAll('~', '~0').replaceAll('/', '~1'),
  ),
  overload('matches', ['string', 'string'], matches),
  overload('.matches', ['string', 'string'], matches),
  overload('.find', ['string', 'string'], (text, source) => findAll(text, source, 1n)[0] ?? ''),
  overload('.findAll', ['string', 'string'], findAll),
  overload('.findAll', ['string', 'string', 'int'], findAll),
];
