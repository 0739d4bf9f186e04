import { readdirSync, readFileSync, statSync } from 'node:fs';
import { checkFileSize } from '../core/base/bytes.ts';
import { remembered } from '../core/base/memo.ts';
import { fileOf } from '../core/render/file-bytes.ts';
import { joinPath } from '../core/render/paths.ts';
import type { FileTree, SourceFile } from '../core/render/tree.ts';

const statsOf = (name: string) => statSync(name || '.', { throwIfNoEntry: false });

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
    filesRead: () => [...files.values()].filter((file) => file !== null),
  };
}
