import { memoByObject, remembered } from '../base/memo.ts';
import { applySplices } from '../base/text.ts';
import { baseNameOf, folderOf } from './paths.ts';
import type { FileEdit, FileTree, SourceFile } from './tree.ts';

function listFolders(files: readonly SourceFile[]): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  const add = (name: string, suffix: string) => {
    const folder = folderOf(name);
    if (!folders.has(folder) && folder !== folderOf(folder)) add(folder, '/');
    remembered(folders, folder, (): string[] => []).push(baseNameOf(name) + suffix);
  };
  for (const { name } of files) add(name, '');
  for (const names of folders.values()) names.sort();
  return folders;
}

export const treeOf = memoByObject((files: readonly SourceFile[]): FileTree => {
  const byName = new Map(files.map((file) => [file.name, file]));
  let folders: Map<string, string[]> | undefined;
  return {
    read: (name) => byName.get(name),
    list: (folder) => (folders ??= listFolders(files)).get(folder),
  };
});

/** The files after some edits, each of which sees those before it. New files go last. */
export function withEdits(
  files: readonly SourceFile[],
  edits: readonly FileEdit[],
): readonly SourceFile[] {
  return edits.reduce((all, edit) => {
    const index = all.findIndex(({ name }) => name === edit.file);
    if ('removed' in edit) return all.filter((_file, at) => at !== index);
    const earlier = all[index];
    const text = applySplices(earlier?.text ?? '', edit.splices);
    if (!earlier) return [...all, { name: edit.file, text }];
    return earlier.text === text ? all : all.with(index, { ...earlier, text });
  }, files);
}
