import { sum } from '../core/base/collections.ts';
import type { Save } from './database.ts';
import type { Snapshot } from './workspace.ts';
import { wayBackIn, type Writer } from './writer.ts';

// A closing tab cannot wait for IndexedDB. It leaves its last save in localStorage, which writes at
// once, and the next tab to open completes it.
const PREFIX = 'manifest-designer/unsaved/';

/** Browsers keep about five million, for all tabs together. */
const MOST_CHARACTERS_WHOLE = 2_000_000;

function put(save: Save): boolean {
  try {
    localStorage.setItem(PREFIX + save.header.revision.writer, JSON.stringify(save));
    return true;
  } catch {
    return false;
  }
}

/**
 * False if the browser has no room for it. Where it fits, all of the workspace goes in, since
 * another tab may have changed or deleted the rest.
 */
export function stash(writer: Writer, snapshot: Snapshot): boolean {
  const save = writer.prepare(snapshot);
  const { files, settings } = snapshot.workspace;
  const mayFit = sum(files, ({ text }) => text.length) <= MOST_CHARACTERS_WHOLE;
  const { earlier } = wayBackIn(snapshot);
  return (mayFit && put({ ...save, changed: [...files], earlier, settings })) || put(save);
}

export function stashKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

export function unstash({ token }: Writer): void {
  if (stashKeys().includes(PREFIX + token)) localStorage.removeItem(PREFIX + token);
}
