import type { Source } from '../core/base/finding.ts';
import type { Report } from './report.ts';

/** Whoever minds our advice minds the server's warnings too. What is unchecked is another matter. */
const FAILING = {
  warning: ['warning'],
  advice: ['warning', 'advice'],
  unchecked: ['unchecked'],
} satisfies Record<string, Source[]>;

export type FailOn = keyof typeof FAILING;

export const FAIL_ON = Object.keys(FAILING) as FailOn[];

export function trips(level: FailOn, { diagnostics, totals }: Report): boolean {
  const sources: Source[] = FAILING[level];
  if (level === 'unchecked' && totals.unchecked + totals.partialTargets > 0) return true;
  return diagnostics.some(({ source }) => sources.includes(source));
}
