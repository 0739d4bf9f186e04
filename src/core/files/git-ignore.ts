import ignore, { type Ignore } from 'ignore';
import { folderOf } from '../render/paths.ts';

/** A line of a folder's `.gitignore`, as one at the root would have to say it. */
function fromRoot(folder: string, line: string): string {
  if (!folder || /^(#|!?[\s/]*$)/.test(line)) return line;
  const sign = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(sign.length);
  const isAnchored = /\/./.test(pattern.trimEnd());
  const literal = folder.replaceAll(/[\\*?[]/g, String.raw`\$&`);
  return `${sign}/${literal}/${isAnchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
}

/** The nested `.gitignore` files of one folder. All paths count from that folder. */
export class GitIgnores {
  readonly #lines = new Map<string, string[]>();
  readonly #inForce = new Map<string, Ignore | undefined>();

  add(path: string, bytes: Uint8Array): void {
    const folder = folderOf(path);
    const lines = new TextDecoder().decode(bytes).split(/\r?\n/);
    this.#lines.set(
      folder,
      lines.map((line) => fromRoot(folder, line)),
    );
    this.#inForce.clear();
  }

  /** One list, the deepest file's lines last, so that they can take back a folder ignored above. */
  #rulesIn(folder: string): Ignore | undefined {
    if (this.#inForce.has(folder)) return this.#inForce.get(folder);
    const outer = folder ? this.#rulesIn(folderOf(folder)) : undefined;
    const own = this.#lines.get(folder);
    const rules = own
      ? ignore({ ignorecase: false, allowRelativePaths: true })
          .add(outer ?? [])
          .add(own)
      : outer;
    this.#inForce.set(folder, rules);
    return rules;
  }

  /** A folder's path ends in `/`. */
  ignores(path: string): boolean {
    return this.#rulesIn(folderOf(path.replace(/\/$/, '')))?.ignores(path) ?? false;
  }
}
