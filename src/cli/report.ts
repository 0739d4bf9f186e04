import { positionFinder } from '../core/base/position.ts';
import { serverName } from '../core/base/versions.ts';
import type { Diagnostic } from '../core/base/finding.ts';
import type { Analysis, AnalyzedDocument, SourceFile } from '../core/pipeline/analysis.ts';
import { summarize, tally } from '../core/pipeline/findings/summary.ts';
import { treeOf } from '../core/render/memory-tree.ts';
import type { SecretContext } from '../core/secrets/omissions.ts';
import { templateAbove } from './helm-source.ts';
import { createLogFilter } from '../core/pipeline/findings/log-filter.ts';

/** What every format prints. It holds no object, so no Secret's value reaches a log. */
export function reportOn(
  files: readonly SourceFile[],
  { documents, diagnostics, targets }: Analysis,
  version: string,
  secrets?: SecretContext,
  shorten = (name: string) => name,
) {
  const finders = new Map(files.map(({ name, text }) => [name, positionFinder(text)]));
  const positionIn = (file: string, offset: number) =>
    finders.get(file)?.(offset) ?? { line: 1, column: 1 };
  const totals = tally(documents, diagnostics, targets);
  const loggable = createLogFilter(diagnostics.length > 0 ? files : [], secrets, targets);

  function templateOf({ target, file, range }: AnalyzedDocument) {
    return target ? undefined : templateAbove(treeOf(files).read(file)?.text ?? '', range);
  }
  const templates = documents.map(templateOf);

  function placed(diagnostic: Diagnostic) {
    const { file, document, source, hint, refusesPods, reason, range, targets } = diagnostic;
    const { field, message } = loggable.finding(diagnostic, documents[document]);
    const [start, end] = [positionIn(file, range.start), positionIn(file, range.end)];
    return {
      file: shorten(file),
      start,
      end,
      document,
      source,
      hint,
      refusesPods,
      reason,
      field,
      message,
      targets: targets?.map(shorten),
      template: templates[document],
    };
  }
  return {
    kubernetes: version,
    summary: summarize(totals, serverName(version)),
    totals,
    targets: targets.map(({ target: { id, renderer }, build }) => ({
      id: shorten(id),
      renderer,
      build,
    })),
    documents: documents.map((document, index) => {
      const { target, file, verdict, uncheckedAs, podsRefused } = document;
      return {
        target: shorten(target),
        file: shorten(file),
        template: templates[index],
        ...loggable.identity(document),
        verdict,
        uncheckedAs,
        podsRefused,
      };
    }),
    diagnostics: diagnostics.map(placed),
  };
}

export type Report = ReturnType<typeof reportOn>;

export type ReportedFinding = Report['diagnostics'][number];
