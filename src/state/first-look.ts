import { deepEqual } from '../core/base/json.ts';
import { createAnalyzer } from '../core/pipeline/analyzer.ts';
import { documentText } from '../persist/documents.ts';
import { sameRef, type ObjectRef, type Workspace } from '../persist/workspace.ts';
import { isFromServer, reportOn, type ObjectReport, type Problem } from '../worker/report.ts';
import { useAnalysis } from './analysis.ts';
import { latestWins } from './latest.ts';
import { isTyped, useWorkspace } from './store.ts';

/** A longer document would hold up the key that it is checked for. */
const MOST_CHARACTERS = 12_000;

const analyzer = createAnalyzer();

const fromServer = (reports: readonly ObjectReport[]) =>
  reports.flatMap(({ problems }) => problems).filter(isFromServer);

/** What the server would say to a document if the workspace held nothing else. */
async function checkAlone(workspace: Workspace, ref: ObjectRef): Promise<Problem[] | undefined> {
  const text = documentText(workspace, ref)?.text;
  if (text === undefined || text.length > MOST_CHARACTERS) return undefined;
  const { baselines: _baselines, cluster: _cluster, ...settings } = workspace.settings;
  const files = [{ name: '', text }];
  // The worker reports any failure.
  const analysis = await analyzer.analyze(files, settings).catch(() => undefined);
  return analysis && fromServer(reportOn({ files, settings }, analysis));
}

/** The selected object, if its document alone gets the answer that the worker last gave. */
async function findIndependent(): Promise<ObjectRef | undefined> {
  const { workspace, reports, selected } = useAnalysis.getState();
  if (!selected || selected.object.baseline) return undefined;
  const { file, document } = selected.ref;
  const known = reports.get(file)?.filter(({ ref }) => ref.document === document) ?? [];
  const alone = await checkAlone(workspace, selected.ref);
  return deepEqual(alone, fromServer(known)) ? selected.ref : undefined;
}

/**
 * A browser paints a key before it reads any message, so the worker's answer is always a frame late.
 * This checks the edited document in the key's own task, and calls `show` with the server's findings.
 */
export function followFirstLook(show: (ref: ObjectRef, problems: Problem[]) => void): () => void {
  let independent: ObjectRef | undefined;

  const compare = latestWins(async () => {
    independent = await findIndependent();
  });

  const look = latestWins(async () => {
    const { workspace, selection } = useWorkspace.getState();
    if (!selection || !sameRef(selection, independent)) return;
    const problems = await checkAlone(workspace, selection);
    const isAhead =
      useWorkspace.getState().workspace === workspace &&
      useAnalysis.getState().workspace !== workspace;
    if (problems && isAhead) show(selection, problems);
  });

  const stops = [
    useAnalysis.subscribe(() => void compare()),
    useWorkspace.subscribe((state, before) => {
      if (isTyped(state, before)) void look();
    }),
  ];
  void compare();
  return () => stops.forEach((stop) => stop());
}
