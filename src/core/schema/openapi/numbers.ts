import { decodeScalar } from '../scalars.ts';
import type { Schema } from './schema.ts';

type Numeric = number | bigint;

const TOLERANCE = 1e-9;

/** Go reads any other number as a float. */
export const isInteger = (value: Numeric) => decodeScalar(value, 'int64') !== undefined;

function isMultiple(value: Numeric, factor: number): boolean {
  if (factor <= 0) return false;
  if (isInteger(value) && Number.isInteger(factor)) return BigInt(value) % BigInt(factor) === 0n;
  const times = factor < 1 ? (1 / factor) * Number(value) : Number(value) / factor;
  if (Math.abs(times) > Number.MAX_SAFE_INTEGER) return false;
  // Matches IsFloat64AJSONInteger, which forgives a rounding error just above a whole number.
  const whole = Math.trunc(times);
  return times === whole || (whole > 0 && (times - whole) / (times + whole) < TOLERANCE);
}

/** What is wrong with a number that its format cannot hold. Matches IsValueValidAgainstRange. */
export function rangeFault(value: Numeric, { type, format }: Schema): string | undefined {
  if (type === 'integer' && format === 'int32' && decodeScalar(value, 'int32') === undefined) {
    return 'Use a whole number from -2147483648 to 2147483647, as the format is int32.';
  }
  if (type === 'number' && format === 'float' && !Number.isFinite(Math.fround(Number(value)))) {
    return 'Use a number within ±3.4e38, as the format is float.';
  }
  return undefined;
}

/** What is wrong with a number, by `multipleOf`, `minimum` and `maximum`. */
export function numberFaults(value: Numeric, schema: Schema): string[] {
  const { multipleOf, minimum, maximum, exclusiveMinimum, exclusiveMaximum } = schema;
  // For a whole number, the server cuts the fraction off each limit.
  const cuts = isInteger(value);
  const limit = (written: number) => (cuts ? Math.trunc(written) : written);
  const faults: string[] = [];
  if (multipleOf !== undefined && !isMultiple(value, limit(multipleOf))) {
    faults.push(
      limit(multipleOf) === multipleOf
        ? `Use a multiple of ${multipleOf}.`
        : `For a whole number the server rounds this field’s multipleOf down from ${multipleOf}, and so refuses this one.`,
    );
  }
  if (minimum !== undefined) {
    if (exclusiveMinimum ? value <= limit(minimum) : value < limit(minimum))
      faults.push(exclusiveMinimum ? `Use more than ${minimum}.` : `Use ${minimum} or more.`);
  }
  if (maximum !== undefined) {
    if (exclusiveMaximum ? value >= limit(maximum) : value > limit(maximum))
      faults.push(exclusiveMaximum ? `Use less than ${maximum}.` : `Use ${maximum} or less.`);
  }
  return faults;
}
