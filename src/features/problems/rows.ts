import type { Source } from '../../core/base/finding.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import type { AnalysisState } from '../../state/analysis.ts';
import type { ObjectReport, Problem, Reports } from '../../worker/report.ts';

export interface ProblemRow {
  report: ObjectReport;
  problem: Problem;
}

/** Gravest first, and within that in the order of the text. */
function listProblems(reports: Reports, files: readonly SourceFile[]): ProblemRow[] {
  const groups: Record<Source | 'hint', ProblemRow[]> = {
    error: [],
    warning: [],
    advice: [],
    unchecked: [],
    hint: [],
  };
  for (const { name } of files) {
    for (const report of reports.get(name) ?? []) {
      for (const problem of report.problems) {
        groups[problem.hint ? 'hint' : problem.source].push({ report, problem });
      }
    }
  }
  return Object.values(groups).flat();
}

let latest: { reports: Reports; rows: ProblemRow[] } | undefined;

/** The same list for as long as the findings are the same, for every part of the page that asks. */
export function problemRows({ reports, workspace }: AnalysisState): readonly ProblemRow[] {
  if (latest?.reports !== reports)
    latest = { reports, rows: listProblems(reports, workspace.files) };
  return latest.rows;
}
