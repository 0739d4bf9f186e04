import { quoted } from '../../../core/base/wording.ts';
import { isBinary } from '../../../core/render/file-bytes.ts';
import type { SourceFile } from '../../../core/render/tree.ts';
import { isPathInside } from '../../../persist/file-names.ts';
import type { Original, OriginalFile } from '../../../persist/original.ts';
import { bytesOnDisk, sameOnDisk } from '../originals.ts';
import { changesBytes, fileChanges } from './file-changes.ts';
import { binaryPatch } from './git-binary.ts';
import { hunksBetween } from './hunks.ts';

/** As a C string, where it holds anything that git could take for the end of the name. */
function written(path: string): string {
  if (/^[\w./@+=,-]+$/.test(path)) return path;
  const characters = Array.from(new TextEncoder().encode(path), (byte) => {
    const character = String.fromCharCode(byte);
    return /[ !#-[\]-~]/.test(character) ? character : `\\${byte.toString(8).padStart(3, '0')}`;
  });
  return `"${characters.join('')}"`;
}

const isText = (file?: OriginalFile) =>
  !file || !(file.encoding || isBinary(file) || file.text.includes('\0'));

function sectionFor(before: OriginalFile | undefined, after: OriginalFile | undefined): string[] {
  const [from = '', to = ''] = [(before ?? after)?.name, (after ?? before)?.name];
  const [a, b] = [written(`a/${from}`), written(`b/${to}`)];
  const head = [`diff --git ${a} ${b}`];
  if (!before) head.push('new file mode 100644');
  if (!after) head.push('deleted file mode 100644');
  if (from !== to) head.push(`rename from ${written(from)}`, `rename to ${written(to)}`);
  if (sameOnDisk(before, after)) return head;
  if (!isText(before) || !isText(after))
    return [...head, ...binaryPatch(before && bytesOnDisk(before), after && bytesOnDisk(after))];
  const hunks = hunksBetween(before?.text ?? '', after?.text ?? '');
  if (hunks.length === 0) return head;
  return [...head, `--- ${before ? a : '/dev/null'}`, `+++ ${after ? b : '/dev/null'}`, ...hunks];
}

/** Paths count from the opened folder, if all came from one. Files made beside it then go into it. */
function prefixOf(files: readonly SourceFile[], { root, files: originals }: Original): string {
  const prefix = `${root}/`;
  if (!root || !originals.every(({ name }) => name.startsWith(prefix))) return '';
  const names = new Set([...files, ...originals].map(({ name }) => name));
  return [...names].some((name) => names.has(prefix + name)) ? '' : prefix;
}

/** What `git apply` needs to make the originals into `files`. Its `text` is empty if they are the same. */
export function gitPatch(files: readonly SourceFile[], original: Original) {
  const prefix = prefixOf(files, original);
  const placed = (file: OriginalFile | undefined) => {
    if (!file) return undefined;
    const name = file.name.slice(file.name.startsWith(prefix) ? prefix.length : 0);
    if (!isPathInside(name)) throw new Error(`Git takes no file named ${quoted(name)}. Rename it.`);
    return { ...file, name };
  };
  const all = fileChanges(files, original.files).filter(changesBytes);
  const renamed = new Set(all.map(({ renames }) => renames));
  const changes = all.filter(({ before }) => !before || !renamed.has(before));
  const lines = changes.flatMap(({ before, renames, after }) =>
    sectionFor(placed(before ?? renames), placed(after)),
  );
  return {
    text: lines.map((line) => `${line}\n`).join(''),
    names: changes.map(({ name }) => name),
  };
}
