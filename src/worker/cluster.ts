import { decodeFile } from '../core/base/bytes.ts';
import { itemsAt, type JsonObject, mapOf } from '../core/base/json.ts';
import { memoByObject } from '../core/base/memo.ts';
import { defining, DEFINITION } from '../core/custom/definition.ts';
import type { SourceFile } from '../core/render/tree.ts';
import type { KindId } from '../core/schema/table.ts';
import { assumed, summaryOf } from '../core/snapshot/assumed.ts';
import { checkSnapshotSize, readSnapshot, withAdded } from '../core/snapshot/read.ts';
import type { ClusterSnapshot } from '../core/snapshot/snapshot.ts';
import { readKeptCluster, writeKeptCluster } from '../persist/kept-cluster.ts';
import { fileNamed, type Workspace } from '../persist/workspace.ts';
import type { QueryContext } from './queries.ts';

let kept: { revision: string; snapshot: ClusterSnapshot | undefined } | undefined;

async function keptAt(revision: string) {
  if (kept?.revision !== revision) kept = { revision, snapshot: await readKeptCluster() };
  return kept.snapshot;
}

const inFile = memoByObject(({ name, text }: SourceFile) => readSnapshot(text, name));

const summaries = {
  link: memoByObject((snapshot: ClusterSnapshot) => summaryOf(snapshot, 'link')),
  file: memoByObject((snapshot: ClusterSnapshot) => summaryOf(snapshot, 'file')),
  kept: memoByObject((snapshot: ClusterSnapshot) => ({
    ...summaryOf(snapshot, 'kept'),
    revision: kept?.revision,
  })),
};

/** A workspace in its cluster: the part that came with it, the file that its settings name, or the one that is kept. */
export async function inCluster(workspace: Workspace, fileName?: string, revision?: string) {
  const { settings } = workspace;
  const file = fileNamed(workspace, fileName);
  const snapshot =
    settings.snapshot ?? (file ? inFile(file) : revision ? await keptAt(revision) : undefined);
  if (!snapshot) return { workspace, cluster: undefined };
  return {
    workspace: { ...workspace, settings: assumed({ ...settings, snapshot }) },
    cluster: summaries[settings.snapshot ? 'link' : file ? 'file' : 'kept'](snapshot),
  };
}

export interface KeepRequest {
  /** Nothing, to forget the cluster. */
  source?: File | string;
  /** Its objects join those of the cluster that is kept. */
  adds?: boolean;
  revision: string;
}

async function readSource(source: File | string): Promise<ClusterSnapshot> {
  if (typeof source === 'string') return readSnapshot(source);
  const { name, size, lastModified } = source;
  checkSnapshotSize(name, size);
  const text = decodeFile(name, new Uint8Array(await source.arrayBuffer()));
  return readSnapshot(text, name, new Date(lastModified));
}

export async function keepCluster({ source, adds, revision }: KeepRequest): Promise<void> {
  const read = source === undefined ? undefined : await readSource(source);
  const earlier = adds && !read?.version && (await readKeptCluster());
  const snapshot = read && earlier ? withAdded(earlier, read) : read;
  await writeKeptCluster(snapshot).catch((cause: unknown) => {
    throw new Error('The browser could not store the cluster. Its storage may be full.', { cause });
  });
  kept = { revision, snapshot };
}

function withoutSchemas(definition: JsonObject): JsonObject {
  const versions = itemsAt(definition, ['spec', 'versions']).map((version) => ({
    ...mapOf(version),
    schema: undefined,
  }));
  return { ...definition, spec: { ...mapOf(definition.spec), versions } };
}

/** The definition of one kind, or all of them with only their names. */
export function clusterDefinitions({ snapshot }: QueryContext, only: KindId | undefined) {
  const all = snapshot?.objects[DEFINITION.kind] ?? [];
  return only ? defining(all)(only) : all.map(withoutSchemas);
}

export async function clusterPart({ snapshot, analyzed }: QueryContext) {
  const { partFor } = await import('../core/snapshot/part.ts');
  const { documents } = await analyzed();
  const objects = documents.flatMap(({ written }) => (written ? [written] : []));
  return snapshot && partFor(snapshot, objects);
}
