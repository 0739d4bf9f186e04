// What a folder's listing tells, without reading any file.
import { nearest } from '../base/wording.ts';
import { baseNameOf, folderOf } from './paths.ts';
import type { FileTree } from './tree.ts';

export const hasFile = (tree: FileTree, name: string) =>
  tree.list(folderOf(name))?.includes(baseNameOf(name)) ?? false;

export const folderHas = (tree: FileTree, folder: string, name: RegExp) =>
  tree.list(folder)?.some((one) => name.test(one)) ?? false;

/** What a name is most likely a slip for, among the files and folders beside it. */
export function nearestSibling(tree: FileTree, name: string): string | undefined {
  const siblings = tree.list(folderOf(name))?.map((one) => one.replace(/\/$/, '')) ?? [];
  return siblings.includes(baseNameOf(name)) ? undefined : nearest(baseNameOf(name), siblings);
}
