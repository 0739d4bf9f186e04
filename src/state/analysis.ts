import { create } from 'zustand';
import { groupBy } from '../core/base/collections.ts';
import { messageOf } from '../core/base/errors.ts';
import { deepEqual } from '../core/base/json.ts';
import { memoByObject } from '../core/base/memo.ts';
import type { FormerNames } from '../core/references/former-names.ts';
import { declarationOf, type ObjectId } from '../core/render/object.ts';
import type { ClusterSummary } from '../core/snapshot/snapshot.ts';
import { CLUSTER_REVISION, clusterRevision } from '../persist/last-used.ts';
import { spliceList } from '../persist/patch.ts';
import { EMPTY_WORKSPACE, type Workspace } from '../persist/workspace.ts';
import { Connection, WorkerLost } from '../worker/connection.ts';
import {
  applyReportChanges,
  type ObjectReport,
  type ReportedProblem,
  type Reports,
  type SettingsReport,
  type TargetReport,
} from '../worker/report.ts';
import type { Selected } from '../worker/service.ts';
import { latestWins } from './latest.ts';
import { afterInput, afterPaint, noteMarked } from './pacing.ts';
import { useProgress, withProgress } from './progress.ts';
import { project } from './reader.ts';
import { useSelectedId, useWorkspace, type WorkspaceState } from './store.ts';

export interface Findings {
  reports: Reports;
  /** The overlays and charts. */
  targets: readonly TargetReport[];
  settingsFile?: SettingsReport;
}

export interface AnalysisState extends Findings {
  /** The workspace that the reports describe. It trails the current one while the worker runs. */
  workspace: Workspace;
  selected?: { id: ObjectId; object: Selected };
  /** The user's cluster, if the reports assume one. */
  cluster?: ClusterSummary;
  /** How many targets are still to be rendered, after a first answer about the selected one. */
  targetsToCome?: number;
  /** How many reports are from before an edit to something that their objects depend on. */
  reviewsToCome?: number;
  /** Why there are no reports. */
  failure?: string;
}

const NO_FINDINGS: Findings = { reports: new Map(), targets: [] };

export const useAnalysis = create<AnalysisState>(() => ({
  workspace: EMPTY_WORKSPACE,
  ...NO_FINDINGS,
}));

/** The worker's last answer. The editor marks it at once, and the views follow when that is painted. */
export const useAnswer = create<AnalysisState>(() => useAnalysis.getState());

const show = latestWins(async () => {
  if (useWorkspace.getState().change.origin === 'editor') await afterPaint();
  await afterInput();
  useAnalysis.setState(useAnswer.getState(), true);
});

let shown: Promise<void> | undefined;

/** The next key's request does not wait for the views. */
function publish(answer: AnalysisState): void {
  useAnswer.setState(answer, true);
  noteMarked();
  shown = show();
}

/** The ids of the targets that the worker has begun to render for its next answer. */
export const useRendering = create<readonly string[]>(() => []);

const noteRendering = (id: string) => useRendering.setState((ids) => [...ids, id], true);

/** The worker, and the findings from which its next answer will say what differs. */
let link: { connection: Connection; findings: Findings; formerNames?: FormerNames } | undefined;

/** Gives the size of the worker's backlog, which only an urgent answer leaves. */
async function analyze(isUrgent: boolean): Promise<number> {
  const { workspace, selection, formerNames, change } = useWorkspace.getState();
  const id = selection?.object;
  useRendering.setState([], true);
  link ??= { connection: new Connection(noteRendering), findings: NO_FINDINGS };
  const request = {
    selection: id,
    revision: clusterRevision(),
    isUrgent,
    formerNames: link.formerNames === formerNames ? undefined : formerNames,
    isTyping: change.isTyping,
  };
  const { selected: object, ...changes } = await link.connection.send(workspace, (service, patch) =>
    service.findings(patch, request),
  );
  link.formerNames = changes.formerNames ?? formerNames;
  if (changes.formerNames && useWorkspace.getState().formerNames === formerNames)
    useWorkspace.setState({ formerNames: changes.formerNames });
  const { settingsFile } = link.findings;
  link.findings = {
    settingsFile: deepEqual(settingsFile, changes.settingsFile)
      ? settingsFile
      : changes.settingsFile,
    reports: applyReportChanges(link.findings.reports, changes.reports),
    targets: spliceList(link.findings.targets, changes.targets),
  };
  // Whoever hears of a target can then render it.
  const targets = link.findings.targets.map(({ target }) => target);
  if (targets.length > 0) await project.load(targets, workspace.files);
  const selected = id && object && { id, object };
  const known = useAnswer.getState().cluster;
  const cluster = deepEqual(known, changes.cluster) ? known : changes.cluster;
  const { targetsToCome, reviewsToCome } = changes;
  publish({ workspace, ...link.findings, selected, cluster, targetsToCome, reviewsToCome });
  return targetsToCome + reviewsToCome;
}

const differs = (a: WorkspaceState, b: WorkspaceState) =>
  a.workspace !== b.workspace || a.selection?.object !== b.selection?.object;

/** Until the reports leave nothing out. The backlog is done in steps, so that a key can come between. */
async function analyzeAll(onProgress: (done: number) => void, mayRestart = true): Promise<void> {
  let asked = useWorkspace.getState();
  const hasMovedOn = () => differs(useWorkspace.getState(), asked);
  try {
    for (let backlog = await analyze(true); link && backlog > 0;) {
      for (let left = backlog; left > 0 && !hasMovedOn(); onProgress(1 - left / backlog))
        left = await link.connection.send(asked.workspace, (service) => service.catchUp());
      const isUrgent = hasMovedOn();
      asked = useWorkspace.getState();
      backlog = await analyze(isUrgent);
    }
  } catch (error) {
    publish({ workspace: asked.workspace, ...NO_FINDINGS, failure: messageOf(error) });
    if (!(error instanceof WorkerLost)) return;
    link = undefined;
    if (mayRestart) await analyzeAll(onProgress, false);
  }
}

const CHECKING = 'Checking objects…';

const ask = latestWins(() => withProgress(CHECKING, analyzeAll));

/** Settles once the reports describe the current workspace. */
export async function refreshAnalysis(): Promise<void> {
  do {
    await ask();
    await shown;
  } while (useAnalysis.getState().workspace !== useWorkspace.getState().workspace);
}

export function startAnalysis(): void {
  // Another tab has been given a cluster.
  addEventListener('storage', ({ key }) => key === CLUSTER_REVISION && void ask());
  useWorkspace.subscribe((state, before) => {
    if (differs(state, before)) void ask();
  });
}

/** Lets broken references stand as they are, as when the cluster has what they name. */
export function forgetFormerNames(): void {
  useWorkspace.setState({ formerNames: [] });
  void ask();
}

const hasAnswered = ({ workspace }: AnalysisState) => workspace !== EMPTY_WORKSPACE;

let firstVerdict: Promise<void> | undefined;

/** Runs `work` once the first findings, or the first failure, are painted. For loading what they do not need. */
export async function afterFirstVerdict<T>(work: () => Promise<T>): Promise<T> {
  firstVerdict ??= new Promise((resolve) => {
    if (hasAnswered(useAnalysis.getState())) resolve(undefined);
    else useAnalysis.subscribe(resolve);
  }).then(afterPaint);
  await firstVerdict;
  return work();
}

/** False until the first findings, or the first failure, have arrived. */
export function useHasAnswered(): boolean {
  return useAnalysis(hasAnswered);
}

export const useHasTargets = () => useAnalysis(({ targets }) => targets.length > 0);

/** True once the reports have trailed the text for long enough to mislead. */
export function useIsBehind(): boolean {
  return useProgress((all) => [...all.values()].some(({ label }) => label === CHECKING));
}

export function reportFor(reports: Reports, id: ObjectId | undefined): ObjectReport | undefined {
  return id && reports.get(declarationOf(id).file)?.find((report) => report.id === id);
}

export function titleOf({ id, kind, name }: ObjectReport): string {
  return `${kind} ${name}`.trim() || `Document ${declarationOf(id).document + 1}`;
}

export const allReports = memoByObject((reports: Reports) => [...reports.values()].flat());

export const reportsByTarget = memoByObject((reports: Reports) =>
  groupBy(allReports(reports), ({ target }) => target),
);

let listed: (Findings & { problems: ReportedProblem[] }) | undefined;

/** Each problem once. It is the same list for as long as the findings are the same. */
export function allProblems({
  reports,
  targets,
  settingsFile,
}: Findings): readonly ReportedProblem[] {
  if (
    listed?.reports !== reports ||
    listed.targets !== targets ||
    listed.settingsFile !== settingsFile
  ) {
    const all = [settingsFile, ...targets, ...allReports(reports)].flatMap(
      (one) => one?.problems ?? [],
    );
    listed = { reports, targets, settingsFile, problems: all.filter(({ isRepeat }) => !isRepeat) };
  }
  return listed.problems;
}

/** Absent for a moment after selecting. */
export function useSelectedAnalysis(): Selected | undefined {
  const id = useSelectedId();
  return useAnalysis(({ selected }) => (selected?.id === id ? selected?.object : undefined));
}
