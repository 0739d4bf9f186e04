// How Go's fmt prints one value.
import { toHex } from '@exodus/bytes/hex.js';
import { memoByObject } from '../../base/memo.ts';
import { spend, spendOnText } from './budget.ts';
import { bytesOf, isAscii } from './bytes.ts';
import { formatFloat } from './float.ts';
import { hex, quote } from './strconv.ts';
import { Bytes, Dict, Integer, Struct, typeOf, type Value } from './value.ts';

export interface Directive {
  verb: string;
  /** Any of `+-# 0`. */
  flags: string;
  width?: number;
  precision?: number;
  /** The verb is `v` only because the written one does not fit, so the flags mean what they did. */
  isFallback?: boolean;
}

const PLAIN: Directive = { verb: 'v', flags: '' };
const BASES: Readonly<Record<string, number>> = { v: 10, d: 10, b: 2, o: 8, O: 8, x: 16, X: 16 };
const PREFIXES: Readonly<Record<string, string>> = { b: '0b', o: '0', x: '0x', X: '0X' };

export function runesOf(text: string): string[] {
  spend(text.length);
  return Array.from(text);
}

const isDefault = ({ verb, isFallback }: Directive) => verb === 'v' && !isFallback;
const isGoSyntax = (how: Directive) => isDefault(how) && how.flags.includes('#');
const padsWithZeros = ({ flags }: Directive) => flags.includes('0') && !flags.includes('-');

function pad(text: string, how: Directive, fill = padsWithZeros(how) ? '0' : ' '): string {
  if (!how.width) return text;
  spendOnText(how.width);
  const length = isAscii(text) ? text.length : runesOf(text).length;
  const padding = fill.repeat(Math.max(how.width - length, 0));
  return how.flags.includes('-') ? text + padding : padding + text;
}

function signOf(isNegative: boolean, how: Directive): string {
  if (isNegative) return '-';
  return how.flags.includes('+') && !isDefault(how) ? '+' : how.flags.includes(' ') ? ' ' : '';
}

function formatInteger(value: bigint, how: Directive): string | undefined {
  const { verb, flags, width = 0, precision } = how;
  if (verb === 'U') {
    const code = hex(BigInt.asUintN(64, value), Math.max(precision ?? 0, 4));
    return pad(`U+${code.toUpperCase()}`, how, ' ');
  }
  if (verb === 'c' || verb === 'q') {
    const char = value < 0 || value > 0x10ffff ? '\ufffd' : String.fromCodePoint(Number(value));
    return pad(verb === 'c' ? char : quote(char, "'", flags.includes('+')), how);
  }
  const base = BASES[verb];
  if (!base) return undefined;
  if (precision === 0 && value === 0n) return pad('', how, ' ');
  const sign = signOf(value < 0, how);
  const least = precision ?? (padsWithZeros(how) ? width - sign.length : 0);
  const digits = (value < 0 ? -value : value).toString(base).padStart(least, '0');
  const isPrefixed = flags.includes('#') && !(verb === 'o' && digits.startsWith('0'));
  const prefix = verb === 'O' ? '0o' : isPrefixed ? (PREFIXES[verb] ?? '') : '';
  return pad(sign + prefix + (verb === 'X' ? digits.toUpperCase() : digits), how, ' ');
}

/** For the flag `#`: always a point, and at least so many significant digits. */
function withPoint(text: string, least: number): string {
  const [, mantissa = '', exponent] =
    (text.includes('x') ? /^([^p]*)(.*)/ : /^([^e]*)(.*)/).exec(text) ?? [];
  const significant = mantissa === '0' ? 1 : mantissa.replace('.', '').replace(/^0+/, '').length;
  return (
    mantissa +
    (mantissa.includes('.') ? '' : '.') +
    '0'.repeat(Math.max(least - significant, 0)) +
    exponent
  );
}

function formatDecimal(value: number, how: Directive): string | undefined {
  const { verb, flags, width = 0, precision } = how;
  if (!'veEfFgGxXb'.includes(verb)) return undefined;
  const style = verb === 'v' ? 'g' : verb.toLowerCase();
  const text = formatFloat(value, style, precision);
  if (!Number.isFinite(value)) return pad(text, how, ' ');
  const sign = signOf(text.startsWith('-'), how);
  const digits = text.replace(/^-/, '');
  const isPadded = flags.includes('#') && !isGoSyntax(how) && style !== 'b';
  const size = isPadded ? withPoint(digits, 'vgGx'.includes(verb) ? (precision ?? 6) : 0) : digits;
  const cased = 'EGX'.includes(verb) ? size.toUpperCase() : size;
  return pad(sign + cased.padStart(padsWithZeros(how) ? width - sign.length : 0, '0'), how, ' ');
}

function formatString(text: string, how: Directive): string | undefined {
  const { verb, flags, precision } = how;
  spendOnText(text.length);
  if (verb === 'x' || verb === 'X') {
    const prefix = flags.includes('#') && text ? '0x' : '';
    const digits = toHex(bytesOf(text).subarray(0, precision));
    const spaced = flags.includes(' ') ? digits.replace(/..(?!$)/g, `$& ${prefix}`) : digits;
    return pad(verb === 'X' ? (prefix + spaced).toUpperCase() : prefix + spaced, how);
  }
  const cut = precision === undefined ? text : runesOf(text).slice(0, precision).join('');
  if (isGoSyntax(how)) return pad(quote(cut), how);
  if (verb !== 'q') return verb === 's' || verb === 'v' ? pad(cut, how) : undefined;
  const isRaw = flags.includes('#') && !/[`\ufeff]|[^\t -~\P{ASCII}]/u.test(cut);
  return pad(isRaw ? `\`${cut}\`` : quote(cut, '"', flags.includes('+')), how);
}

function formatComposite(value: Value[] | Dict | Struct, how: Directive): string {
  const member = (item: Value) => {
    spend(2);
    if (item != null) return format(item, how);
    return isGoSyntax(how) ? 'interface {}(nil)' : '<nil>';
  };
  const named = how.verb === 'v' && /[+#]/.test(how.flags);
  const members = Array.isArray(value)
    ? value.map(member)
    : value instanceof Dict
      ? value.pairs().map(([key, item]) => `${member(key)}:${member(item)}`)
      : Array.from(value.fields, ([name, item]) => (named ? `${name}:` : '') + member(item));
  if (isGoSyntax(how)) return `${typeOf(value)}{${members.join(', ')}}`;
  if (value instanceof Struct) return `${value.type[0] === '*' ? '&' : ''}{${members.join(' ')}}`;
  return `${value instanceof Dict ? 'map' : ''}[${members.join(' ')}]`;
}

/** A chart that prints `$` by mistake prints all its files so. */
const asNumbers = memoByObject((bytes: Bytes) => `[${bytesOf(bytes.read()).join(' ')}]`);

function formatIfFit(value: Value, how: Directive): string | undefined {
  const { verb } = how;
  if (value == null) return 'vT'.includes(verb) ? pad('<nil>', how) : undefined;
  if (typeof value === 'string') return formatString(value, how);
  if (typeof value === 'number') return formatDecimal(value, how);
  if (typeof value === 'bigint') return formatInteger(value, how);
  if (typeof value === 'boolean') return 'tv'.includes(verb) ? pad(String(value), how) : undefined;
  const text = value instanceof Struct ? value.text() : value instanceof Integer && value.text;
  if (text && 'vsxXq'.includes(verb)) return formatString(text, how);
  if (value instanceof Integer) return formatInteger(value.value, how);
  if (!(value instanceof Bytes)) return formatComposite(value, how);
  if ('sqxX'.includes(verb)) return formatString(value.read(), how);
  if (how !== PLAIN) return formatComposite(Array.from(bytesOf(value.read()), BigInt), how);
  spendOnText(value.read().length);
  return asNumbers(value);
}

export function format(value: Value, how: Directive): string {
  if (how.verb === 'T' && value != null)
    return formatString(typeOf(value), { ...how, verb: 's' }) ?? '';
  const text = formatIfFit(value, how);
  if (text !== undefined) return text;
  const shown =
    value == null
      ? '<nil>'
      : `${typeOf(value)}=${format(value, { ...how, verb: 'v', isFallback: true })}`;
  return `%!${how.verb}(${shown})`;
}

/** `%v` */
export function show(value: Value): string {
  if (typeof value === 'string') return value;
  return typeof value === 'number' ? formatFloat(value) : format(value, PLAIN);
}

/** Sprig's `toString`. */
export const stringify = (value: Value) => (value instanceof Bytes ? value.read() : show(value));
