import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../core/base/errors.ts';
import { CHART_NAME } from '../../core/files/classify.ts';
import type { Revision } from '../../core/impact/side.ts';
import { treeOf } from '../../core/render/memory-tree.ts';
import { nameOf } from '../inputs.ts';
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

async function inFolder<T>(folder: string, work: () => Promise<T> | T): Promise<T> {
  const start = process.cwd();
  process.chdir(folder);
  try {
    return await work();
  } finally {
    process.chdir(start);
  }
}

const globOf = (name: string) => `/${nameOf(name).replaceAll(/[[\]*?\\ ]/g, '\\$&')}`;

/** Both are read from within, so that their files and targets have the same names. */
export async function readRevisions(before: string, after: string, values: InputValues) {
  const folders = [folderAt(before), folderAt(after)] as const;
  const valuesFiles = values.values?.map((given) => valuesFor(given, folders));
  const cluster = values.cluster && path.resolve(values.cluster);
  const hasChart = (side: 0 | 1) =>
    readdirSync(folders[side], { recursive: true }).some((name) =>
      CHART_NAME.test(nameOf(String(name))),
    );
  async function read(side: 0 | 1, leftOut: readonly string[] = []) {
    // A job may have checked out the one side inside the other.
    const nested = folders.flatMap((folder) => inside(folders[side], folder) || []);
    const exclude = [...(values.exclude ?? []), ...[...nested, ...leftOut].map(globOf)];
    const readWith = (chart: Pick<InputValues, 'values' | 'release' | 'namespace'>) =>
      inFolder(folders[side], () =>
        readRepository(['.'], { ...values, cluster, exclude, ...chart }),
      );
    try {
      return await readWith({ values: valuesFiles?.flatMap((names) => names[side] ?? []) });
    } catch (cause) {
      // The change may add the chart, or remove it.
      if (!hasChart(side) && hasChart(side ? 0 : 1))
        return readWith({ values: undefined, release: undefined, namespace: undefined });
      throw new Error(`In ${side ? after : before}: ${messageOf(cause)}`, { cause });
    }
  }
  const first = [await read(0), await read(1)] as const;

  /** What the settings of one side exclude is not removed or added by that. */
  async function withoutExcluded(side: 0 | 1, other: 0 | 1): Promise<Revision> {
    const { files: theirs, isExcluded } = first[other];
    const names = first[side].files
      .map(({ name }) => name)
      .filter((name) => !treeOf(theirs).read(name));
    const leftOut = await inFolder(folders[other], () =>
      names.filter((name) => existsSync(name) && isExcluded?.(name)),
    );
    const { files, options } = leftOut.length > 0 ? await read(side, leftOut) : first[side];
    return { files, options };
  }
  const revisions = [await withoutExcluded(0, 1), await withoutExcluded(1, 0)] as const;
  if (revisions.every(({ files }) => files.length === 0))
    throw new Error('Neither folder holds anything to compare.');
  return revisions;
}
