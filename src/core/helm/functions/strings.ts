import { latin1toString } from '@exodus/bytes/single-byte.js';
import { spend, spendOnText } from '../go/budget.ts';
import {
  bytesOf,
  isAscii,
  isSpace,
  lengthOf,
  sliceBytes,
  textOf,
  trimSpace,
  trimWhile,
} from '../go/bytes.ts';
import { fail } from '../go/failure.ts';
import { runesOf, show, stringify } from '../go/format.ts';
import { quote } from '../go/strconv.ts';
import { Bytes, dictOf, STRING_MAP, stringList, type Value } from '../go/value.ts';
import { fn, type Functions } from '../template/signature.ts';

const present = (values: readonly Value[]) => values.filter((value) => value != null);

export function stringsOf(value: Value): string[] {
  const items = value instanceof Bytes ? Array.from(bytesOf(value.read()), BigInt) : value;
  const texts = present(Array.isArray(items) ? items : [items]).map(stringify);
  spend(texts.length);
  return texts;
}

function occurrences(text: string, part: string): number {
  let found = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) found++;
  spend(found / 4);
  return found;
}

function split(text: string, separator: string): string[] {
  if (separator === '') return runesOf(text);
  spend(occurrences(text, separator));
  return text.split(separator);
}

function join(parts: readonly string[], separator: string): string {
  spendOnText(parts.reduce((length, part) => length + part.length + separator.length, 0));
  return parts.join(separator);
}

function replace(text: string, old: string, added: string): string {
  if (old === '') return join(['', ...runesOf(text), ''], added);
  spendOnText(occurrences(text, old) * added.length);
  return text.split(old).join(added);
}

function repeat(text: string, times: number): string {
  if (times < 0) fail(`A count cannot be negative, and this is ${times}.`);
  spendOnText(text.length * times);
  return text.repeat(times);
}

function indent(spaces: number, text: string): string {
  const margin = repeat(' ', spaces);
  return margin + replace(text, '\n', `\n${margin}`);
}

function splitToDict(separator: string, most: number, text: string) {
  const parts = most === 0 ? [] : split(text, separator);
  if (most > 0 && parts.length > most) parts.push(parts.splice(most - 1).join(separator));
  spend(parts.length * 4);
  return dictOf(
    parts.map((part, index) => [`_${index}`, part]),
    STRING_MAP,
  );
}

function truncate(length: number, text: string): string {
  const size = lengthOf(text);
  if (length < 0) return size + length > 0 ? sliceBytes(text, size + length) : text;
  return size > length ? sliceBytes(text, 0, length) : text;
}

function abbreviate(text: string, wantedStart: number, width: number): string {
  const size = lengthOf(text);
  if (size <= width) return text;
  const start = Math.min(wantedStart, size - (width - 3));
  if (start <= 4) return `${sliceBytes(text, 0, width - 3)}...`;
  if (width < 7) return '';
  const rest = sliceBytes(text, start);
  return `...${start + width - 3 < size ? abbreviate(rest, 0, width - 3) : rest}`;
}

function wrap(text: string, wantedWidth: number, lineBreak: string, cutsWords: boolean): string {
  const width = Math.max(wantedWidth, 1);
  const bytes = bytesOf(text);
  const lines: string[] = [];
  const SPACE = 32;
  let start = 0;
  const cut = (end: number, skipped: number) => {
    spend(4);
    lines.push(textOf(bytes.subarray(start, end)));
    start = end + skipped;
  };
  while (bytes.length - start > width) {
    const lastSpace = bytes.subarray(start, start + width + 1).lastIndexOf(SPACE);
    if (bytes[start] === SPACE) start++;
    else if (lastSpace >= 0) cut(start + lastSpace, 1);
    else if (cutsWords) cut(start + width, 0);
    else if (bytes.includes(SPACE, start + width)) cut(bytes.indexOf(SPACE, start + width), 1);
    else break;
  }
  cut(bytes.length, 0);
  return join(lines, lineBreak || '\n');
}

/** Sprig goes through these byte by byte, and takes each byte for a character. */
const bytewise = (text: string) => (isAscii(text) ? text : latin1toString(bytesOf(text)));

function withoutSpace(text: string): string {
  spend(text.length / 2);
  const kept = bytewise(text).replace(/\p{White_Space}/gu, '');
  return kept.length === lengthOf(text) ? text : kept;
}

const trimAll = fn('string string', (cutset, text) => {
  spend(cutset.length);
  const unwanted = new Set(cutset.split(''));
  return trimWhile(text, (char) => unwanted.has(char));
});

export const STRINGS: Functions = {
  hello: fn('', () => 'Hello!'),
  toString: fn('any', stringify),
  toStrings: fn('any', (value) => stringList(stringsOf(value))),
  quote: fn('...any', (...values) =>
    stringsOf(values)
      .map((text) => quote(text))
      .join(' '),
  ),
  squote: fn('...any', (...values) =>
    present(values)
      .map((value) => `'${show(value)}'`)
      .join(' '),
  ),
  cat: fn('...any', (...values) => present(values).map(show).join(' ')),
  indent: fn('int string', indent),
  nindent: fn('int string', (spaces, text) => `\n${indent(spaces, text)}`),
  trim: fn('string', trimSpace),
  trimAll,
  trimall: trimAll,
  trimPrefix: fn('string string', (prefix, text) =>
    text.startsWith(prefix) ? text.slice(prefix.length) : text,
  ),
  trimSuffix: fn('string string', (suffix, text) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  trunc: fn('int string', truncate),
  substr: fn('int int string', (start, end, text) =>
    sliceBytes(
      text,
      Math.max(start, 0),
      start >= 0 && (end < 0 || end > lengthOf(text)) ? undefined : end,
    ),
  ),
  abbrev: fn('int string', (width, text) => (width < 4 ? text : abbreviate(text, 0, width))),
  abbrevboth: fn('int int string', (start, width, text) =>
    width < (start > 0 ? 7 : 4) ? text : abbreviate(text, start, width),
  ),
  wrap: fn('int string', (width, text) => wrap(text, width, '\n', false)),
  wrapWith: fn('int string string', (width, lineBreak, text) => wrap(text, width, lineBreak, true)),
  repeat: fn('int string', (times, text) => repeat(text, times)),
  replace: fn('string string string', (old, added, text) => replace(text, old, added)),
  nospace: fn('string', withoutSpace),
  initials: fn('string', (text) =>
    runesOf(bytewise(text))
      .filter((char, index, all) => !isSpace(char) && isSpace(all[index - 1] ?? ' '))
      .join(''),
  ),
  plural: fn('string string int', (one, many, amount) => (amount === 1 ? one : many)),
  contains: fn('string string', (part, text) => text.includes(part)),
  hasPrefix: fn('string string', (prefix, text) => text.startsWith(prefix)),
  hasSuffix: fn('string string', (suffix, text) => text.endsWith(suffix)),
  join: fn('string any', (separator, value) => join(stringsOf(value), separator)),
  splitList: fn('string string', (separator, text) => stringList(split(text, separator))),
  split: fn('string string', (separator, text) => splitToDict(separator, -1, text)),
  splitn: fn('string int string', splitToDict),
};
