import { checkFileSize, checkWorkspaceSize, decodeFile } from '../../core/base/bytes.ts';
import { sum } from '../../core/base/collections.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import { isAboutKubernetes, mayBeManifestPath } from '../../core/files/wanted.ts';
import { safeFileName } from '../../persist/file-names.ts';
import { messageOf } from '../../state/notices.ts';
import type { Incoming } from './incoming.ts';

export interface Reading {
  files: SourceFile[];
  /** How many found files were no manifests. */
  skipped: number;
  /** Why a file could not be read, for each that could not. */
  failures: string[];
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
