import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Revision } from '../../core/impact/side.ts';
import type { InputValues } from '../options.ts';
import { readRepository } from '../repository.ts';

function folderAt(given: string): string {
  if (!existsSync(given)) throw new Error(`There is no folder ${given}.`);
  if (!statSync(given).isDirectory())
    throw new Error(`diff compares folders, and ${given} is a file.`);
  return path.resolve(given);
}

/** The way from a folder to something in it. */
function inside(folder: string, name: string): string | undefined {
  const way = path.relative(folder, name);
  return way.split(path.sep)[0] === '..' || path.isAbsolute(way) ? undefined : way;
}

/** For each side, its own copy of a values file that the folders hold, or else the one given. */
function valuesFor(given: string, folders: readonly string[]): (string | undefined)[] {
  const full = path.resolve(given);
  const ways = folders.flatMap((folder) => (existsSync(full) && inside(folder, full)) || []);
  const [way = given] = ways.sort((a, b) => a.length - b.length);
  const own = folders.map((folder) => (existsSync(path.resolve(folder, way)) ? way : undefined));
  if (own.some(Boolean)) return own;
  if (!existsSync(full)) throw new Error(`There is no values file ${given}.`);
  return folders.map(() => full);
}

/** Both are read from within, so that their files and targets have the same names. */
export async function readRevisions(before: string, after: string, values: InputValues) {
  const folders = [folderAt(before), folderAt(after)] as const;
  const valuesFiles = values.values?.map((given) => valuesFor(given, folders));
  const cluster = values.cluster && path.resolve(values.cluster);
  const start = process.cwd();
  async function read(side: 0 | 1): Promise<Revision> {
    process.chdir(folders[side]);
    try {
      const own = valuesFiles?.flatMap((names) => names[side] ?? []);
      const { files, options } = await readRepository(['.'], { ...values, cluster, values: own });
      return { files, options };
    } finally {
      process.chdir(start);
    }
  }
  const revisions = [await read(0), await read(1)] as const;
  if (revisions.every(({ files }) => files.length === 0))
    throw new Error('Neither folder holds anything to compare.');
  return revisions;
}
