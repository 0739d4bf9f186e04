// The webhook pastes a template's texts into CUE as they are. This reads them as CUE 0.4.3 then does.
import { CONTROL_BY_LETTER } from '../../../base/go/escapes.ts';
import type { Key, Path } from '../../../base/path.ts';

/** Why a text is no plain value: the CUE does not compile, or the text has become part of the program. */
export interface Misread {
  compiles: boolean;
}

const BROKEN: Misread = { compiles: false };
const PROGRAM: Misread = { compiles: true };

export const isMisread = (read: unknown): read is Misread => read === BROKEN || read === PROGRAM;

const ESCAPE = /\\(?:([abfnrtv/\\"])|u([\da-fA-F]{4})|U(00(?:10|0[\da-fA-F])[\da-fA-F]{4}))/g;
const FORBIDDEN = /[\0\n\r\ufeff]/;
/** An interpolation, or a string that ends early and goes on as an expression. */
const GOES_ON = /^(\\\(|" *[-+*&|,/<>=!.([@])/;

/** The string that a text stands for between double quotes. */
export function readString(text: string): string | Misread {
  const bare = text.replace(ESCAPE, '_');
  const end = bare.search(/["\\]/);
  if (end >= 0) return GOES_ON.test(bare.slice(end)) ? PROGRAM : BROKEN;
  const read = text.replace(ESCAPE, (_whole, letter?: string, short?: string, long = '') =>
    letter
      ? (CONTROL_BY_LETTER.get(letter) ?? letter)
      : String.fromCodePoint(parseInt(short ?? long, 16)),
  );
  if (FORBIDDEN.test(text) || /\p{Surrogate}/u.test(read)) return BROKEN;
  // The formatter turns a tab into as many spaces as its column calls for.
  return text.includes('\t') ? PROGRAM : read;
}

/** For the texts of a template that compiles. */
export function unquoted(text: string): string {
  const read = readString(text);
  return isMisread(read) ? text : read;
}

/** What to write for a text to arrive as it is. */
export const escaped = (text: string) =>
  JSON.stringify(text).slice(1, -1).replaceAll('\ufeff', '\\ufeff');

/** Matches handlePath, which takes the slashes of any path for steps, also in a label's key. */
export function dotted(path: string): string {
  if (!path.includes('/')) return path;
  const spell = (step: string, index: number) =>
    /^\d+$/.test(step)
      ? `[${step}]`
      : (index > 0 ? '.' : '') + (step.includes('-') ? `"${step}"` : step);
  const steps = path.split('/');
  return steps
    .slice(steps.findIndex(Boolean), steps.findLastIndex(Boolean) + 1)
    .map(spell)
    .join('');
}

const NAME = /[\p{L}_$#][\p{L}\p{Nd}_$]*/u.source;
const STRING = /"((?:[^"\\]|\\.)*)"/.source;
const STEP = new RegExp(
  ` *(?:\\. *(?:(${NAME})|${STRING})|\\[(?:(0|[1-9]\\d*)|${STRING})\\])`,
  'guy',
);
const KEYWORD = /^(if|for|in|let|null|true|false)$/;
/** After a dash comes a subtraction, which compiles if what is subtracted exists. */
const OPERATION = /^ *([+*&|<>=!(]|-(\d|(data|object|oldObject|kind|list|math)(?![\w-])))/;

/** The field that a reference's path selects. */
export function readPath(path: string): Path | Misread {
  const text = `.${dotted(path)}`;
  const keys: Key[] = [];
  let end = 0;
  for (const [step, name, selected, index, indexed = ''] of text.matchAll(STEP)) {
    const key = index ? Number(index) : (name ?? readString(selected ?? indexed));
    if (isMisread(key)) return key;
    if (name ? KEYWORD.test(name) : selected === '') return BROKEN;
    // Such a name is one of CUE's hidden fields, which no object has.
    keys.push(name && /^[_#]/.test(name) ? -1 : key);
    end += step.length;
  }
  const rest = text.slice(end).trim();
  return !rest ? keys : OPERATION.test(rest) ? PROGRAM : BROKEN;
}

/** A path that selects these keys, whatever they hold. */
export function spellPath(keys: readonly string[]): string {
  const isName = (key: string) => /^[a-z][a-z\d]*$/i.test(key) && !KEYWORD.test(key);
  const spell = (key: string) =>
    /^\d+$/.test(key)
      ? `[${Number(key)}]`
      : `.${isName(key) ? key : `"${escaped(key).replaceAll('/', '\\u002f')}"`}`;
  return keys.map(spell).join('').slice(1);
}

/** A factor that is no decimal number. */
export const readArithmetic = (text: string): Misread =>
  /^ *[-+(]*(0|[1-9][\d_]*)(\.\d*)?([KMGTP]i?|[-+*/() ][-+*/() \d.]*)?$/.test(text)
    ? PROGRAM
    : BROKEN;
