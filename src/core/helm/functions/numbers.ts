import { fitsInt64 } from '../../yaml/parse/resolve.ts';
import { spend } from '../go/budget.ts';
import { fail } from '../go/failure.ts';
import { shortestDigits } from '../go/float.ts';
import { show } from '../go/format.ts';
import { parseFloat64, parseWhole } from '../go/strconv.ts';
import { Integer, int64, typedList, type Value } from '../go/value.ts';
import { fn, type Functions } from '../template/signature.ts';

const LEAST = -(2n ** 63n);
const fitted = (whole: bigint | undefined) =>
  whole !== undefined && fitsInt64(whole) ? whole : 0n;

/** Matches spf13/cast, which gives zero for what it cannot convert. */
export function toInteger(value: Value): bigint {
  if (typeof value === 'bigint') return value;
  if (typeof value === 'boolean') return BigInt(value);
  if (typeof value === 'string') return fitted(parseWhole(value.replace(/\.0+$/, ''), 0));
  if (typeof value === 'number')
    return Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : LEAST;
  return value instanceof Integer && value.type !== 'time.Duration' ? value.value : 0n;
}

function toFloat(value: Value): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' ? (parseFloat64(value) ?? 0) : Number(toInteger(value));
}

/** `units` times ten to the power of `power`. Sprig's float arithmetic is decimal. */
type Decimal = readonly [units: bigint, power: number];

function decimalOf(value: Value): Decimal {
  const float = toFloat(value);
  if (!Number.isFinite(float)) fail('This number is not finite.');
  const { digits, point } = shortestDigits(Math.abs(float));
  return [BigInt(digits) * (float < 0 ? -1n : 1n), point - digits.length];
}

function scaled([units, power]: Decimal, to: number): bigint {
  spend(power - to);
  return units * 10n ** BigInt(power - to);
}

function add(a: Decimal, b: Decimal): Decimal {
  const power = Math.min(a[1], b[1]);
  return [scaled(a, power) + scaled(b, power), power];
}

const DIVISION_PLACES = 16;
const sizeOf = (whole: bigint) => (whole < 0n ? -whole : whole);
const divisor = (whole: bigint) => whole || fail('This divides by zero.');

function divide([units, power]: Decimal, b: Decimal): Decimal {
  const common = Math.min(power + DIVISION_PLACES, b[1]);
  const [top, bottom] = [
    scaled([units, power + DIVISION_PLACES], common),
    divisor(scaled(b, common)),
  ];
  const size = (2n * sizeOf(top) + sizeOf(bottom)) / (2n * sizeOf(bottom));
  return [top < 0n === bottom < 0n ? size : -size, -DIVISION_PLACES];
}

function inDecimals(
  values: readonly Value[],
  combine: (a: Decimal, b: Decimal) => Decimal,
): number {
  spend(values.length * 20);
  return Number(values.map(decimalOf).reduce(combine).join('e'));
}

const inIntegers =
  (combine: (a: bigint, b: bigint) => bigint) =>
  (...values: Value[]) =>
    int64(values.map(toInteger).reduce((a, b) => BigInt.asIntN(64, combine(a, b))));

const sum = inIntegers((a, b) => a + b);

function steps(start: number, stop: number, step: number): bigint[] {
  const length = step === 0 ? 0 : Math.max(Math.ceil((stop - start) / step), 0);
  spend(length * 2);
  return Array.from({ length }, (_none, index) => BigInt(start + index * step));
}

function sequence(...numbers: number[]): string {
  const end = numbers.at(-1);
  if (end === undefined || numbers.length > 3) return '';
  const [start = 1, step] = numbers.slice(0, -1);
  const direction = end < start ? -1 : 1;
  return steps(start, end + direction, step ?? direction).join(' ');
}

function round(value: Value, places: number, threshold = 0.5): number {
  const scale = Number(`1e${places}`);
  const shifted = toFloat(value) * scale;
  return (shifted % 1 >= threshold ? Math.ceil(shifted) : Math.floor(shifted)) / scale;
}

const max = fn(
  'any ...any',
  inIntegers((a, b) => (a > b ? a : b)),
);

export const NUMBERS: Functions = {
  int: fn('any', toInteger),
  int64: fn('any', (value) => int64(toInteger(value))),
  float64: fn('any', toFloat),
  atoi: fn('string', (text) => {
    const whole = parseWhole(text, 10) ?? 0n;
    return fitsInt64(whole) ? whole : whole < 0n ? LEAST : -LEAST - 1n;
  }),
  toDecimal: fn('any', (value) => int64(fitted(parseWhole(show(value), 8)))),
  add: fn('...any', (...values) => sum(0n, ...values)),
  add1: fn('any', (value) => sum(value, 1n)),
  sub: fn(
    'any any',
    inIntegers((a, b) => a - b),
  ),
  mul: fn(
    'any ...any',
    inIntegers((a, b) => a * b),
  ),
  div: fn(
    'any any',
    inIntegers((a, b) => a / divisor(b)),
  ),
  mod: fn(
    'any any',
    inIntegers((a, b) => a % divisor(b)),
  ),
  max,
  biggest: max,
  min: fn(
    'any ...any',
    inIntegers((a, b) => (a < b ? a : b)),
  ),
  addf: fn('...any', (...values) => inDecimals([0, ...values], add)),
  add1f: fn('any', (value) => inDecimals([value, 1], add)),
  subf: fn('any ...any', (...values) => inDecimals(values, (a, b) => add(a, [-b[0], b[1]]))),
  mulf: fn('any ...any', (...values) => inDecimals(values, (a, b) => [a[0] * b[0], a[1] + b[1]])),
  divf: fn('any ...any', (...values) => inDecimals(values, divide)),
  maxf: fn('any ...any', (...values) => Math.max(...values.map(toFloat))),
  minf: fn('any ...any', (...values) => Math.min(...values.map(toFloat))),
  ceil: fn('any', (value) => Math.ceil(toFloat(value))),
  floor: fn('any', (value) => Math.floor(toFloat(value))),
  round: fn('any int ...float', (value, places, ...[threshold]) => round(value, places, threshold)),
  until: fn('int', (stop) => typedList(steps(0, stop, stop < 0 ? -1 : 1), '[]int')),
  untilStep: fn('int int int', (start, stop, step) => typedList(steps(start, stop, step), '[]int')),
  seq: fn('...int', sequence),
};
