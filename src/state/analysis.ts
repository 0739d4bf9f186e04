import { create } from 'zustand';
import { EMPTY_WORKSPACE, sameRef, type ObjectRef, type Workspace } from '../persist/workspace.ts';
import { Connection, WorkerLost } from '../worker/connection.ts';
import { applyReportChanges, type ObjectReport, type Reports } from '../worker/report.ts';
import type { Selected } from '../worker/service.ts';
import { latestWins } from './latest.ts';
import { messageOf } from './notices.ts';
import { afterInput, afterPaint } from './pacing.ts';
import { useProgress, withProgress } from './progress.ts';
import { useWorkspace } from './store.ts';

export interface AnalysisState {
  /** The workspace that the reports describe. It trails the current one while the worker runs. */
  workspace: Workspace;
  reports: Reports;
  selected?: { ref: ObjectRef; object: Selected };
  /** Why there are no reports. */
  failure?: string;
}

const NO_REPORTS: Reports = new Map();

export const useAnalysis = create<AnalysisState>(() => ({
  workspace: EMPTY_WORKSPACE,
  reports: NO_REPORTS,
}));

/** The worker, and the reports from which its next answer will say what differs. */
let link: { connection: Connection; reports: Reports } | undefined;

async function analyze({ mayRestart } = { mayRestart: true }): Promise<void> {
  const { workspace, selection: ref } = useWorkspace.getState();
  link ??= { connection: new Connection(), reports: NO_REPORTS };
  try {
    const { changes, selected: object } = await link.connection.send(workspace, (service, patch) =>
      service.findings(patch, ref),
    );
    link.reports = applyReportChanges(link.reports, changes);
    await afterInput();
    const selected = ref && object && { ref, object };
    useAnalysis.setState({ workspace, reports: link.reports, selected }, true);
  } catch (error) {
    useAnalysis.setState({ workspace, reports: NO_REPORTS, failure: messageOf(error) }, true);
    if (!(error instanceof WorkerLost)) return;
    link = undefined;
    if (mayRestart) await analyze({ mayRestart: false });
  }
}

const CHECKING = 'Checking objects…';

/** Settles once the reports describe the current workspace. */
export const refreshAnalysis = latestWins(() => withProgress(CHECKING, () => analyze()));

export function startAnalysis(): void {
  useWorkspace.subscribe((state, before) => {
    if (state.workspace !== before.workspace || state.selection !== before.selection) {
      void refreshAnalysis();
    }
  });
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

/** True once the reports have trailed the text for long enough to mislead. */
export function useIsBehind(): boolean {
  return useProgress((all) => [...all.values()].some(({ label }) => label === CHECKING));
}

export function reportFor(reports: Reports, ref: ObjectRef | undefined): ObjectReport | undefined {
  return ref && reports.get(ref.file)?.find((report) => sameRef(report.ref, ref));
}

/** Absent for a moment after selecting. */
export function useSelectedAnalysis(): Selected | undefined {
  const selection = useWorkspace((state) => state.selection);
  return useAnalysis(({ selected }) =>
    sameRef(selected?.ref, selection) ? selected?.object : undefined,
  );
}
