import { createReadStream, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { checkFileSize, checkWorkspaceSize, decodeFile } from '../core/base/bytes.ts';
import { sum } from '../core/base/collections.ts';
import type { SourceFile } from '../core/pipeline/analysis.ts';
import { isAboutKubernetes, mayBeManifestPath } from '../core/files/wanted.ts';

const STANDARD_INPUT = '-';

interface Input {
  name: string;
  /** Absent for a pipe, which has no size until it ends. */
  size?: number;
  /** It came along in a folder, where much else may be. */
  isFound?: boolean;
}

function inFolder(folder: string): Input[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const name = path.posix.join(folder, entry.name);
      if (entry.isDirectory())
        return mayBeManifestPath(`${entry.name}/any.yaml`) ? inFolder(name) : [];
      const stats = mayBeManifestPath(entry.name) ? statSync(name) : undefined;
      return stats?.isFile() ? [{ name, size: stats.size, isFound: true }] : [];
    });
}

function inputsAt(given: string): Input[] {
  if (given === STANDARD_INPUT) return [{ name: given }];
  const name = path.normalize(given).replaceAll(path.sep, '/');
  const stats = statSync(name, { throwIfNoEntry: false });
  if (!stats) throw new Error(`There is no file or folder ${given}.`);
  return stats.isDirectory()
    ? inFolder(name)
    : [{ name, size: stats.isFile() ? stats.size : undefined }];
}

async function readPipe(name: string): Promise<Buffer> {
  const pipe: Readable = name === STANDARD_INPUT ? process.stdin : createReadStream(name);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of pipe as AsyncIterable<Buffer>) {
    checkFileSize(name, (size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Each file once, however often the paths name it. Refuses what is past a limit before reading it. */
export async function readInputs(paths: readonly string[]): Promise<SourceFile[]> {
  const inputs = [...new Map(paths.flatMap(inputsAt).map((input) => [input.name, input])).values()];
  for (const { name, size = 0 } of inputs) checkFileSize(name, size);
  checkWorkspaceSize(sum(inputs, ({ size = 0 }) => size));

  const files: SourceFile[] = [];
  for (const { name, size, isFound } of inputs) {
    const bytes = size === undefined ? await readPipe(name) : readFileSync(name);
    const file = { name, text: decodeFile(name, bytes) };
    if (!isFound || isAboutKubernetes(file)) files.push(file);
  }
  return files;
}
