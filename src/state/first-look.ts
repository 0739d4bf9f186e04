import { sum } from '../core/base/collections.ts';
import { memoByObject } from '../core/base/memo.ts';
import { createAnalyzer } from '../core/pipeline/analyzer.ts';
import { affectsOthers, isNamespace } from '../core/pipeline/extensions.ts';
import { identityOf } from '../core/schema/identity.ts';
import { documentText } from '../persist/documents.ts';
import type { ObjectRef } from '../persist/workspace.ts';
import { isFromServer, reportOn, type ObjectReport, type Problem } from '../worker/report.ts';
import { useAnalysis } from './analysis.ts';
import { latestWins } from './latest.ts';
import { readAgain, selectedObject } from './objects.ts';
import { isTyped, useWorkspace } from './store.ts';

/** More text would hold up the key that it is checked for. */
const MOST_CHARACTERS = 12_000;

const analyzer = createAnalyzer();

const affectingIn = memoByObject((reports: readonly ObjectReport[]) =>
  reports.filter(affectsOthers),
);

/**
 * A document, then all others that its answer can depend on. Absent if those are more than
 * Namespaces: definitions and policies run the user's expressions, which only a worker can be stopped in.
 */
function withSurroundings(text: string): string[] | undefined {
  const { workspace, reports } = useAnalysis.getState();
  const affecting = [...reports.values()].flatMap(affectingIn);
  if (workspace.settings.baselines?.length || !affecting.every(isNamespace)) return undefined;
  const texts = [text, ...affecting.map(({ ref }) => documentText(workspace, ref)?.text ?? '')];
  if (sum(texts, ({ length }) => length) > MOST_CHARACTERS) return undefined;
  const isAffecting = readAgain(text).objects.some(({ value }) => affectsOthers(identityOf(value)));
  return isAffecting ? undefined : texts;
}

/** The server's findings in the selected document, where they can be had both quickly and exactly. */
async function checkSelected(): Promise<Problem[] | undefined> {
  const object = selectedObject();
  const files = object && withSurroundings(object.text)?.map((text, i) => ({ name: `${i}`, text }));
  if (!files) return undefined;
  const settings = { ...useWorkspace.getState().workspace.settings, cluster: undefined };
  // The worker reports any failure.
  const analysis = await analyzer.analyze(files, settings).catch(() => undefined);
  if (!analysis) return undefined;
  return reportOn({ files, settings }, analysis)
    .flatMap(({ ref, problems }) => (ref.file === '0' ? problems : []))
    .filter(isFromServer);
}

/**
 * A browser paints a key before it reads any message, so the worker's answer is always a frame late.
 * This checks the edited document in the key's own task, and calls `show` with the server's findings.
 */
export function followFirstLook(show: (ref: ObjectRef, problems: Problem[]) => void): () => void {
  const isAnalyzed = () => useAnalysis.getState().workspace === useWorkspace.getState().workspace;
  /** Only keys in this document have come since the worker last caught up, so its reports on the others hold. */
  let knowsOthers = isAnalyzed();

  const look = latestWins(async () => {
    const { workspace, selection } = useWorkspace.getState();
    if (!knowsOthers || !selection) return;
    const problems = await checkSelected();
    if (problems && useWorkspace.getState().workspace === workspace && !isAnalyzed())
      show(selection, problems);
  });

  const stops = [
    useAnalysis.subscribe(() => (knowsOthers ||= isAnalyzed())),
    useWorkspace.subscribe((state, before) => {
      const isKey = isTyped(state, before) && state.change.coalesce !== undefined;
      if (isKey) void look();
      else knowsOthers = isAnalyzed();
    }),
  ];
  // The first run is the slowest, and should fall neither on a key nor on the loading of this code.
  setTimeout(() => void look());
  return () => stops.forEach((stop) => stop());
}
