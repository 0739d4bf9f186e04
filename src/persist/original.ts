import { treeOf } from '../core/render/memory-tree.ts';
import type { SourceFile } from '../core/render/tree.ts';

/** Where opened files came from. */
export interface Provenance {
  /** The opened folder's name, where the files' names start with it. */
  root?: string;
  /** The key of the folder's handle, if files are saved in place. */
  folder?: string;
}

export interface OriginalFile extends SourceFile {
  /** Where it is text, but not UTF-8. */
  encoding?: 'utf-16le' | 'utf-16be';
}

/** The files as they were opened, or last saved in place. It is saved, and never shared. */
export interface Original extends Provenance {
  files: readonly OriginalFile[];
}

/** The way from a workspace's files back to the original ones. It is empty while they are the same. */
export interface WayBack {
  /** The originals of the files that were changed or deleted. */
  earlier: SourceFile[];
  added: string[];
}

export function wayBack(files: readonly SourceFile[], originals: readonly SourceFile[]): WayBack {
  const [now, before] = [treeOf(files), treeOf(originals)];
  return {
    earlier: originals.filter(({ name, text }) => now.read(name)?.text !== text),
    added: files.filter(({ name }) => !before.read(name)).map(({ name }) => name),
  };
}

/** By name, what takes a file's place. Nothing stands for no file. */
export type Replacements = ReadonlyMap<string, OriginalFile | undefined>;

/** Files keep their places, and new ones go last. */
export function withReplaced(files: readonly SourceFile[], replacements: Replacements) {
  const byName = new Map([...files.map((file) => [file.name, file] as const), ...replacements]);
  return [...byName.values()].filter((file) => file !== undefined);
}

/** Unchanged files are the very same objects, so all that is cached about them serves both sides. */
export function originalFiles(files: readonly SourceFile[], { earlier, added }: WayBack) {
  const replacements = new Map<string, SourceFile | undefined>();
  for (const file of earlier) replacements.set(file.name, file);
  for (const name of added) replacements.set(name, undefined);
  return withReplaced(files, replacements);
}
