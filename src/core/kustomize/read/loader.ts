import { stringOf } from '../../base/json.ts';
import { quoted } from '../../base/wording.ts';
import { hasFile, nearestSibling } from '../../render/neighbours.ts';
import { isWithin, joinPath } from '../../render/paths.ts';
import type { FileRange, FileTree, SourceFile } from '../../render/tree.ts';
import { changeAt } from '../advice/fixes.ts';
import { LEFT_OUT_FILE } from '../../secrets/left-out.ts';
import { cannotHave, fail } from '../build/fault.ts';
import type { Spot } from '../trace/spot.ts';
import type { Traced } from '../trace/traced.ts';

const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

const REMOTE = /^(?:git::)?(?:(?:https?|ssh|file):\/\/|[a-z][\w-]*@[^/:]+[:/]|github\.com[/:])/i;

/** The files of a folder that could be its kustomization. */
export const kustomizationsIn = (tree: FileTree, folder: string) =>
  KUSTOMIZATION_NAMES.flatMap((name) => tree.read(joinPath(folder, name)) ?? []);

/** Matches `RestrictionRootOnly`, which goes by where links lead. */
export function requireWithin(
  tree: FileTree,
  name: string,
  folder: string,
  at: Spot | FileRange,
): void {
  const { realPathOf = (path) => path } = tree;
  if (isWithin(realPathOf(name), realPathOf(folder)) || !hasFile(tree, name)) return;
  const cure = 'Move it here, or list a folder with a kustomization of its own.';
  fail(at, `kustomize reads no file outside the kustomization's folder. ${cure}`);
}

/** What one kustomization may read. Matches `FileLoader`. */
export class Loader {
  readonly tree: FileTree;
  readonly folder: string;
  private readonly isRestricted: boolean;

  constructor(tree: FileTree, folder: string, isRestricted: boolean) {
    this.tree = tree;
    this.folder = folder;
    this.isRestricted = isRestricted;
  }

  /** `mention` is the place that names the file, mostly by its whole value. */
  file(mention: Traced, path = stringOf(mention.value)): SourceFile {
    const name = this.resolve(mention, path);
    if (this.isRestricted) requireWithin(this.tree, name, this.folder, mention.by);
    const file = this.tree.read(name) ?? this.refuseMissing(mention, path, name);
    if (file.text === LEFT_OUT_FILE)
      cannotHave(mention.by, 'This file was left out of the link that you opened. Fill it in.');
    return file;
  }

  /** The folder that a mention names, if it names one. */
  folderAt(mention: Traced): string | undefined {
    const path = stringOf(mention.value);
    const name = this.resolve(mention, path);
    if (hasFile(this.tree, name) || !this.tree.list(name)) return undefined;
    if (path.startsWith('/')) fail(mention.by, 'kustomize needs a relative path to a folder.');
    return name;
  }

  private resolve({ by }: Traced, path: string): string {
    if (path === '') fail(by, 'This needs the path of a file or folder.');
    if (REMOTE.test(path)) {
      const cure = 'To have it checked, copy it into the repository and list the copy.';
      cannotHave(by, `This is remote, and nothing is fetched. ${cure}`);
    }
    return joinPath(this.folder, path);
  }

  private refuseMissing({ by, value }: Traced, path: string, name: string): never {
    if (this.tree.list(name)) fail(by, `${quoted(path)} is a folder, where a file is needed.`);
    if (/^\.\.(\/|$)/.test(name) && !this.tree.list('..'))
      cannotHave(
        by,
        `${quoted(path)} is outside what was opened. Open the folder that holds both.`,
      );
    const near = nearestSibling(this.tree, name);
    const meant = near && path.replace(/[^/]*\/?$/, () => near);
    if (!meant) return fail(by, `There is no file or folder ${quoted(path)}.`);

    return fail(by, `There is no ${quoted(path)}. Did you mean ${meant}?`, {
      fixes: value === path ? changeAt(by, meant, false) : undefined,
    });
  }
}
