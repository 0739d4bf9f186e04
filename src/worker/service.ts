import type { ReferenceMemory } from '../core/advice/broken.ts';
import { type Backlog, emptyBacklog } from '../core/base/backlog.ts';
import { groupBy } from '../core/base/collections.ts';
import { deepEqual } from '../core/base/json.ts';
import { memoByObject } from '../core/base/memo.ts';
import { settingsFileIn } from '../core/files/settings-file.ts';
import type { AnalyzedDocument } from '../core/pipeline/analysis.ts';
import { createInspector } from '../core/pipeline/analyzer.ts';
import type { Inspection } from '../core/pipeline/findings/diagnostics.ts';
import type { FormerNames } from '../core/references/former-names.ts';
import { declarationOf, type ObjectId, PLAIN } from '../core/render/object.ts';
import type { Haste } from '../core/targets/build-all.ts';
import type { ProjectOptions } from '../core/targets/project.ts';
import { applyPatch, type Patch } from '../persist/patch.ts';
import { EMPTY_WORKSPACE, type Workspace } from '../persist/workspace.ts';
import { queries, type QueryContext, type QueryInput, type QueryName } from './queries.ts';
import { reportOn } from './report-on.ts';
import { diffReports, diffTargets, type Reports } from './report.ts';

/** What only the worker knows of the selected object. It is sent for each keystroke. */
export type Selected = Pick<AnalyzedDocument, 'stored' | 'baseline' | 'written'>;

/** The page reads a plain object itself, which costs less than sending it. */
const selectedOf = ({ target, stored, baseline, written }: AnalyzedDocument): Selected =>
  target === PLAIN.id ? { stored, baseline } : { stored, baseline, written };

/** The analyzer forgets its answers when its options change, and no answer depends on the nodes. */
const inputsOf = ({ files, settings }: Workspace) =>
  [files, { ...settings, cluster: undefined }] as const;

const sizeOf = ({ builds, reviews }: Backlog) => builds.length + reviews.length;

const underSettings = memoByObject(async (workspace: Workspace) => {
  const file = settingsFileIn(workspace.files);
  if (!file) return { workspace, settingsFile: undefined };
  return (await import('./settings-file.ts')).underSettingsFile(workspace, file);
});

/** The workspace under its settings file, and in its cluster. `kept` is the revision of the browser's own. */
async function settleUnder(given: Workspace, kept: string | undefined) {
  const { workspace, settingsFile } = await underSettings(given);
  const named = settingsFile?.snapshot;
  if (!(workspace.settings.snapshot ?? named ?? kept))
    return { workspace, settingsFile, cluster: undefined };
  const { inCluster } = await import('./cluster.ts');
  return { ...(await inCluster(workspace, named, kept)), settingsFile };
}

export interface Recollection {
  /** Given for a workspace that does not follow on from the last: what is remembered of it. */
  formerNames?: FormerNames;
  isTyping?: boolean;
}

export interface FindingsRequest extends Recollection {
  selection?: ObjectId;
  /** That of the browser's own cluster. */
  revision?: string;
  /** What has changed and the selected target go first, and the rest may be left for `catchUp`. */
  isUrgent?: boolean;
}

/** The next key waits for this long at most. */
const CATCH_UP_MS = 8;

/** The worker's side: a copy of the workspace, kept in step by the patch in each request. */
export function createService(options?: ProjectOptions) {
  const analyzer = createInspector(options);
  let workspace = EMPTY_WORKSPACE;
  let latest: { workspace: Workspace; inspection: Inspection } | undefined;
  let sent: ReturnType<typeof reportOn> & { byFile: Reports } = {
    objects: [],
    targets: [],
    byFile: new Map(),
  };

  let memory: ReferenceMemory | undefined;
  let kept: string | undefined;
  let backlog = emptyBacklog();

  const settle = (given: Workspace) => settleUnder(given, kept);

  function follow(revision: string | undefined) {
    if (kept !== revision) latest = undefined;
    kept = revision;
  }

  const analyze = (variation: Workspace, haste?: Haste) =>
    analyzer.inspect(...inputsOf(variation), memory, haste);

  /** Nothing can have broken before the first edit, so the code for it loads only then. */
  async function recall(patch: Patch | undefined, { formerNames, isTyping }: Recollection) {
    if (formerNames) memory = latest = undefined;
    if (!memory && (formerNames ? formerNames.length > 0 : patch)) {
      const loaded = await import('../core/advice/broken.ts').catch(() => undefined);
      memory = loaded && new loaded.ReferenceMemory(formerNames ?? []);
      if (memory && !formerNames) await analyze((await settle(workspace)).workspace);
    }
    if (memory) memory.isTyping = isTyping === true;
  }

  async function analyzed(haste?: Haste) {
    if (latest?.workspace === workspace) return latest.inspection;
    const inspection = await analyze((await settle(workspace)).workspace, haste);
    latest = sizeOf(backlog) === 0 ? { workspace, inspection } : undefined;
    return inspection;
  }

  return {
    /** Answers with what differs from its previous answer. */
    async findings(patch: Patch | undefined, request: FindingsRequest = {}) {
      const { selection, revision, isUrgent } = request;
      const selected = selection ? declarationOf(selection).target : PLAIN.id;
      backlog = emptyBacklog();
      follow(revision);
      await recall(patch, request);
      const known = memory?.formerNames;
      if (patch) workspace = applyPatch(workspace, patch);
      const inspection = await analyzed(isUrgent ? { selected, backlog } : undefined);
      const { settingsFile, cluster } = await settle(workspace);
      const before = sent;
      const next = reportOn(workspace, inspection, before.objects);
      sent = { ...next, byFile: groupBy(next.objects, ({ file }) => file) };
      const object = inspection.documents.find(({ id }) => id === selection);
      return {
        reports: diffReports(before.byFile, sent.byFile),
        targets: diffTargets(before.targets, sent.targets),
        settingsFile,
        cluster,
        formerNames: deepEqual(known, memory?.formerNames) ? undefined : memory?.formerNames,
        selected: object && selectedOf(object),
        targetsToCome: backlog.builds.length,
        reviewsToCome: backlog.reviews.length,
      };
    },

    /** Does a little of what the last findings left out, and says how much remains. */
    catchUp(): number {
      const until = performance.now() + CATCH_UP_MS;
      do (backlog.builds.pop() ?? backlog.reviews.pop())?.();
      while (sizeOf(backlog) > 0 && performance.now() < until);
      return sizeOf(backlog);
    },

    async query<N extends QueryName>(
      patch: Patch | undefined,
      target: string,
      name: N,
      input: QueryInput<N>,
      revision?: string,
    ) {
      follow(revision);
      if (patch) workspace = applyPatch(workspace, patch);
      const { workspace: settled } = await settle(workspace);
      const context: QueryContext = {
        workspace: settled,
        snapshot: settled.settings.snapshot,
        target,
        project: analyzer.project,
        analyzed,
        analyze,
        documentOf: (id) => analyzer.objectIn(...inputsOf(settled), id),
        tryOut: () => analyzer.tryOutIn(...inputsOf(settled), target),
        originsOf: (object) => analyzer.originsIn(...inputsOf(settled), object),
      };
      return queries[name](context, input);
    },
  };
}

export type Service = ReturnType<typeof createService>;
