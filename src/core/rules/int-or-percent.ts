import type { Json } from '../base/json.ts';
import { HERE, type Rule } from './cursor.ts';

type IntOrPercent = number | string;

const PERCENT = /^\d+%$/;

/** The number, with or without its percent sign. Anything else counts as zero. */
export function amountOf(value: IntOrPercent | undefined): number {
  if (typeof value !== 'string') return value ?? 0;
  return PERCENT.test(value) || /^[+-]?\d+$/.test(value) ? parseInt(value, 10) : 0;
}

/** The pods that a number, or a percentage of `total`, stands for. */
export function podsOf(
  amount: Json | undefined,
  total: number,
  round: (pods: number) => number,
): number {
  return typeof amount === 'string'
    ? round((parseFloat(amount) * total) / 100)
    : Number(amount ?? 0);
}

/** Matches ValidatePositiveIntOrPercent. */
export const validateIntOrPercent: Rule<IntOrPercent> = (value, at) => {
  if (typeof value === 'number') {
    if (value < 0) at.invalid(HERE, 'Use 0 or more.');
  } else if (/^\d{1,9}$/.test(value)) {
    const fixes = [at.fixTo(HERE, Number(value), true)];
    at.invalid(HERE, 'Write a number without quotes, or add a percent sign.', { fixes });
  } else if (!PERCENT.test(value)) {
    at.invalid(HERE, 'Use a whole number, or a whole percentage such as 25%.');
  }
};

/** Also matches IsNotMoreThan100Percent. */
export const validateShare: Rule<IntOrPercent> = (value, at) => {
  validateIntOrPercent(value, at);
  if (typeof value === 'string' && PERCENT.test(value) && amountOf(value) > 100) {
    at.invalid(HERE, 'Use at most 100%.');
  }
};
