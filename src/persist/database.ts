import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { SourceFile } from '../core/pipeline/analysis.ts';
import type { SavedSelection } from './format.ts';
import type { Provenance } from './original.ts';
import type { Settings, Snapshot } from './workspace.ts';

/** Each time a tab opens a workspace it becomes a new writer, and counts its saves. */
export interface Revision {
  writer: string;
  count: number;
}

/** A saved workspace but for its text and settings, which are kept apart so that a save writes little. */
export interface Header extends Pick<Snapshot, 'formerNames'> {
  manifestDesigner: number;
  id: string;
  revision: Revision;
  savedAt: number;
  name: string;
  fileNames: string[];
  selection?: SavedSelection;
  /** The names on the `WayBack`. Only the `earlier` files have a text of their own. */
  original?: Provenance & { earlier: string[]; added: string[]; encodings: string[][] };
}

export interface Save {
  header: Header;
  /** The revision that the tab last read or wrote. Absent for a new workspace. */
  base?: Revision;
  /** The files that differ from that revision. */
  changed: SourceFile[];
  /** The originals that have come to differ from the files since that revision. */
  earlier?: SourceFile[];
  /** Present if they differ from it. With a pasted cluster or baselines they run to megabytes. */
  settings?: Settings;
}

interface Schema extends DBSchema {
  workspaces: { key: string; value: Header };
  files: {
    key: [id: string, name: string] | [id: string, name: string, side: 'original'];
    value: string;
  };
  settings: { key: string; value: Settings };
}

const STORES = ['workspaces', 'files', 'settings'] as const;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    opened = undefined;
  };
  opened ??= openDB<Schema>('manifest-designer', 1, {
    upgrade(created) {
      created.createObjectStore('workspaces', { keyPath: 'id' });
      created.createObjectStore('files');
      created.createObjectStore('settings');
    },
    blocking() {
      void opened?.then((current) => current.close());
      forget();
    },
    terminated: forget,
  });
  opened.catch(forget);
  return opened;
}

/** A failure is reported by the first real use, which tries again. */
export function openEarly(): void {
  database().catch(() => undefined);
}

async function writeTransaction() {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  // A failure also rejects the request that caused it, and is reported from there.
  transaction.done.catch(() => undefined);
  return transaction;
}

export function sameRevision(a: Revision | undefined, b: Revision | undefined): boolean {
  return a?.writer === b?.writer && a?.count === b?.count;
}

/** Writes all of a save or none of it. False if another tab has changed or deleted the workspace. */
export async function write(save: Save): Promise<boolean> {
  const { header, base, changed, earlier = [], settings } = save;
  const transaction = await writeTransaction();
  const headers = transaction.objectStore('workspaces');
  const files = transaction.objectStore('files');
  const stored = await headers.get(header.id);
  const isOwn = stored?.revision.writer === header.revision.writer;
  if (!isOwn && !sameRevision(stored?.revision, base)) return false;
  if (isOwn && stored.revision.count >= header.revision.count) return true;

  const kept = new Set(header.fileNames);
  const removed = stored?.fileNames.filter((name) => !kept.has(name)) ?? [];
  const differing = new Set(header.original?.earlier);
  const settled = stored?.original?.earlier.filter((name) => !differing.has(name)) ?? [];
  await Promise.all([
    ...earlier.map(({ name, text }) => files.put(text, [header.id, name, 'original'])),
    ...settled.map((name) => files.delete([header.id, name, 'original'])),
    ...changed.map(({ name, text }) => files.put(text, [header.id, name])),
    ...removed.map((name) => files.delete([header.id, name])),
    settings && transaction.objectStore('settings').put(settings, header.id),
    headers.put(header),
    transaction.done,
  ]);
  return true;
}

export interface Stored {
  id: string;
  revision: Revision;
  snapshot: Snapshot;
}

export async function read(id: string): Promise<Stored | undefined> {
  const { restoreSaved } = await import('./restore.ts');
  const transaction = (await database()).transaction(STORES);
  const header = await transaction.objectStore('workspaces').get(id);
  if (!header) return undefined;
  const texts = transaction.objectStore('files');
  const files = await Promise.all(
    header.fileNames.map(async (name) => ({ name, text: await texts.get([id, name]) })),
  );
  const settings = await transaction.objectStore('settings').get(id);
  const earlier = await Promise.all(
    (header.original?.earlier ?? []).map(async (name) => ({
      name,
      text: await texts.get([id, name, 'original']),
    })),
  );
  const original = header.original && { ...header.original, earlier };
  const data = { ...header, original, workspace: { files, settings } };
  return { id, revision: header.revision, snapshot: restoreSaved(data, 'The saved workspace') };
}

export async function readRevision(id: string): Promise<Revision | undefined> {
  return (await (await database()).get('workspaces', id))?.revision;
}

/** The latest first. */
export async function list(): Promise<Header[]> {
  const headers = await (await database()).getAll('workspaces');
  return headers.sort((a, b) => b.savedAt - a.savedAt);
}

export async function remove(id: string): Promise<void> {
  const transaction = await writeTransaction();
  await Promise.all([
    transaction.objectStore('workspaces').delete(id),
    transaction.objectStore('settings').delete(id),
    // An array sorts after every string.
    transaction.objectStore('files').delete(IDBKeyRange.bound([id], [id, []])),
    transaction.done,
  ]);
}
