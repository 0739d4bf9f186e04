// Single files of a folder, by path. The browser lets no path lead out of the folder.
import { checkFileSize } from '../../../core/base/bytes.ts';
import { baseNameOf } from '../../../core/render/paths.ts';
import { isPathInside } from '../../../persist/file-names.ts';
import type { OriginalFile } from '../../../persist/original.ts';
import { bytesOnDisk, sameBytes } from '../originals.ts';
import type { FileChange } from '../changes/file-changes.ts';

export const hasName = (error: unknown, ...names: string[]) =>
  error instanceof Error && names.includes(error.name);

export const isWithdrawn = (error: unknown) => hasName(error, 'NotAllowedError', 'SecurityError');

async function parentOf(root: FileSystemDirectoryHandle, path: string, create = false) {
  let folder = root;
  for (const name of path.split('/').slice(0, -1))
    folder = await folder.getDirectoryHandle(name, { create });
  return folder;
}

export function unlessAbsent(error: unknown): undefined {
  if (hasName(error, 'NotFoundError', 'TypeMismatchError')) return undefined;
  throw error;
}

export const fileAt = (root: FileSystemDirectoryHandle, path: string): Promise<File | undefined> =>
  parentOf(root, path)
    .then((folder) => folder.getFileHandle(baseNameOf(path)))
    .then((handle) => handle.getFile())
    .catch(unlessAbsent);

export async function bytesIn(path: string, file: File, most?: number): Promise<Uint8Array> {
  if (most === undefined) checkFileSize(path, file.size);
  return new Uint8Array(await (most ? file.slice(0, most) : file).arrayBuffer());
}

async function holds(file: File | undefined, expected: OriginalFile | undefined) {
  if (!file || !expected) return !file && !expected;
  const bytes = bytesOnDisk(expected);
  return file.size === bytes.length && sameBytes(new Uint8Array(await file.arrayBuffer()), bytes);
}

/** What is on disk is not what was read from there, so it was left alone. */
class Clash extends Error {}

async function replace(handle: FileSystemFileHandle, before: OriginalFile, after: OriginalFile) {
  // The browser writes beside the file, and swaps the two on closing.
  const stream = await handle.createWritable();
  try {
    await stream.write(bytesOnDisk(after));
    if (!(await holds(await handle.getFile(), before)))
      throw new Clash('It changed on disk while it was being saved.');
    await stream.close();
  } catch (error) {
    await stream.abort().catch(() => undefined);
    throw error;
  }
}

/**
 * Writes or deletes one file, if the disk holds exactly `before`. `onDisk` hears of each state that
 * the file reaches, as a new one is there before it is filled.
 */
export async function applyChange(
  root: FileSystemDirectoryHandle,
  { name, before, after }: FileChange,
  onDisk: (file: OriginalFile | undefined) => void,
): Promise<void> {
  if (!isPathInside(name)) throw new Error('No file may have that name. Rename it.');
  if (!(await holds(await fileAt(root, name), before)))
    throw new Clash(
      before ? 'It has changed on disk.' : 'The folder already has a file of that name.',
    );
  const [folder, base] = [await parentOf(root, name, true), baseNameOf(name)];
  if (!after) return folder.removeEntry(base).then(() => onDisk(undefined));
  const handle = await folder.getFileHandle(base, { create: !before });
  const empty = { name, text: '' };
  if (!before) onDisk(empty);
  try {
    await replace(handle, before ?? empty, after);
    onDisk(after);
  } catch (error) {
    // Where even this fails, the empty file stays, and the next save fills it.
    if (!before && !(error instanceof Clash))
      await folder.removeEntry(base).then(
        () => onDisk(undefined),
        () => undefined,
      );
    throw error;
  }
}
