import { read, write, type Save } from './database.ts';
import { stashKeys } from './rescue.ts';
import { restoreSaved } from './restore.ts';
import type { Snapshot } from './workspace.ts';
import { nameOfCopy, Writer } from './writer.ts';

/** The workspace that a save describes, on top of what the database holds. */
async function snapshotOf(save: Save): Promise<Snapshot> {
  const { header, changed } = save;
  const stored = await read(header.id).catch(() => undefined);
  const known = [...(stored?.snapshot.workspace.files ?? []), ...changed];
  const byName = new Map(known.map((file) => [file.name, file]));
  const files = header.fileNames.flatMap((name) => byName.get(name) ?? []);
  const settings = save.settings ?? stored?.snapshot.workspace.settings ?? {};
  const originals = [...(stored?.snapshot.original?.files ?? []), ...(save.earlier ?? [])];
  const before = new Map(originals.map((file) => [file.name, file]));
  const original = header.original && {
    ...header.original,
    earlier: header.original.earlier.flatMap((name) => before.get(name) ?? []),
  };
  return restoreSaved({ ...header, original, workspace: { files, settings } }, 'An unsaved edit');
}

export interface Recovery {
  /** By a workspace's id, where its last changes went because another tab changed or deleted it. */
  copies: Map<string, { id: string; name: string; lostFiles: number }>;
  /** Work that the database still refuses. It stays stashed until it is forgotten. */
  stuck: { snapshot: Snapshot; forget: () => void }[];
}

async function recover(key: string, recovery: Recovery): Promise<void> {
  const forget = () => localStorage.removeItem(key);
  const save: Save | null = JSON.parse(localStorage.getItem(key) ?? 'null');
  if (!save) return;
  const snapshot = await snapshotOf(save);
  try {
    if (!(await write(save))) {
      const [copy, name] = [new Writer(), nameOfCopy(snapshot.name)];
      await copy.save({ ...snapshot, name });
      const lostFiles = save.header.fileNames.length - snapshot.workspace.files.length;
      recovery.copies.set(save.header.id, { id: copy.id, name, lostFiles });
    }
    forget();
  } catch {
    recovery.stuck.push({ snapshot, forget });
  }
}

/** Completes the saves that closed tabs left. One that cannot be read stays, and stops no other. */
export async function completeStashed(onUnreadable: (error: unknown) => void): Promise<Recovery> {
  const recovery: Recovery = { copies: new Map(), stuck: [] };
  for (const key of stashKeys()) await recover(key, recovery).catch(onUnreadable);
  return recovery;
}
