import { groupBy } from '../core/base/collections.ts';
import type { AnalyzedDocument } from '../core/pipeline/analysis.ts';
import { createInspector } from '../core/pipeline/analyzer.ts';
import { objectId } from '../core/render/object.ts';
import { applyPatch, type Patch } from '../persist/patch.ts';
import {
  EMPTY_WORKSPACE,
  sameRef,
  type ObjectRef,
  type Settings,
  type Workspace,
} from '../persist/workspace.ts';
import {
  queries,
  type Analyzed,
  type QueryContext,
  type QueryInput,
  type QueryName,
} from './queries.ts';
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

const inputsOf = ({ files, settings }: Workspace) => [files, optionsIn(settings)] as const;

/** The worker's side: a copy of the workspace, kept in step by the patch in each request. */
export function createService() {
  const analyzer = createInspector();
  let workspace = EMPTY_WORKSPACE;
  let latest: (Analyzed & { reports: ObjectReport[] }) | undefined;
  let delivered: Reports = new Map();

  const analyze = (variation: Workspace) => analyzer.analyze(...inputsOf(variation));

  async function analyzed() {
    if (latest?.workspace === workspace) return latest;
    const analysis = await analyze(workspace);
    const reports = reportOn(workspace, analysis, latest?.reports);
    return (latest = { workspace, analysis, reports, refAt: (index) => reports[index]?.ref });
  }

  const documentOf = (ref: ObjectRef) =>
    analyzer.objectIn(...inputsOf(workspace), objectId('', ref));

  return {
    async findings(patch: Patch | undefined, selection?: ObjectRef): Promise<Findings> {
      if (patch) workspace = applyPatch(workspace, patch);
      const { analysis, reports } = await analyzed();
      const before = delivered;
      delivered = groupBy(reports, ({ ref }) => ref.file);
      const object = analysis.documents[reports.findIndex(({ ref }) => sameRef(ref, selection))];
      return {
        changes: diffReports(before, delivered),
        selected: object && { stored: object.stored, baseline: object.baseline },
      };
    },

    async query<N extends QueryName>(patch: Patch | undefined, name: N, input: QueryInput<N>) {
      if (patch) workspace = applyPatch(workspace, patch);
      const context: QueryContext = {
        workspace,
        analyzed,
        analyze,
        documentOf,
        tryOut: () => analyzer.tryOutIn(...inputsOf(workspace)),
        originsOf: (object) => analyzer.originsIn(...inputsOf(workspace), object),
      };
      return queries[name](context, input);
    },
  };
}

export type Service = ReturnType<typeof createService>;
