import { read, write, type Save } from './database.ts';
import { restore } from './format.ts';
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
async function snapshotOf({ header, changed }: Save) {
  const stored = (await read(header.id))?.snapshot.workspace.files ?? [];
  const byName = new Map([...stored, ...changed].map((file) => [file.name, file]));
  const files = header.fileNames.flatMap((name) => byName.get(name) ?? []);
  return restore({ ...header, workspace: { files, settings: header.settings } }, 'An unsaved edit');
}

/** Completes the saves that closed tabs left, and returns the ids of the workspaces they made. */
export async function completeStashed(): Promise<Map<string, string>> {
  const copies = new Map<string, string>();
  for (const key of stashKeys()) {
    const save: Save | null = JSON.parse(localStorage.getItem(key) ?? 'null');
    if (!save) continue;
    const snapshot = await snapshotOf(save);
    if (!(await write(save))) {
      const copy = new Writer();
      await copy.save({ ...snapshot, name: nameOfCopy(snapshot.name) });
      copies.set(save.header.id, copy.id);
    }
    localStorage.removeItem(key);
  }
  return copies;
}
