import { mayBeManifestPath } from '../../core/files/wanted.ts';
import type { Picked } from './pick.ts';

/** A file that has not been read yet. */
export interface Incoming {
  path: string;
  size: number;
  /** It came along in a folder or a zip, where much else may be. */
  isFound: boolean;
  read: () => Promise<ArrayBuffer>;
}

function incomingFile(file: File, pathInFolder = file.webkitRelativePath): Incoming {
  const read = () => file.arrayBuffer();
  return { path: pathInFolder || file.name, size: file.size, isFound: Boolean(pathInFolder), read };
}

function nextEntries(reader: FileSystemDirectoryReader): Promise<FileSystemEntry[]> {
  return new Promise((resolve, reject) => reader.readEntries(resolve, reject));
}

const isFolder = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry => entry.isDirectory;
const isFile = (entry: FileSystemEntry): entry is FileSystemFileEntry => entry.isFile;

async function filesUnder(entry: FileSystemEntry, path: string): Promise<Incoming[]> {
  if (isFile(entry)) {
    return [
      incomingFile(await new Promise((resolve, reject) => entry.file(resolve, reject)), path),
    ];
  }
  if (!isFolder(entry) || !mayBeManifestPath(`${path}/any.yaml`)) return [];
  const reader = entry.createReader();
  const found: Incoming[][] = [];
  for (let batch = await nextEntries(reader); batch.length > 0; batch = await nextEntries(reader)) {
    for (const child of batch) found.push(await filesUnder(child, `${path}/${child.name}`));
  }
  return found.flat();
}

/** The picked files, and those in the picked folders, by path. */
export async function listPicked(picked: readonly Picked[]): Promise<Incoming[]> {
  const found = picked.map(async (one) =>
    one instanceof File ? [incomingFile(one)] : filesUnder(one, one.name),
  );
  const all = (await Promise.all(found)).flat();
  return all.sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }));
}
