import { memoByObject } from '../../core/base/memo.ts';
import type { ObjectReport, TargetReport } from '../../worker/report.ts';
import { type Tone, toneOf } from './SourceIcon.tsx';

const GRAVEST_FIRST = ['error', 'warning', 'unchecked', 'success'] as const;

/** Advice is no verdict, and so is passed over. */
export const gravest = (tones: readonly (Tone | undefined)[]) =>
  GRAVEST_FIRST.find((tone) => tones.includes(tone));

export const toneOfAll = memoByObject((reports: readonly ObjectReport[]) =>
  gravest(reports.map(toneOf)),
);

const BUILD_TONES = { failed: 'error', partial: 'unchecked', whole: 'success' } as const;

/** The plain files have no report of their own. */
export function toneOfTarget(
  report: TargetReport | undefined,
  objects: readonly ObjectReport[] = [],
) {
  return gravest([report && BUILD_TONES[report.build], toneOfAll(objects)]) ?? 'unchecked';
}
