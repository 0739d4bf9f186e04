import { BROKEN_REFERENCE } from '../../src/core/advice/rule.ts';
import { deepEqual } from '../../src/core/base/json.ts';
import { DEFAULT_VERSION, serverName } from '../../src/core/base/versions.ts';
import { type Analysis, createAnalyzer } from '../../src/core/index.ts';
import { summarize, tally } from '../../src/core/pipeline/findings/summary.ts';
import type { Workspace } from '../../src/persist/workspace.ts';

let last: { workspace: Workspace; analysis: Analysis } | undefined;

/** By an analyzer that has seen no earlier revision, so that nothing stale can agree with it. */
export async function analyzeAfresh(workspace: Workspace): Promise<Analysis> {
  if (!last || JSON.stringify(last.workspace) !== JSON.stringify(workspace))
    last = {
      workspace,
      analysis: await createAnalyzer().analyze(workspace.files, workspace.settings),
    };
  return last.analysis;
}

export interface ShownFindings {
  verdict: string;
  /** The rows of Problems that are drawn. Absent while another tab is in front. */
  rows?: { reason: string; message: string }[];
  /** Whether those are all that there are, for every target. */
  areAll: boolean;
}

/** Where the verdict and Problems differ from a fresh analysis. */
export async function staleFindings(workspace: Workspace, shown: ShownFindings) {
  const { documents, diagnostics, targets } = await analyzeAfresh(workspace);
  const server = serverName(workspace.settings.version ?? DEFAULT_VERSION);
  const verdict = summarize(tally(documents, diagnostics, targets), server);
  if (shown.verdict !== verdict) return [`The verdict is “${shown.verdict}”, not “${verdict}”.`];
  // Only the page knows what a reference used to find, and says that in place of other advice.
  const rows = shown.rows?.filter(({ reason }) => reason !== BROKEN_REFERENCE) ?? [];
  const remembers = rows.length !== shown.rows?.length;
  const unlisted = [...diagnostics];
  const extra = rows.filter(({ message }) => {
    const index = unlisted.findIndex((one) => one.message === message);
    if (index >= 0) unlisted.splice(index, 1);
    return index < 0;
  });
  const missing = unlisted.filter(
    ({ source }) => shown.areAll && !(remembers && source === 'advice'),
  );
  return [
    ...extra.map(({ message }) => `Problems has a row too many: ${message}`),
    ...missing.map(({ message }) => `Problems lacks: ${message}`),
  ];
}

/** The targets that both workspaces have, and whose objects differ. */
export async function changedTargets(before: Workspace, after: Workspace): Promise<string[]> {
  const [was, is] = [await analyzeAfresh(before), await analyzeAfresh(after)];
  const objectsOf = ({ documents }: Analysis, id: string) =>
    documents.filter(({ target }) => target === id).map(({ written }) => written);
  return was.targets
    .map(({ target }) => target.id)
    .filter((id) => is.targets.some(({ target }) => target.id === id))
    .filter((id) => !deepEqual(objectsOf(was, id), objectsOf(is, id)));
}
