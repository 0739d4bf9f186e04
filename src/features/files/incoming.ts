import { type Incoming, isClutter } from '../../core/targets/gather.ts';
import { safeFileName } from '../../persist/file-names.ts';
import type { Picked } from './pick.ts';

/** `path` starts with the picked folder, if there is one. */
function incomingFile(file: File, path = file.webkitRelativePath): Incoming {
  return {
    name: safeFileName(path || file.name),
    // Asking waits for the disk, and most files of a repository are never read.
    get size() {
      return file.size;
    },
    foundAt: path ? path.slice(path.indexOf('/') + 1) : undefined,
    // A slice is made by another process, and the page waits for it.
    read: async (most) => new Uint8Array(await (most ? file.slice(0, most) : file).arrayBuffer()),
  };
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
  if (!isFolder(entry) || isClutter(entry.name)) return [];
  const reader = entry.createReader();
  const found: Incoming[][] = [];
  for (let batch = await nextEntries(reader); batch.length > 0; batch = await nextEntries(reader)) {
    for (const child of batch) found.push(await filesUnder(child, `${path}/${child.name}`));
  }
  return found.flat();
}

const collator = new Intl.Collator('en', { numeric: true });
export const byName = (a: Incoming, b: Incoming) => collator.compare(a.name, b.name);

/** The picked files, and those in the picked folders, by path. */
export async function listPicked(picked: readonly Picked[]): Promise<Incoming[]> {
  const found = picked.map(async (one) => {
    if (!(one instanceof File)) return filesUnder(one, one.name);
    return isClutter(one.webkitRelativePath.replace(/^[^/]*/, '')) ? [] : [incomingFile(one)];
  });
  const all = (await Promise.all(found)).flat();
  return all.sort(byName);
}
