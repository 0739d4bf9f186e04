import { read, write, type Save } from './database.ts';
import type { Snapshot } from './workspace.ts';
import { nameOfCopy, Writer } from './writer.ts';

// A closing tab cannot wait for IndexedDB. It leaves its last save in localStorage, which writes at
// once, and the next tab to open completes it.
const PREFIX = 'manifest-designer/unsaved/';

/** False if the browser has no room for it. */
export function stash(save: Save): boolean {
  try {
    localStorage.setItem(PREFIX + save.header.revision.writer, JSON.stringify(save));
    return true;
  } catch {
    return false;
  }
}

function stashKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

export function unstash({ token }: Writer): void {
  if (stashKeys().includes(PREFIX + token)) localStorage.removeItem(PREFIX + token);
}

/** The workspace that a save describes, on top of what the database holds. */
async function snapshotOf(save: Save): Promise<Snapshot> {
  const { header, changed } = save;
  const { restore } = await import('./restore.ts');
  const stored = await read(header.id).catch(() => undefined);
  const known = [...(stored?.snapshot.workspace.files ?? []), ...changed];
  const byName = new Map(known.map((file) => [file.name, file]));
  const files = header.fileNames.flatMap((name) => byName.get(name) ?? []);
  const settings = save.settings ?? stored?.snapshot.workspace.settings ?? {};
  return restore({ ...header, workspace: { files, settings } }, 'An unsaved edit');
}

/** Returns the id that the workspace has afterwards. */
async function complete(save: Save, snapshot: Snapshot): Promise<string> {
  if (await write(save)) return save.header.id;
  const copy = new Writer();
  await copy.save({ ...snapshot, name: nameOfCopy(snapshot.name) });
  return copy.id;
}

export interface Recovery {
  /** Where each recovered workspace went: to its own id, or to a copy's. */
  ids: Map<string, string>;
  /** Work that the database still refuses. It stays stashed until it is forgotten. */
  stuck: { snapshot: Snapshot; forget: () => void }[];
}

async function recover(key: string, recovery: Recovery): Promise<void> {
  const forget = () => localStorage.removeItem(key);
  const save: Save | null = JSON.parse(localStorage.getItem(key) ?? 'null');
  if (!save) return;
  const snapshot = await snapshotOf(save);
  try {
    recovery.ids.set(save.header.id, await complete(save, snapshot));
    forget();
  } catch {
    recovery.stuck.push({ snapshot, forget });
  }
}

/** Completes the saves that closed tabs left. One that cannot be read stays, and stops no other. */
export async function completeStashed(onUnreadable: (error: unknown) => void): Promise<Recovery> {
  const recovery: Recovery = { ids: new Map(), stuck: [] };
  for (const key of stashKeys()) await recover(key, recovery).catch(onUnreadable);
  return recovery;
}
