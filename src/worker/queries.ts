import type { AnalyzedDocument } from '../core/pipeline/analysis.ts';
import type { TracedObject } from '../core/pipeline/origins.ts';
import type { Inspection } from '../core/pipeline/findings/diagnostics.ts';
import type { ObjectId } from '../core/render/object.ts';
import type { ClusterSnapshot } from '../core/snapshot/snapshot.ts';
import type { Project } from '../core/targets/project.ts';
import type { TryOut } from '../core/update/try-out.ts';
import type { Workspace } from '../persist/workspace.ts';
import type { ImpactRequest } from './impact.ts';
import type { PodsRequest, Scene, VerdictsRequest } from './placement.ts';
import type { MapRequest, UsesRequest } from './map.ts';
import type { StaticPodRequest } from './static-pod.ts';
import type { FieldRequest, StoredRequest } from './stored.ts';
import type { RenderedRequest, TargetPair } from './targets.ts';
import type { KeyRequest } from './values.ts';
import type { VersionPair } from './versions.ts';
import type { KindId } from '../core/schema/table.ts';
import type { KeepRequest } from './cluster.ts';

export interface QueryContext {
  workspace: Workspace;
  /** The id of the current target. */
  target: string;
  project: Project;
  /** The user's cluster. It is the same object for as long as it is assumed. */
  snapshot?: ClusterSnapshot;
  /** Reviews every object. A query about one needs only `documentOf`. */
  analyzed: () => Promise<Inspection>;
  /** Analyses a variation of the workspace, reusing what is unchanged. */
  analyze: (workspace: Workspace) => Promise<Inspection>;
  tryOut: () => Promise<TryOut>;
  originsOf: (object: AnalyzedDocument) => Promise<TracedObject | undefined>;
  documentOf: (id: ObjectId) => Promise<AnalyzedDocument | undefined>;
}

/**
 * Work that only an open panel needs. It runs in a second worker, so it never delays findings.
 * Add a line here, import heavy code with `import()`, and call `useQuery(name, input)`.
 */
const definitions = {
  changes: async (context: QueryContext, id: ObjectId) =>
    (await import('./updates.ts')).changesOf(context, id),
  cleanUp: async (context: QueryContext, id: ObjectId) =>
    (await import('./updates.ts')).cleanUpFor(context, id),
  stored: async (context: QueryContext, request: StoredRequest) =>
    (await import('./stored.ts')).storedView(context, request),
  fieldDefault: async (context: QueryContext, request: FieldRequest) =>
    (await import('./stored.ts')).defaultOf(context, request),
  rendered: async (context: QueryContext, request: RenderedRequest) =>
    (await import('./targets.ts')).renderedView(context, request),
  targetChanges: async (context: QueryContext, targets: TargetPair) =>
    (await import('./targets.ts')).compareTargets(context, targets),
  impact: async (context: QueryContext, request: ImpactRequest) =>
    (await import('./impact.ts')).impactOf(context, request),
  staticPod: async (context: QueryContext, request: StaticPodRequest) =>
    (await import('./static-pod.ts')).staticPodView(context, request),
  versionChanges: async (context: QueryContext, versions: VersionPair) =>
    (await import('./versions.ts')).compareVersions(context, versions),
  safeFixes: async (context: QueryContext) =>
    (await import('./safe-fixes.ts')).fixAllSafely(context),
  placement: async (context: QueryContext, scene: Scene) =>
    (await import('./placement.ts')).overview(context, scene),
  placementPods: async (context: QueryContext, request: PodsRequest) =>
    (await import('./placement.ts')).podList(context, request),
  placementVerdicts: async (context: QueryContext, request: VerdictsRequest | undefined) =>
    (await import('./placement.ts')).verdicts(context, request),
  placementOutcome: async (context: QueryContext, id: ObjectId | undefined) =>
    (await import('./placement.ts')).outcome(context, id),
  policyEffects: async (context: QueryContext, id: ObjectId | undefined) =>
    (await import('./policies.ts')).policyEffects(context, id),
  admissionMatches: async (context: QueryContext, id: ObjectId | undefined) =>
    (await import('./admission-policies.ts')).admissionMatches(context, id),
  keyReach: async (context: QueryContext, request: KeyRequest) =>
    (await import('./values.ts')).keyReach(context, request),
  secrets: async (context: QueryContext) => (await import('./secrets.ts')).secretsIn(context),
  permissions: async (context: QueryContext, id: ObjectId | undefined) =>
    (await import('./permissions.ts')).permissions(context, id),
  map: async (context: QueryContext, request: MapRequest) =>
    (await import('./map.ts')).map(context, request),
  uses: async (context: QueryContext, request: UsesRequest) =>
    (await import('./map.ts')).uses(context, request),
  quotaUsage: async (context: QueryContext, id: ObjectId | undefined) =>
    (await import('./quotas.ts')).quotaUsage(context, id),
  keepCluster: async (_context: QueryContext, request: KeepRequest) =>
    (await import('./cluster.ts')).keepCluster(request),
  clusterDefinitions: async (context: QueryContext, only: KindId | undefined) =>
    (await import('./cluster.ts')).clusterDefinitions(context, only),
  clusterPart: async (context: QueryContext) => (await import('./cluster.ts')).clusterPart(context),
  snapshotOutline: async (context: QueryContext) =>
    (await import('./placement.ts')).snapshotOutline(context),
};

export type QueryName = keyof typeof definitions;
export type QueryInput<N extends QueryName> = Parameters<(typeof definitions)[N]>[1];
export type QueryOutput<N extends QueryName> = Awaited<ReturnType<(typeof definitions)[N]>>;

export const queries: {
  [N in QueryName]: (context: QueryContext, input: QueryInput<N>) => Promise<QueryOutput<N>>;
} = definitions;
