import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { checkFileSize } from '../core/base/bytes.ts';
import { remembered } from '../core/base/memo.ts';
import { fileOf } from '../core/render/file-bytes.ts';
import { joinPath } from '../core/render/paths.ts';
import type { FileTree, SourceFile } from '../core/render/tree.ts';

/** Absent where there is nothing, or a link that leads nowhere. */
export const statsOf = (name: string) =>
  existsSync(name || '.') ? statSync(name || '.') : undefined;

export const withSlashes = (name: string) => name.replaceAll(sep, '/');

export const realPathOf = (name: string) =>
  withSlashes(existsSync(name || '.') ? realpathSync(name || '.') : resolve(name));

function readFile(name: string): SourceFile | null {
  const stats = statsOf(name);
  if (!stats?.isFile()) return null;
  checkFileSize(name, stats.size);
  return fileOf(name, readFileSync(name));
}

function listFolder(folder: string): string[] | undefined {
  if (!statsOf(folder)?.isDirectory()) return undefined;
  return readdirSync(folder || '.')
    .map((name) => (statsOf(joinPath(folder, name))?.isDirectory() ? `${name}/` : name))
    .sort();
}

/** The files on disk, each read when it is first asked for. */
export function diskTree(): FileTree & { filesRead(): SourceFile[] } {
  const files = new Map<string, SourceFile | null>();
  return {
    read: (name) => remembered(files, name, readFile) ?? undefined,
    list: listFolder,
    realPathOf,
    filesRead: () => [...files.values()].filter((file) => file !== null),
  };
}
