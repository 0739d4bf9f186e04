import { checkFileSize } from '../base/bytes.ts';
import { unlessThrown } from '../base/errors.ts';
import { filesInArchive } from '../helm/chart/archive.ts';
import { ChartFault } from '../helm/chart/chart-file.ts';
import { bytesOf, fileOf } from '../render/file-bytes.ts';
import type { SourceFile } from '../render/tree.ts';
import type { Incoming } from './gather.ts';

/**
 * A packed chart, as a folder with the archive's name. So its lines can be shown, and a command that
 * names the folder finds the archive.
 */
export async function unpackChart({ name, size = 0, read }: Incoming): Promise<Incoming[]> {
  checkFileSize(name, size);
  let files: ReadonlyMap<string, SourceFile>;
  try {
    files = filesInArchive(fileOf(name, await read()));
  } catch (cause) {
    throw cause instanceof ChartFault ? new Error(`${name}: ${cause.message}`, { cause }) : cause;
  }
  if (!files.has('Chart.yaml')) throw new Error(`${name} holds no Chart.yaml.`);
  // Helm takes all of an archive, whatever its .helmignore says.
  return [...files]
    .filter(([path]) => path !== '.helmignore')
    .map(([foundAt, file]) => {
      const bytes = bytesOf(file);
      return { name: file.name, foundAt, size: bytes.length, read: () => Promise.resolve(bytes) };
    });
}

/** The templates of the charts that are packed among some files, and what makes them charts. */
export function packedTemplates(files: readonly SourceFile[]): SourceFile[] {
  return files
    .filter(({ name }) => name.endsWith('.tgz'))
    .flatMap(
      (archive) => unlessThrown(ChartFault, () => [...filesInArchive(archive).values()]) ?? [],
    )
    .filter(({ name }) => /\/(templates\/|Chart\.yaml$)/.test(name));
}
