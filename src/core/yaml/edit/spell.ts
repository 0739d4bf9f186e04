import type { Scalar, ScalarStyle } from '../node.ts';
import { resolvePlain } from '../parse/resolve.ts';

// How one scalar is written.

/** How the value that is being replaced was written. */
export interface Spelling {
  style: ScalarStyle;
  source: string;
  value: Scalar;
}

/** Where a scalar stands. Flow collections end a plain scalar at more characters. */
export type Context = 'block' | 'flow' | 'json';

/* oxlint-disable no-control-regex */
const NEEDS_ESCAPE = /[\0-\x08\v-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff\p{Surrogate}]/u;
const BEYOND_JSON = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;
/* oxlint-enable no-control-regex */
const NOT_PLAIN =
  /^[\s,[\]{}#&*!|>'"%@`]|^[-?:](?: |$)|^(?:---|\.\.\.)(?: |$)|^---$|: | #|[\s:]$|[\n\t]/;
const NOT_PLAIN_IN_FLOW = /[,?[\]{}]|^:/;
/** Strings to kubectl, but dates, base-60 numbers or special keys to other YAML readers. */
const AMBIGUOUS =
  /^(?:\d{4}-\d\d?-\d\d?(?:$|[Tt ]+\d)|[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?$|=$|<<$)/;

function canBePlain(text: string, context: Context): boolean {
  if (context === 'json' || NOT_PLAIN.test(text) || NEEDS_ESCAPE.test(text)) return false;
  if (context === 'flow' && NOT_PLAIN_IN_FLOW.test(text)) return false;
  return resolvePlain(text) === text && !AMBIGUOUS.test(text);
}

/** Valid as both JSON and YAML. */
export function doubleQuoted(text: string): string {
  const escape = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(BEYOND_JSON, escape);
}

function spellString(text: string, context: Context, style: ScalarStyle | undefined): string {
  if (style === 'single' && !text.includes('\n') && !NEEDS_ESCAPE.test(text)) {
    return `'${text.replaceAll("'", "''")}'`;
  }
  return style !== 'double' && canBePlain(text, context) ? text : doubleQuoted(text);
}

const BOOLEAN_PAIRS = ['true false', 'yes no', 'on off', 'y n'].map((pair) => pair.split(' '));

/** `yes` becomes `no`, and `True` becomes `False`. */
function spellBoolean(value: boolean, like: string): string {
  const pair = BOOLEAN_PAIRS.find((words) => words.includes(like.toLowerCase()));
  const word = pair?.[value ? 0 : 1];
  if (!word || like === like.toLowerCase()) return word ?? String(value);
  return like === like.toUpperCase()
    ? word.toUpperCase()
    : word.charAt(0).toUpperCase() + word.slice(1);
}

const RADIXES: Readonly<Record<string, number>> = { '0': 8, '0o': 8, '0x': 16, '0b': 2 };

/** `0644` becomes `0600`, not `384`. */
function spellNumber(value: number | bigint, like: string): string {
  const prefix = /^0[oxb]|^0(?=[0-7]+$)/.exec(like)?.[0];
  if (prefix && Number.isSafeInteger(value) && value >= 0) {
    const digits = value.toString(RADIXES[prefix]);
    return prefix + (/[A-F]/.test(like) ? digits.toUpperCase() : digits);
  }
  return String(value);
}

/** A scalar on one line, in the manner of `like` where that can hold it. */
export function spellInline(value: Scalar, context: Context, like?: Spelling): string {
  if (typeof value === 'string') return spellString(value, context, like?.style);
  const source = like?.style === 'plain' ? like.source : '';
  if (source && like?.value === value) return source;
  if (typeof value === 'boolean') return spellBoolean(value, source);
  return value === null ? 'null' : spellNumber(value, source);
}

export function spellKey(name: string, context: Context, style?: ScalarStyle): string {
  // kubectl cuts a file at any line that starts with three dashes.
  return spellString(name, context, name.startsWith('---') ? 'double' : style);
}

/**
 * Whether quotes or a block are the author's choice. Where they are what we would have to write
 * for the value anyway, they go with it: typing `nginx` passes through `"n"`.
 */
export function isChosen({ style, value }: Spelling, context: Context): boolean {
  if (typeof value !== 'string') return true;
  if (style === 'literal') return !value.includes('\n');
  return style !== 'double' || value.includes('\n') || canBePlain(value, context);
}

/**
 * `|` or `>` and its lines, if they can hold the text. The lines stand `step` columns to the right
 * of the key or dash in `column`.
 */
export function spellBlock(
  text: string,
  folded: boolean,
  column: number,
  step: number,
): string | undefined {
  if (NEEDS_ESCAPE.test(text) || text.trim() === '') return undefined;
  const stated = /^\n*[ \t]/.test(text);
  if (stated && step > 9) return undefined;
  const chomping = text.endsWith('\n\n') ? '+' : text.endsWith('\n') ? '' : '-';
  let body = text.endsWith('\n') ? text.slice(0, -1) : text;
  // Folding takes one line break from between two lines that are not indented.
  if (folded) body = body.replace(/^([^ \t\n].*\n+)(?=[^ \t\n])/gm, '$1\n');
  const lines = `\n${body}`.replace(/\n(?=[^\n])/g, `\n${' '.repeat(column + step)}`);
  return `${folded ? '>' : '|'}${stated ? step : ''}${chomping}${lines}`;
}
