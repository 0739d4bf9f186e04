import { quoted } from '../../base/wording.ts';
import { Undecided } from '../../base/go/budget.ts';
import { type Overload, overload } from '../overload.ts';
import { Box, fail, int, Struct, typeOf, uint } from '../value.ts';

export const refuse = (text: string, what: string) => fail(`${quoted(text)} is not ${what}`);

function truncate(value: number): bigint {
  // The server refuses the smallest int too.
  const fits = value > -(2 ** 63) && value < Infinity;
  return fits ? BigInt(Math.trunc(value)) : fail('a whole number overflows');
}

function parseWhole(text: string, syntax: RegExp): bigint {
  return syntax.test(text) ? BigInt(text) : refuse(text, 'a whole number');
}

function parseDouble(text: string): number {
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return NaN;
  if (/^[+-]?0x/i.test(text)) throw new Undecided('it reads a hexadecimal fraction');
  const plain = text.replace(/(?<=\d)_(?=\d)/g, '');
  const isNumber = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(plain);
  return isNumber && Number.isFinite(Number(plain)) ? Number(plain) : refuse(text, 'a number');
}

function parseBool(text: string): boolean {
  if (/^(?:1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(?:0|f|F|false|False|FALSE)$/.test(text) ? false : refuse(text, 'true or false');
}

/** Go writes at least two digits in an exponent. */
const padExponent = (text: string) => text.replace(/(?<=e[+-])\d$/, '0$&');

/** Matches Go's `%g`. */
function formatDouble(value: number): string {
  if (Math.abs(value) === Infinity) return value > 0 ? '+Inf' : '-Inf';
  const size = Math.abs(value);
  const isPlain = size === 0 || (size >= 1e-4 && size < 1e6);
  return isPlain ? String(value) : padExponent(value.toExponential());
}

function decodeUtf8(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return fail('the bytes are not UTF-8 text');
  }
}

const SAME_TYPE = ['bool', 'bytes', 'double', 'int', 'string'] as const;

export const CONVERSIONS: Overload[] = [
  ...SAME_TYPE.map((type) => overload(type, [type], (value) => value)),
  overload('uint', ['uint'], uint),
  overload('dyn', ['any'], (value) => value),
  overload('type', ['any'], (value) => {
    if (value instanceof Struct) throw new Undecided('it asks for the type of a block');
    return new Box('type', typeOf(value));
  }),
  overload('int', ['uint'], int),
  overload('int', ['double'], (value) => int(truncate(value))),
  overload('int', ['string'], (text) => int(parseWhole(text, /^[+-]?0*\d{1,20}$/))),
  overload('uint', ['int'], uint),
  overload('uint', ['double'], (value) => uint(value < 0 ? -1n : truncate(value))),
  overload('uint', ['string'], (text) => uint(parseWhole(text, /^0*\d{1,20}$/))),
  overload('double', ['int'], Number),
  overload('double', ['uint'], Number),
  overload('double', ['string'], parseDouble),
  overload('bool', ['string'], parseBool),
  overload('bytes', ['string'], (text) => new TextEncoder().encode(text)),
  overload('string', ['bool'], String),
  overload('string', ['int'], String),
  overload('string', ['uint'], String),
  overload('string', ['double'], formatDouble),
  overload('string', ['bytes'], decodeUtf8),
];
