import type { Analysis, AnalyzedDocument } from '../core/pipeline/analysis.ts';
import type { TracedObject } from '../core/pipeline/origins.ts';
import type { TryOut } from '../core/update/try-out.ts';
import type { ObjectRef, Workspace } from '../persist/workspace.ts';
import type { VerdictsRequest } from './placement.ts';
import type { StaticPodRequest } from './static-pod.ts';
import type { FieldRequest, StoredRequest } from './stored.ts';
import type { VersionPair } from './versions.ts';

export interface Analyzed {
  workspace: Workspace;
  analysis: Analysis;
  /** The name by which the page knows `analysis.documents[index]`. */
  refAt: (index: number) => ObjectRef | undefined;
}

export interface QueryContext {
  workspace: Workspace;
  /** Reviews every object. A query about one needs only `documentOf`. */
  analyzed: () => Promise<Analyzed>;
  /** Analyses a variation of the workspace, reusing what is unchanged. */
  analyze: (workspace: Workspace) => Promise<Analysis>;
  tryOut: () => Promise<TryOut>;
  originsOf: (object: AnalyzedDocument) => Promise<TracedObject | undefined>;
  documentOf: (ref: ObjectRef) => Promise<AnalyzedDocument | undefined>;
}

/**
 * Work that only an open panel needs. It runs in a second worker, so it never delays findings.
 * Add a line here, import heavy code with `import()`, and call `useQuery(name, input)`.
 */
const definitions = {
  changes: async (context: QueryContext, ref: ObjectRef) =>
    (await import('./updates.ts')).changesOf(context, ref),
  cleanUp: async (context: QueryContext, ref: ObjectRef) =>
    (await import('./updates.ts')).cleanUpFor(context, ref),
  stored: async (context: QueryContext, request: StoredRequest) =>
    (await import('./stored.ts')).storedView(context, request),
  fieldDefault: async (context: QueryContext, request: FieldRequest) =>
    (await import('./stored.ts')).defaultOf(context, request),
  staticPod: async (context: QueryContext, request: StaticPodRequest) =>
    (await import('./static-pod.ts')).staticPodView(context, request),
  versionChanges: async (context: QueryContext, versions: VersionPair) =>
    (await import('./versions.ts')).compareVersions(context, versions),
  safeFixes: async (context: QueryContext) =>
    (await import('./safe-fixes.ts')).fixAllSafely(context),
  placement: async (context: QueryContext, down: readonly string[]) =>
    (await import('./placement.ts')).overview(await context.analyzed(), down),
  placementVerdicts: async (context: QueryContext, request: VerdictsRequest | undefined) =>
    (await import('./placement.ts')).verdicts(await context.analyzed(), request),
  placementOutcome: async (context: QueryContext, ref: ObjectRef | undefined) =>
    (await import('./placement.ts')).outcome(await context.analyzed(), ref),
  policyEffects: async (context: QueryContext, ref: ObjectRef | undefined) =>
    (await import('./policies.ts')).policyEffects(context, ref),
  readCluster: async (_context: QueryContext, text: string) =>
    (await import('./placement.ts')).readCluster(text),
};

export type QueryName = keyof typeof definitions;
export type QueryInput<N extends QueryName> = Parameters<(typeof definitions)[N]>[1];
export type QueryOutput<N extends QueryName> = Awaited<ReturnType<(typeof definitions)[N]>>;

export const queries: {
  [N in QueryName]: (context: QueryContext, input: QueryInput<N>) => Promise<QueryOutput<N>>;
} = definitions;
