import { BROKEN_REFERENCE } from '../../core/advice/rule.ts';
import { memoByObject } from '../../core/base/memo.ts';
import { allReports } from '../../state/analysis.ts';
import type { Stranded } from '../../worker/map.ts';
import type { Reports } from '../../worker/report.ts';

export const strandedIn = memoByObject((reports: Reports): Stranded =>
  allReports(reports).flatMap(({ problems }) =>
    problems.filter(({ reason }) => reason === BROKEN_REFERENCE),
  ),
);
