import { groupBy } from '../../core/base/collections.ts';
import { memoByObject } from '../../core/base/memo.ts';
import { allProblems, type AnalysisState } from '../../state/analysis.ts';
import type { ReportedProblem } from '../../worker/report.ts';

const GRAVEST_FIRST = ['error', 'warning', 'advice', 'unchecked', 'hint'] as const;

const byGravity = memoByObject((problems: readonly ReportedProblem[]) => {
  const groups = groupBy(problems, ({ hint, source }) => (hint ? 'hint' : source));
  return GRAVEST_FIRST.flatMap((gravity) => groups.get(gravity) ?? []);
});

export const problemRows = (analysis: AnalysisState) => byGravity(allProblems(analysis));
