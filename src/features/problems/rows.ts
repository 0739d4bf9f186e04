import { useMemo } from 'react';
import { groupBy } from '../../core/base/collections.ts';
import { memoByObject, remembered } from '../../core/base/memo.ts';
import { PLAIN } from '../../core/render/object.ts';
import { allProblems, type AnalysisState, useAnalysis } from '../../state/analysis.ts';
import { createViewStore } from '../../state/layout.ts';
import { currentTarget, useWorkspace } from '../../state/store.ts';
import type { ReportedProblem } from '../../worker/report.ts';

const GRAVEST_FIRST = ['error', 'pods', 'warning', 'advice', 'unchecked', 'hint'] as const;

const byGravity = memoByObject((problems: readonly ReportedProblem[]) => {
  const groups = groupBy(problems, ({ hint, refusesPods, source }) =>
    refusesPods ? 'pods' : hint ? 'hint' : source,
  );
  return GRAVEST_FIRST.flatMap((gravity) => groups.get(gravity) ?? []);
});

export const problemRows = (analysis: AnalysisState) => byGravity(allProblems(analysis));

export interface ProblemRow {
  problem: ReportedProblem;
  /** How many more objects it stands for. */
  others: number;
}

/** That a kind cannot be checked in full is said once, however many objects have it. */
export const foldedRows = memoByObject((problems: readonly ReportedProblem[]) => {
  const rows = new Map<ReportedProblem | string, ProblemRow>();
  for (const problem of problems) {
    const { reason, message, fixes } = problem;
    const key = /^(SchemaOnly|NoDefinition)$/.test(reason) && !fixes?.length ? message : problem;
    remembered(rows, key, () => ({ problem, others: -1 })).others++;
  }
  return [...rows.values()];
});

export const useIsNarrowed = createViewStore(false);

/** All of them, or if that was chosen, those of the current target. */
export function useListedProblems(): readonly ReportedProblem[] {
  const all = useAnalysis(problemRows);
  const isNarrowed = useIsNarrowed();
  const only = useWorkspace((state) => (isNarrowed ? currentTarget(state) : undefined));
  return useMemo(
    () =>
      only === undefined ? all : all.filter(({ targets = [PLAIN.id] }) => targets.includes(only)),
    [all, only],
  );
}
