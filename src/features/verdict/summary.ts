import { summarize } from '../../core/pipeline/summary.ts';
import type { Tone } from '../../ui/SourceIcon.tsx';
import type { Reports } from '../../worker/report.ts';

function tally(reports: Reports) {
  const totals = { accepted: 0, rejected: 0, unchecked: 0, warnings: 0 };
  for (const inFile of reports.values()) {
    for (const { verdict, problems } of inFile) {
      totals[verdict]++;
      for (const { source } of problems) if (source === 'warning') totals.warnings++;
    }
  }
  return totals;
}

export function verdictOn(reports: Reports, server: string): { tone: Tone; text: string } {
  const totals = tally(reports);
  const text = summarize(totals, server);
  if (totals.rejected > 0) return { tone: 'error', text };
  if (totals.warnings > 0) return { tone: 'warning', text };
  return { tone: totals.unchecked > 0 || totals.accepted === 0 ? 'unchecked' : 'success', text };
}
