import { useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Source } from '../../core/base/finding.ts';
import { useAnalysis } from '../../state/analysis.ts';
import type { ObjectReport, Problem, Reports } from '../../worker/report.ts';

export interface ProblemRow {
  report: ObjectReport;
  problem: Problem;
}

/** Gravest first, and within that in the order of the text. */
function listProblems(reports: Reports, fileNames: readonly string[]): ProblemRow[] {
  const groups: Record<Source | 'hint', ProblemRow[]> = {
    error: [],
    warning: [],
    advice: [],
    unchecked: [],
    hint: [],
  };
  for (const name of fileNames) {
    for (const report of reports.get(name) ?? []) {
      for (const problem of report.problems) {
        groups[problem.hint ? 'hint' : problem.source].push({ report, problem });
      }
    }
  }
  return Object.values(groups).flat();
}

export function useProblemRows(): ProblemRow[] {
  const reports = useAnalysis((state) => state.reports);
  const names = useAnalysis(useShallow((state) => state.workspace.files.map(({ name }) => name)));
  return useMemo(() => listProblems(reports, names), [reports, names]);
}
