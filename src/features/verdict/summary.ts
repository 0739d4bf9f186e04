import { summarize, tally } from '../../core/pipeline/summary.ts';
import type { Tone } from '../../ui/SourceIcon.tsx';
import type { Reports } from '../../worker/report.ts';

export function verdictOn(reports: Reports, server: string): { tone: Tone; text: string } {
  const objects = [...reports.values()].flat();
  const totals = tally(
    objects,
    objects.flatMap(({ problems }) => problems),
    [],
  );
  const text = summarize(totals, server);
  if (totals.rejected > 0) return { tone: 'error', text };
  if (totals.warnings > 0) return { tone: 'warning', text };
  return { tone: totals.unchecked > 0 || totals.accepted === 0 ? 'unchecked' : 'success', text };
}
