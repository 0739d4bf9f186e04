import {
  BlobWriter,
  type FileEntry,
  Uint8ArrayReader,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { type Incoming, isClutter } from '../../core/targets/gather.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import { bytesOf } from '../../core/render/file-bytes.ts';
import { freeFileName, safeFileName } from '../../persist/file-names.ts';

/** The browser's own compression does the work, so there is no worker to load. */
const OPTIONS = { useWebWorkers: false };

/** An entry that unpacks to more than its stated size fails there, so sizes can be checked first. */
export async function listZip(name: string, bytes: Uint8Array): Promise<Incoming[]> {
  const damaged = (what: string) => (cause: unknown) => {
    throw new Error(`${what} is damaged or encrypted, and was not opened.`, { cause });
  };
  const reader = new ZipReader(new Uint8ArrayReader(bytes), {
    ...OPTIONS,
    checkCrc32: true,
  });
  const entries = await reader.getEntries().catch(damaged(name));
  const files = entries
    .filter((entry) => !entry.directory)
    .filter(({ filename }) => !isClutter(filename));
  // A zip of one folder is as that folder picked, even if its name starts with a dot.
  const top = /^[^/]+\//.exec(files[0]?.filename ?? '')?.[0] ?? '';
  const root = files.every(({ filename }) => filename.startsWith(top)) ? top : '';
  return files.map((entry) => ({
    name: safeFileName(entry.filename),
    size: entry.uncompressedSize,
    foundAt: safeFileName(entry.filename.slice(root.length)),
    read: (most) => unpack(entry, most).catch(damaged(`${entry.filename} in ${name}`)),
  }));
}

async function unpack(entry: FileEntry, most = Infinity): Promise<Uint8Array> {
  if (entry.uncompressedSize <= most) return new Uint8Array(await entry.arrayBuffer());
  const head = new Uint8Array(most);
  let filled = 0;
  const filling = new WritableStream<Uint8Array>({
    write(chunk) {
      head.set(chunk.subarray(0, most - filled), filled);
      filled += chunk.length;
      if (filled >= most) throw new Error('The rest is not needed.');
    },
  });
  await entry.getData(filling).catch((error: unknown) => {
    if (filled < most) throw error;
  });
  return head;
}

export async function makeZip(files: readonly SourceFile[]): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter(), OPTIONS);
  const taken = new Set<string>();
  for (const file of files) {
    // Names that arrive in a link are not ours.
    const path = freeFileName(safeFileName(file.name), taken);
    taken.add(path);
    await writer.add(path, new Uint8ArrayReader(bytesOf(file)));
  }
  return writer.close();
}
