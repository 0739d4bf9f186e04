import type { SourceFile } from '../../../core/render/tree.ts';
import type { OriginalFile } from '../../../persist/original.ts';
import { asSource, sameOnDisk } from '../originals.ts';

/** A file that was changed both here and on disk. An absent side has no such file. */
export interface Conflict {
  name: string;
  original?: OriginalFile;
  ours?: SourceFile;
  theirs?: OriginalFile;
  /** The disk has a file of that name that was not opened, and that is never read or written. */
  isLeftOut?: boolean;
}

export const named = <T extends SourceFile>(files: readonly T[]) =>
  new Map(files.map((file) => [file.name, file]));

/** Compares the workspace and the disk with what they last had in common, file by file. */
export function reconcile(
  files: readonly SourceFile[],
  originals: readonly OriginalFile[],
  onDisk: readonly OriginalFile[],
) {
  const [here, before, there] = [named(files), named(originals), named(onDisk)];
  /** What changed on disk alone. */
  const arrived = new Map<string, SourceFile | undefined>();
  /** The new originals: those, and what both sides changed alike. */
  const agreed = new Map<string, OriginalFile | undefined>();
  const conflicts: Conflict[] = [];
  for (const name of new Set([...there.keys(), ...before.keys()])) {
    const [ours, original, theirs] = [here.get(name), before.get(name), there.get(name)];
    if (sameOnDisk(original, theirs)) continue;
    const isAlike = ours?.text === theirs?.text;
    if (isAlike || ours?.text === original?.text) {
      agreed.set(name, theirs);
      if (!isAlike) arrived.set(name, theirs && asSource(theirs));
    } else conflicts.push({ name, original, ours, theirs });
  }
  return { arrived, agreed, conflicts };
}
