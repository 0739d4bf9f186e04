import { memoByText } from './memo.ts';

/** `binary` is Ki, Mi…; `decimal` is m, k, M…; `exponent` is e3. The server keeps the family. */
export type QuantityFamily = 'binary' | 'decimal' | 'exponent';

export interface Quantity {
  /** The exact amount, in billionths. */
  nanos: bigint;
  family: QuantityFamily;
  /** As the server writes it back. */
  text: string;
}

const UNIT = 1_000_000_000n;
const MILLI = 1_000_000n;
const LARGEST_BINARY = (2n ** 63n - 1n) * UNIT;
const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const SYNTAX = /^([+-]?)(\d*)(?:\.(\d*))?([KMGTPE]i|[numkMGTPE]?|[eE][+-]?\d{1,10})$/;
/** Keeps `1e999999999` from building a number with a billion digits. */
const MAX_DIGITS = 1000;
const ZERO: Quantity = { nanos: 0n, family: 'decimal', text: '0' };

function divideAwayFromZero(amount: bigint, by: bigint): bigint {
  return (amount + (amount < 0n ? 1n - by : by - 1n)) / by;
}

/** The canonical form: a whole number with the largest suffix of the family that allows one. */
export function formatQuantity(nanos: bigint, family: QuantityFamily): string {
  if (nanos === 0n) return '0';
  const whole = nanos / UNIT;
  if (family === 'binary' && nanos % UNIT === 0n && (whole >= 1024n || whole <= -1024n)) {
    const step = BINARY_SUFFIXES.findLastIndex((_, i) => whole % (1n << BigInt(10 * i)) === 0n);
    return `${whole >> BigInt(10 * step)}${BINARY_SUFFIXES[step]}`;
  }
  let [digits, step] = [nanos, 0];
  const lastStep = family === 'exponent' ? Infinity : DECIMAL_SUFFIXES.length - 1;
  for (; digits % 1000n === 0n && step < lastStep; step++) digits /= 1000n;
  if (family !== 'exponent') return `${digits}${DECIMAL_SUFFIXES[step]}`;
  return step === 3 ? `${digits}` : `${digits}e${step * 3 - 9}`;
}

// Matches ParseQuantity, which echoes any spelling that looks canonical to it, such as `+1`.
function parse(text: string): Quantity | undefined {
  const match = text.length > 0 ? SYNTAX.exec(text) : null;
  if (!match) return undefined;
  const [, sign, written = '', fraction = '', suffix = ''] = match;
  const whole = written.replace(/^0+/, '') || '0';
  const digits = whole + fraction;
  const binaryStep = Math.max(BINARY_SUFFIXES.indexOf(suffix), 0);
  const decimalStep = DECIMAL_SUFFIXES.indexOf(binaryStep ? '' : suffix);
  const scale = (decimalStep < 0 ? Number(suffix.slice(1)) : decimalStep * 3 - 9) - fraction.length;

  const fitsInt64 = binaryStep
    ? !fraction && whole.length + 3 * binaryStep <= 14
    : digits.length <= 18 && scale >= -9;
  if (!fitsInt64 && !written && !fraction) return undefined;

  const mantissa = BigInt(digits) << BigInt(10 * binaryStep);
  const power = 10n ** BigInt(Math.min(Math.abs(scale + 9), 2 * MAX_DIGITS));
  let size = scale >= -9 ? mantissa * power : divideAwayFromZero(mantissa, power);
  if (binaryStep && size > LARGEST_BINARY) size = LARGEST_BINARY;
  const nanos = sign === '-' ? -size : size;

  const family = binaryStep ? 'binary' : decimalStep < 0 ? 'exponent' : 'decimal';
  const looksCanonical = binaryStep
    ? BigInt(digits) % 8n !== 0n
    : scale % 3 === 0 && !digits.endsWith('000') && whole !== '0';
  return {
    nanos,
    family,
    text: fitsInt64 && looksCanonical ? text : formatQuantity(nanos, family),
  };
}

// A workspace repeats a few amounts, and several rules look at each.
const parsed = memoByText(parse);

export const parseQuantity = (text: string) =>
  text.length <= MAX_DIGITS ? parsed(text) : undefined;

/** For amounts in a decoded object, which always parse. Absent counts as zero. */
export function quantityOf(text: string | undefined): Quantity {
  return (text === undefined ? undefined : parseQuantity(text)) ?? ZERO;
}

export function compareQuantities(a: string | undefined, b: string | undefined): number {
  const [left, right] = [quantityOf(a).nanos, quantityOf(b).nanos];
  return left < right ? -1 : left > right ? 1 : 0;
}

/** Whole units (cores, bytes), rounded up. */
export const wholeValue = (text: string | undefined) =>
  divideAwayFromZero(quantityOf(text).nanos, UNIT);

/** Thousandths, rounded up. */
export const milliValue = (text: string | undefined) =>
  divideAwayFromZero(quantityOf(text).nanos, MILLI);

function roundUpToMilli(text: string): string {
  const { nanos, family } = quantityOf(text);
  return nanos % MILLI === 0n ? text : formatQuantity(milliValue(text) * MILLI, family);
}

/** The sum keeps the family of its first amount that is not zero, even where its text does not show it. */
export function addQuantities(left: Quantity, right: Quantity): Quantity {
  const [nanos, { family }] = [left.nanos + right.nanos, left.nanos === 0n ? right : left];
  return { nanos, family, text: formatQuantity(nanos, family) };
}

/** What the server does to every list of resources. Matches SetDefaults_ResourceList. */
export function roundUpAmounts(amounts: Record<string, string> | undefined): void {
  for (const name in amounts) amounts[name] = roundUpToMilli(amounts[name] ?? '0');
}

/** The server counts thousandths in 64 bits, so it also finds fractions in amounts such as 1Ei. */
export function hasFractionalBytes(text: string): boolean {
  const wraps = quantityOf(text).family === 'binary' || /^\d+[kM]?$/.test(text);
  return (wraps ? BigInt.asIntN(64, milliValue(text)) : milliValue(text)) % 1000n !== 0n;
}
