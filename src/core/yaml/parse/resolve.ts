import type { Scalar } from '../node.ts';

const WORDS = new Map<string, Scalar>();
for (const [words, value] of [
  ['y Y yes Yes YES true True TRUE on On ON', true],
  ['n N no No NO false False FALSE off Off OFF', false],
  ['~ null Null NULL', null],
  ['.nan .NaN .NAN', NaN],
  ['.inf .Inf .INF +.inf +.Inf +.INF', Infinity],
  ['-.inf -.Inf -.INF', -Infinity],
] as const) {
  for (const word of words.split(' ')) WORDS.set(word, value);
}

const SMALL_DECIMAL = /^(?:0|[1-9]\d{0,14})$/;
const NUMBER_CHARACTERS = /^[-+._\da-fox]+$/i;
const INTEGER = /^[-+]?(?:0x[\da-f]+|0b[01]+|0o?[0-7]+|0|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
const FRACTION = /^\.\d+(?:_\d+)*(?:e[-+]?\d+(?:_\d+)*)?$/i;
const INT64 = 2n ** 63n;

/** What an unquoted, untagged scalar stands for. Matches `resolve` in go-yaml v2. */
export function resolvePlain(text: string): Scalar {
  if (text === '') return null;
  const word = text.length <= 5 ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  // Only signs, dots and digits begin a number, and they all sort before the colon.
  if (text.charCodeAt(0) >= 0x3a) return text;
  if (SMALL_DECIMAL.test(text)) return Number(text);
  if (!NUMBER_CHARACTERS.test(text)) return text;
  const integer = parseInteger(text);
  if (integer !== undefined) return fromInteger(integer);
  const digits = text.replaceAll('_', '');
  const isFloat = text.startsWith('.') ? FRACTION.test(text) : FLOAT.test(digits);
  return isFloat && Number.isFinite(Number(digits)) ? fromFloat(Number(digits)) : text;
}

/** An integer in any of Go's notations that fits 64 bits, signed or not. */
export function parseInteger(text: string): bigint | undefined {
  if (text.startsWith('_')) return undefined;
  // go-yaml also takes a sign after the binary prefix.
  const written = text.replaceAll('_', '').replace(/^0b([-+])/, '$10b');
  if (!INTEGER.test(written)) return undefined;
  const digits = written.replace(/^[-+]/, '').replace(/^0+(?=\d)/, '0o');
  if (digits.replace(/^0[box]0*/i, '').length > 64) return undefined;
  const size = BigInt(digits);
  if (written.startsWith('-')) return size <= INT64 ? -size : undefined;
  return size < (written.startsWith('+') ? INT64 : 2n * INT64) ? size : undefined;
}

export function fitsInt64(integer: bigint): boolean {
  return integer >= -INT64 && integer < INT64;
}

/** kubectl keeps an integer exact through int64, and rounds it beyond. */
export function fromInteger(integer: bigint): number | bigint {
  const rounded = Number(integer);
  return Number.isSafeInteger(rounded) || !fitsInt64(integer) ? rounded : integer;
}

/** A whole float is written to JSON as digits, and so is read back as an integer. */
export function fromFloat(float: number): number | bigint {
  if (float === 0) return 0;
  const size = Math.abs(float);
  return size > Number.MAX_SAFE_INTEGER && size < 1e21 ? fromInteger(BigInt(String(float))) : float;
}

/** A float used as a key: the fewest digits that tell it apart at 32 bits, in Go's `%g` form. */
export function floatKey(float: number): string {
  const single = Math.fround(float);
  if (Number.isNaN(single)) return '.nan';
  if (!Number.isFinite(single)) return single > 0 ? '.inf' : '-.inf';
  if (Object.is(single, -0)) return '-0';
  let precision = 1;
  while (Math.fround(Number(single.toPrecision(precision))) !== single) precision++;
  const scientific = single.toExponential(precision - 1);
  const exponent = Number(scientific.slice(scientific.indexOf('e') + 1));
  if (exponent >= -4 && exponent < 6) return String(Number(scientific));
  return scientific.replace(/(?<=e.)\d$/, '0$&');
}
