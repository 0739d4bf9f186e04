import { treeOf } from '../../../core/render/memory-tree.ts';
import type { SourceFile } from '../../../core/render/tree.ts';
import { type OriginalFile, wayBack } from '../../../persist/original.ts';
import { sameOnDisk } from '../originals.ts';

/** A file that was added, changed or deleted. */
export interface FileChange {
  name: string;
  before?: OriginalFile;
  after?: OriginalFile;
  /** For a new file, the deleted one that it was made from. */
  renames?: OriginalFile;
}

/** Each edited file is compared with each deleted one, so past this only exact renames are found. */
const MOST_COMPARISONS = 400;

function sharesMostLines(a: SourceFile, b: SourceFile): boolean {
  const [known, lines] = [new Set(a.text.split('\n')), b.text.split('\n')];
  return lines.filter((line) => known.has(line)).length * 2 > Math.max(lines.length, known.size);
}

function findRenames(added: readonly SourceFile[], deleted: readonly OriginalFile[]) {
  const renames = new Map<SourceFile, OriginalFile>();
  const left = new Map(deleted.map((file) => [file.text, file]));
  const pair = (file: SourceFile, earlier: OriginalFile | undefined) => {
    if (earlier && left.delete(earlier.text)) renames.set(file, earlier);
  };
  for (const file of added) pair(file, left.get(file.text));
  const edited = added.filter((file) => !renames.has(file));
  if (edited.length * left.size > MOST_COMPARISONS) return renames;
  for (const file of edited)
    pair(
      file,
      [...left.values()].find((one) => sharesMostLines(one, file)),
    );
  return renames;
}

/** What would make the originals into `files`. Each keeps its encoding, and takes it to a new name along with its byte-order mark. */
export function fileChanges(
  files: readonly SourceFile[],
  originals: readonly OriginalFile[],
): FileChange[] {
  const now = treeOf(files);
  const { earlier, added } = wayBack(files, originals);
  const made = added.flatMap((name) => now.read(name) ?? []);
  const renames = findRenames(
    made,
    earlier.filter(({ name }) => !now.read(name)),
  );
  const writtenAs = (file: SourceFile | undefined, { encoding }: Partial<OriginalFile> = {}) =>
    file && encoding ? { ...file, encoding } : file;
  return [
    ...earlier.map((before) => ({
      name: before.name,
      before,
      after: writtenAs(now.read(before.name), before),
    })),
    ...made.map((file) => ({
      name: file.name,
      after: file.text.startsWith('\uFEFF') ? writtenAs(file, renames.get(file)) : file,
      renames: renames.get(file),
    })),
  ];
}

/** False where only the text differs, as when UTF-16 has lost its byte-order mark in the editor. */
export const changesBytes = ({ before, after }: FileChange) => !sameOnDisk(before, after);
