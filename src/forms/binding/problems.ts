import { declarationOf, isWholeFile } from '../../core/render/object.ts';
import { pathAt } from '../../core/yaml/locate.ts';
import { allProblems, reportFor, useAnalysis } from '../../state/analysis.ts';
import type { SelectedObject } from '../../state/objects.ts';
import type { ReportedProblem } from '../../worker/report.ts';

/** By the list that they are picked from, so that paths are worked out in the text that was checked. */
let inFile: { from: unknown; file: string; problems: ReportedProblem[] } | undefined;

/** What the form shows. For a kustomization, all that sits in its file, with paths that lead there. */
export function problemsOf(
  object: SelectedObject | undefined,
): readonly ReportedProblem[] | undefined {
  const analysis = useAnalysis.getState();
  if (!object || !isWholeFile(object.id)) return reportFor(analysis.reports, object?.id)?.problems;
  const [from, node] = [allProblems(analysis), object.written?.read?.node];
  const { file } = declarationOf(object.id);
  if (node && (inFile?.from !== from || inFile.file !== file)) {
    const own = from.filter((problem) => problem.file === file);
    const problems = own.map((problem) => ({
      ...problem,
      path: pathAt(node, problem.range.start),
    }));
    inFile = { from, file, problems };
  }
  return node && inFile?.problems;
}
