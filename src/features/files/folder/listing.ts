import { remembered } from '../../../core/base/memo.ts';
import { CHART_NAME } from '../../../core/files/classify.ts';
import { GitIgnores } from '../../../core/files/git-ignore.ts';
import { GIT_IGNORE } from '../../../core/files/recognise.ts';
import { isWithin, joinPath } from '../../../core/render/paths.ts';
import { isClutter, isHidden, isVendored } from '../../../core/targets/gather.ts';
import { bytesIn, fileAt, isWithdrawn, unlessAbsent } from './disk.ts';

/**
 * What a folder holds at one moment. Hidden and ignored folders may be vast, so they are entered only
 * within a chart, or on the way to something that is needed.
 */
export class Listing {
  readonly #root: FileSystemDirectoryHandle;
  readonly #rules = new GitIgnores();
  readonly #handles = new Map<string, FileSystemFileHandle>();
  readonly #files = new Map<string, Promise<File | undefined>>();
  readonly #refused = new Set<string>();
  readonly #passed = new Map<string, FileSystemDirectoryHandle>();

  private constructor(root: FileSystemDirectoryHandle) {
    this.#root = root;
  }

  static async of(root: FileSystemDirectoryHandle): Promise<Listing> {
    const listing = new Listing(root);
    await listing.#enter('', root);
    return listing;
  }

  get paths(): string[] {
    return [...this.#handles.keys()];
  }

  async #enter(folder: string, handle: FileSystemDirectoryHandle, isInChart = false) {
    const folders = new Map<string, FileSystemDirectoryHandle>();
    let takesAll = isInChart;
    for await (const entry of handle.values()) {
      const path = joinPath(folder, entry.name);
      if (isClutter(path) || path.endsWith('.crswap')) continue;
      if (entry.kind === 'file') this.#handles.set(path, entry);
      else folders.set(path, entry);
      takesAll ||= CHART_NAME.test(path);
    }
    const rulesPath = joinPath(folder, GIT_IGNORE);
    const rules = this.#handles.has(rulesPath) && (await this.file(rulesPath));
    if (rules) this.#rules.add(rulesPath, await bytesIn(rulesPath, rules));
    await Promise.all(
      [...folders].map(async ([path, inner]) => {
        const isWanted =
          !isHidden(inner.name) &&
          (takesAll ||
            !(isHidden(path) || isVendored(`${path}/`) || this.#rules.ignores(`${path}/`)));
        if (isWanted) await this.#enterIfAble(path, inner, takesAll);
        else this.#passed.set(path, inner);
      }),
    );
  }

  /** One may have just gone, or be another user's. A withdrawn permission shows at the root. */
  #enterIfAble(path: string, handle: FileSystemDirectoryHandle, isInChart?: boolean) {
    return this.#enter(path, handle, isInChart).catch((error: unknown) => {
      if (!isWithdrawn(error)) unlessAbsent(error);
      this.#refused.add(path);
    });
  }

  /** Enters the folders on the way to a path, and returns the paths that this adds. */
  async reach(path: string): Promise<string[]> {
    const known = this.#handles.size;
    for (const [folder, handle] of this.#passed) {
      if (!isWithin(path, folder)) continue;
      this.#passed.delete(folder);
      await this.#enterIfAble(folder, handle);
    }
    return known === this.#handles.size ? [] : this.paths.slice(known);
  }

  /** By its exact name, also where the disk takes upper and lower case for the same. */
  file(path: string): Promise<File | undefined> {
    return remembered(this.#files, path, () => this.#find(path));
  }

  async #find(path: string): Promise<File | undefined> {
    const handle = this.#handles.get(path);
    if (handle) return handle.getFile().catch(unlessAbsent);
    const isUnseen =
      isClutter(path) ||
      [...this.#passed.keys(), ...this.#refused].some((folder) => isWithin(path, folder));
    return isUnseen ? fileAt(this.#root, path) : undefined;
  }
}
