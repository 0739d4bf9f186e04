import { groupBy } from '../core/base/collections.ts';
import type { AnalyzedDocument } from '../core/pipeline/analysis.ts';
import { createInspector } from '../core/pipeline/analyzer.ts';
import { manifestsAmong } from '../core/pipeline/files.ts';
import { applyPatch, type Patch } from '../persist/patch.ts';
import {
  EMPTY_WORKSPACE,
  sameRef,
  type ObjectRef,
  type Settings,
  type Workspace,
} from '../persist/workspace.ts';
import { queries, type QueryContext, type QueryInput, type QueryName } from './queries.ts';
import {
  diffReports,
  reportOn,
  type ObjectReport,
  type ReportChanges,
  type Reports,
} from './report.ts';

/** What only the worker knows of the selected object. It is sent for each keystroke. */
export type Selected = Pick<AnalyzedDocument, 'stored' | 'baseline'>;

export interface Findings {
  /** What differs from the previous answer. */
  changes: ReportChanges;
  selected?: Selected;
}

/** The analyzer forgets its answers when its options change, and no answer depends on the nodes. */
const optionsIn = (settings: Settings): Settings => ({ ...settings, cluster: undefined });

/** The worker's side: a copy of the workspace, kept in step by the patch in each request. */
export function createService() {
  const analyzer = createInspector();
  let workspace = EMPTY_WORKSPACE;
  let latest: (QueryContext & { reports: ObjectReport[] }) | undefined;
  let delivered: Reports = new Map();

  const analyze = ({ files, settings }: Workspace) =>
    analyzer.analyze(manifestsAmong(files), optionsIn(settings));

  async function catchUp(patch: Patch | undefined) {
    if (patch) workspace = applyPatch(workspace, patch);
    if (latest?.workspace === workspace) return latest;
    const analysis = await analyze(workspace);
    const reports = reportOn(workspace, analysis, latest?.reports);
    latest = {
      workspace,
      analysis,
      analyze,
      tryOut: () =>
        analyzer.tryOutIn(manifestsAmong(workspace.files), optionsIn(workspace.settings)),
      originsOf: (object) =>
        analyzer.originsIn(manifestsAmong(workspace.files), optionsIn(workspace.settings), object),
      reports,
      documentOf: (ref) => analysis.documents[reports.findIndex((one) => sameRef(one.ref, ref))],
      refAt: (index) => reports[index]?.ref,
    };
    return latest;
  }

  return {
    async findings(patch: Patch | undefined, selection?: ObjectRef): Promise<Findings> {
      const { reports, documentOf } = await catchUp(patch);
      const before = delivered;
      delivered = groupBy(reports, ({ ref }) => ref.file);
      const object = selection && documentOf(selection);
      return {
        changes: diffReports(before, delivered),
        selected: object && { stored: object.stored, baseline: object.baseline },
      };
    },

    async query<N extends QueryName>(patch: Patch | undefined, name: N, input: QueryInput<N>) {
      return queries[name](await catchUp(patch), input);
    },
  };
}

export type Service = ReturnType<typeof createService>;
