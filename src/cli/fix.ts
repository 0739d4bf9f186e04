import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '../core/base/collections.ts';
import { count, someOf } from '../core/base/wording.ts';
import type { Inspection } from '../core/pipeline/findings/diagnostics.ts';
import { fixSafely } from '../core/pipeline/findings/safe-fixes.ts';
import { treeOf } from '../core/render/memory-tree.ts';
import type { SourceFile } from '../core/render/tree.ts';
import type { Project } from '../core/targets/project.ts';
import { isFile, isFolder } from './inputs.ts';
import type { Repository } from './repository.ts';
import { type FileChange, writeFiles } from './write-files.ts';

/** One for each file on disk, however many links lead to it. */
function changesBetween(before: readonly SourceFile[], after: readonly SourceFile[]): FileChange[] {
  const changes = Array.from(new Set([...before, ...after].map(({ name }) => name)), (name) => ({
    name,
    before: treeOf(before).read(name)?.text,
    after: treeOf(after).read(name)?.text,
  })).filter((change) => change.before !== change.after);
  const byFile = groupBy(changes, ({ name }) => (existsSync(name) ? realpathSync(name) : name));
  return [...byFile.values()].flatMap((same) => {
    if (same.every((one) => one.after === same[0]?.after)) return same.slice(0, 1);
    const names = someOf(same.map(({ name }) => name));
    throw new Error(`Nothing was fixed, as ${names} are one file and need different fixes.`);
  });
}

/** Writes the safe fixes to disk. Returns the files as they then are, and a line on what was done. */
export async function fixOnDisk(
  { files, options, isExcluded, shorten = (name) => name }: Repository,
  project: Project,
  inspect: (files: readonly SourceFile[]) => Promise<Inspection>,
) {
  // What came out of a pipe or an archive has no place on disk.
  const isOnDisk = (name: string) =>
    treeOf(files).read(name) ? isFile(name) : isFolder(path.dirname(name)) && !existsSync(name);
  const mayEdit = (name: string) => isOnDisk(name) && !isExcluded?.(name);
  const fixed = await fixSafely(files, { version: options.version, mayEdit }, project, inspect);
  const changes = changesBetween(files, fixed.files);
  writeFiles(changes);
  const names = changes.map(({ name }) => shorten(name));
  const done = `Applied ${count(fixed.applied, 'fix', 'fixes')} to ${someOf(names, names.length, 'other file')}.`;
  return { files: fixed.files, notes: changes.length > 0 ? [done] : [] };
}
