import { checkFileSize, checkWorkspaceSize, decodeFile } from '../../core/base/bytes.ts';
import { sum } from '../../core/base/collections.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import { isAboutKubernetes, mayBeManifestPath } from '../../core/pipeline/files.ts';
import { safeFileName } from '../../persist/file-names.ts';
import { messageOf } from '../../state/notices.ts';

/** A file that has not been read yet. */
export interface Incoming {
  path: string;
  size: number;
  /** It came along in a folder or a zip, where much else may be. */
  isFound: boolean;
  read: () => Promise<ArrayBuffer>;
}

export interface Reading {
  files: SourceFile[];
  /** How many found files were no manifests. */
  skipped: number;
  /** Why a file could not be read, for each that could not. */
  failures: string[];
}

export function incomingFile(file: File, pathInFolder = file.webkitRelativePath): Incoming {
  const read = () => file.arrayBuffer();
  return { path: pathInFolder || file.name, size: file.size, isFound: Boolean(pathInFolder), read };
}

async function unzipped(picked: Incoming): Promise<Incoming[]> {
  if (picked.isFound || !/\.zip$/i.test(picked.path)) return [picked];
  checkWorkspaceSize(picked.size);
  const { listZip } = await import('./zip.ts');
  return listZip(picked.path, await picked.read());
}

/** Refuses what is past a limit before reading any of it. */
export async function readFiles(
  picked: readonly Incoming[],
  onProgress: (done: number) => void,
): Promise<Reading> {
  const all = (await Promise.all(picked.map(unzipped))).flat();
  const wanted = all.filter(({ path, isFound }) => !isFound || mayBeManifestPath(path));
  for (const { path, size } of wanted) checkFileSize(path, size);
  checkWorkspaceSize(sum(wanted, ({ size }) => size));

  const reading: Reading = { files: [], skipped: all.length - wanted.length, failures: [] };
  for (const [index, { path, isFound, read }] of wanted.entries()) {
    onProgress(index / wanted.length);
    try {
      const file = {
        name: safeFileName(path),
        text: decodeFile(path, new Uint8Array(await read())),
      };
      if (!isFound || isAboutKubernetes(file)) reading.files.push(file);
      else reading.skipped++;
    } catch (error) {
      reading.failures.push(messageOf(error));
    }
  }
  return reading;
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

/** What a drop holds. It must be called during the event, which takes the items with it. */
export async function droppedFiles({ items }: DataTransfer): Promise<Incoming[]> {
  const dropped = [...items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return filesUnder(entry, entry.name);
    const file = item.getAsFile();
    return file ? [incomingFile(file)] : [];
  });
  return (await Promise.all(dropped)).flat();
}
