import { spend } from './budget.ts';

/** `0.digits` times ten to the power of `point`. Zero has no digits. */
export interface Digits {
  digits: string;
  point: number;
}

const withoutZeros = (digits: string, point: number): Digits => {
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return { digits: digits.slice(0, end), point: end === 0 ? 0 : point };
};

/** The fewest digits that read back as this number. */
export function shortestDigits(size: number): Digits {
  const [mantissa = '', exponent] = size.toExponential().split('e');
  return withoutZeros(mantissa.replace('.', ''), Number(exponent) + 1);
}

function exactDigits(size: number): Digits {
  let halvings = 0;
  for (; !Number.isInteger(size); halvings++) size *= 2;
  spend(10 + halvings);
  const digits = String(BigInt(size) * 5n ** BigInt(halvings));
  return withoutZeros(digits, digits.length - halvings);
}

/** Go rounds a tie to even, where `toFixed` rounds it up. */
function rounded({ digits, point }: Digits, kept: number): Digits {
  if (kept >= digits.length) return { digits, point };
  if (kept < 0) return { digits: '', point: 0 };
  const head = BigInt(digits.slice(0, kept));
  const rest = digits.slice(kept);
  const result = String(rest > '5' || (rest === '5' && head % 2n === 1n) ? head + 1n : head);
  return withoutZeros(result, point + result.length - kept);
}

function scientific({ digits, point }: Digits, decimals: number): string {
  const exponent = digits ? point - 1 : 0;
  const fraction = decimals > 0 ? `.${digits.slice(1).padEnd(decimals, '0')}` : '';
  return `${digits[0] ?? 0}${fraction}e${signed(exponent, 2)}`;
}

function fixed({ digits, point }: Digits, decimals: number): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0';
  const fraction = point >= 0 ? digits.slice(point) : '0'.repeat(-point) + digits;
  return decimals > 0 ? `${whole}.${fraction.padEnd(decimals, '0')}` : whole;
}

function general(size: number, precision: number | undefined): string {
  const wanted = precision === undefined ? undefined : Math.max(precision, 1);
  const number = wanted ? rounded(exactDigits(size), wanted) : shortestDigits(size);
  const { digits, point } = number;
  const threshold = wanted ?? 6;
  return digits && (point - 1 < -4 || point - 1 >= threshold)
    ? scientific(number, digits.length - 1)
    : fixed(number, digits.length - point);
}

/** As a whole number of at most 53 bits, and the power of two to multiply it by. */
function inBinary(size: number): [bigint, number] {
  const bits = new BigUint64Array(Float64Array.of(size).buffer)[0] ?? 0n;
  const [biased, fraction] = [Number(bits >> 52n), BigInt.asUintN(52, bits)];
  return biased === 0 ? [fraction, -1074] : [fraction + (1n << 52n), biased - 1075];
}

const signed = (power: number, digits: number) =>
  (power < 0 ? '-' : '+') + String(Math.abs(power)).padStart(digits, '0');

function hexadecimal(size: number, precision: number | undefined): string {
  const [mantissa, power] = inBinary(size);
  const kept = Math.min(precision ?? 13, 13);
  const exact = Number(mantissa) / 16 ** (13 - kept);
  const nearest = exact % 1 === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact);
  const carries = nearest === 2 * 16 ** kept;
  const digits = (carries ? nearest / 2 : nearest).toString(16).padStart(kept + 1, '0');
  const fraction =
    precision === undefined
      ? digits.slice(1).replace(/0+$/, '')
      : digits.slice(1).padEnd(precision, '0');
  return `0x${digits[0]}${fraction && `.${fraction}`}p${signed(size && power + 52 + Number(carries), 2)}`;
}

/** Matches `strconv.FormatFloat`. Unless it is told otherwise, it prints as a template does. */
export function formatFloat(value: number, verb = 'g', precision?: number): string {
  if (Number.isNaN(value)) return 'NaN';
  if (!Number.isFinite(value)) return value > 0 ? '+Inf' : '-Inf';
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  const size = Math.abs(value);
  if (verb === 'g') {
    const isSmallWhole = precision === undefined && size < 1e6 && Number.isInteger(size);
    return sign + (isSmallWhole ? size : general(size, precision));
  }
  if (verb === 'x') return sign + hexadecimal(size, precision);
  if (verb === 'b') return `${sign}${inBinary(size)[0]}p${signed(inBinary(size)[1], 1)}`;
  const decimals = precision ?? 6;
  const exact = exactDigits(size);
  return verb === 'e'
    ? sign + scientific(rounded(exact, decimals + 1), decimals)
    : sign + fixed(rounded(exact, exact.point + decimals), decimals);
}
