import {
  BlobWriter,
  Uint8ArrayReader,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import { bytesOf } from '../../core/render/file-bytes.ts';
import { freeFileName, safeFileName } from '../../persist/file-names.ts';

/** The browser's own compression does the work, so there is no worker to load. */
const OPTIONS = { useWebWorkers: false };

/** An entry that unpacks to more than its stated size fails there, so sizes can be checked first. */
export async function listZip(name: string, bytes: ArrayBuffer) {
  const damaged = (what: string) => (cause: unknown) => {
    throw new Error(`${what} is damaged or encrypted, and was not opened.`, { cause });
  };
  const reader = new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes)), {
    ...OPTIONS,
    checkCrc32: true,
  });
  const entries = await reader.getEntries().catch(damaged(name));
  return entries
    .filter((entry) => !entry.directory)
    .map((entry) => ({
      path: safeFileName(entry.filename),
      size: entry.uncompressedSize,
      isFound: true,
      read: () => entry.arrayBuffer().catch(damaged(`${entry.filename} in ${name}`)),
    }));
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
