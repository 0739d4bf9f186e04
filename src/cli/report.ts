import { positionFinder } from '../core/base/position.ts';
import { serverName } from '../core/base/versions.ts';
import type { Diagnostic } from '../core/base/finding.ts';
import type { Analysis, SourceFile } from '../core/pipeline/analysis.ts';
import { summarize, tally } from '../core/pipeline/findings/summary.ts';
import type { SecretContext } from '../core/secrets/omissions.ts';
import { createLogFilter } from '../core/pipeline/findings/log-filter.ts';

/** What every format prints. It holds no object, so no Secret's value reaches a log. */
export function reportOn(
  files: readonly SourceFile[],
  { documents, diagnostics, targets }: Analysis,
  version: string,
  secrets?: SecretContext,
) {
  const finders = new Map(files.map(({ name, text }) => [name, positionFinder(text)]));
  const positionIn = (file: string, offset: number) =>
    finders.get(file)?.(offset) ?? { line: 1, column: 1 };
  const totals = tally(documents, diagnostics, targets);
  const loggable = createLogFilter(diagnostics.length > 0 ? files : [], secrets, targets);

  function placed(diagnostic: Diagnostic) {
    const { file, document, source, hint, refusesPods, reason, range, targets } = diagnostic;
    const { field, message } = loggable.finding(diagnostic, documents[document]);
    const [start, end] = [positionIn(file, range.start), positionIn(file, range.end)];
    return {
      file,
      start,
      end,
      document,
      source,
      hint,
      refusesPods,
      reason,
      field,
      message,
      targets,
    };
  }
  return {
    kubernetes: version,
    summary: summarize(totals, serverName(version)),
    totals,
    targets: targets.map(({ target: { id, renderer }, build }) => ({ id, renderer, build })),
    documents: documents.map((document) => {
      const { target, file, verdict, podsRefused } = document;
      return { target, file, ...loggable.identity(document), verdict, podsRefused };
    }),
    diagnostics: diagnostics.map(placed),
  };
}

export type Report = ReturnType<typeof reportOn>;
