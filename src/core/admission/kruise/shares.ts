import type { Share } from './types.ts';

const DECIMAL_PERCENT = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?%$/i;

/** So many of `total` pods, rounded up; undefined for text that is no percentage. Matches GetScaledValueFromIntOrPercent. */
export function scaledShare(share: Share, total: number): number | undefined {
  if (typeof share === 'number') return share;
  return DECIMAL_PERCENT.test(share) ? Math.ceil((parseFloat(share) * total) / 100) : undefined;
}
