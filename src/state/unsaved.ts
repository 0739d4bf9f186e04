import { memoByObject } from '../core/base/memo.ts';
import type { Snapshot } from '../persist/workspace.ts';
import { wayBackIn } from '../persist/writer.ts';

const NONE: ReadonlySet<string> = new Set();

const namesIn = memoByObject((snapshot: Snapshot) => {
  const { earlier, added } = wayBackIn(snapshot);
  return new Set([...earlier.map(({ name }) => name), ...added]);
});

/** The files that differ from those in the workspace's folder, if it has one. */
export const unsavedNames = (snapshot: Snapshot) =>
  snapshot.original?.folder ? namesIn(snapshot) : NONE;
