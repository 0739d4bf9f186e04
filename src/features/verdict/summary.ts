import { summarize, tally, wouldFail } from '../../core/pipeline/findings/summary.ts';
import { allProblems, allReports, type Findings } from '../../state/analysis.ts';
import type { Tone } from '../../ui/feedback/SourceIcon.tsx';

export function verdictOn(findings: Findings, server: string): { tone: Tone; text: string } {
  const totals = tally(allReports(findings.reports), allProblems(findings), findings.targets);
  const text = summarize(totals, server);
  if (findings.settingsFile?.problems.length)
    return { tone: 'error', text: `The settings file has errors; ${text}` };
  if (wouldFail(totals)) return { tone: 'error', text };
  if (totals.warnings > 0) return { tone: 'warning', text };
  return {
    tone:
      totals.unchecked + totals.partialTargets > 0 || totals.accepted === 0
        ? 'unchecked'
        : 'success',
    text,
  };
}
