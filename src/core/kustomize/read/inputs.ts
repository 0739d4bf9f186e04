import { sameItems } from '../../base/collections.ts';
import type { FileTree, SourceFile } from '../../render/tree.ts';

/** Reads a tree, and notes what it found, so that a result can be kept for as long as that holds. */
export class Inputs {
  readonly files = new Map<string, SourceFile | undefined>();
  private readonly folders = new Map<string, readonly string[] | undefined>();

  watch(tree: FileTree): FileTree {
    return {
      realPathOf: tree.realPathOf,
      read: (name) => {
        const file = tree.read(name);
        this.files.set(name, file);
        return file;
      },
      list: (folder) => {
        const names = tree.list(folder);
        this.folders.set(folder, names);
        return names;
      },
    };
  }

  include({ files, folders }: Inputs): void {
    for (const [name, file] of files) this.files.set(name, file);
    for (const [folder, names] of folders) this.folders.set(folder, names);
  }

  holdIn(tree: FileTree): boolean {
    for (const [name, file] of this.files) if (tree.read(name) !== file) return false;
    for (const [folder, names] of this.folders) {
      const now = tree.list(folder);
      if (now !== names && !sameItems(now, names)) return false;
    }
    return true;
  }
}
