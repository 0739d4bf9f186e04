import { decodeFile } from '../../../core/base/bytes.ts';
import { sameItems } from '../../../core/base/collections.ts';
import { DATA_NAME } from '../../../core/files/recognise.ts';
import { fileOf, isBinary } from '../../../core/render/file-bytes.ts';
import type { Gathered, Incoming } from '../../../core/targets/gather.ts';
import type { OriginalFile } from '../../../persist/original.ts';
import { byName } from '../incoming.ts';
import { asOriginal, gatherOriginals } from '../originals.ts';
import { bytesIn } from './disk.ts';
import { Listing } from './listing.ts';

/** A folder as it was last read. */
export interface Scan extends Gathered {
  /** What opening it would give, and the files that were open already. */
  files: OriginalFile[];
  /** The paths that were looked up, and those that were read with the size and time of each. */
  seen: { needs: string[]; paths: string[]; read: string[]; stamps: string[] };
}

async function stampsOf(listing: Listing, paths: readonly string[]): Promise<string[]> {
  const files = await Promise.all(paths.map((path) => listing.file(path)));
  return files.map((file) => `${file?.size} ${file?.lastModified}`);
}

/** It reads no file, so it can be asked often. */
export async function isCurrent(root: FileSystemDirectoryHandle, { seen }: Scan): Promise<boolean> {
  const listing = await Listing.of(root);
  for (const path of seen.needs) await listing.reach(path);
  return (
    sameItems(listing.paths.sort(), seen.paths) &&
    sameItems(await stampsOf(listing, seen.read), seen.stamps)
  );
}

/** A file that is open stays so whatever becomes of it: ignored, no manifest, or no text. */
function reread(open: OriginalFile, bytes: Uint8Array): OriginalFile {
  const file = fileOf(open.name, bytes);
  if (!isBinary(file) || isBinary(open)) return file;
  try {
    return asOriginal({ name: open.name, text: decodeFile(open.name, bytes) }, bytes);
  } catch {
    return file;
  }
}

export async function scan(
  root: FileSystemDirectoryHandle,
  open: readonly OriginalFile[],
  onProgress?: (done: number) => void,
): Promise<Scan> {
  const listing = await Listing.of(root);
  const needs: string[] = [];
  const touched = new Set(open.map(({ name }) => name));

  async function incomingAt(name: string): Promise<Incoming> {
    // Only these are read without being needed, so only their size must be known first.
    const size = DATA_NAME.test(name)
      ? (await listing.file(name).catch(() => undefined))?.size
      : undefined;
    const read = async (most?: number) => {
      const file = await listing.file(name);
      touched.add(name);
      if (!file) throw new Error(`${name} is no longer there.`);
      return bytesIn(name, file, most);
    };
    return { name, foundAt: name, size, read };
  }
  const incomingIn = async (paths: string[]) =>
    (await Promise.all(paths.map(incomingAt))).sort(byName);
  async function lookUp(path: string) {
    needs.push(path);
    return incomingIn(await listing.reach(path));
  }

  const gathered = await gatherOriginals(await incomingIn(listing.paths), { lookUp, onProgress });
  const names = new Set(gathered.files.map(({ name }) => name));
  for (const known of open.filter(({ name }) => !names.has(name))) {
    const file = await listing.file(known.name);
    if (file) gathered.files.push(reread(known, await bytesIn(known.name, file)));
  }
  const read = [...touched];
  return {
    ...gathered,
    seen: { needs, paths: listing.paths.sort(), read, stamps: await stampsOf(listing, read) },
  };
}
