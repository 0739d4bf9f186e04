import { quoted } from '../core/base/wording.ts';
import { isWithin } from '../core/render/paths.ts';

/** A relative path with no way out of the folder that it is unpacked in. */
export function safeFileName(name: string): string {
  const parts = name.replaceAll(/\p{Cc}/gu, '').split(/[/\\]/);
  return parts.filter((part) => !/^(\.*|[a-z]:)$/i.test(part)).join('/') || 'untitled.yaml';
}

/** `name`, or else the first of `name-2`, `name-3` and so on that is free. */
export function freeFileName(name: string, taken: ReadonlySet<string>): string {
  let free = name;
  for (let copy = 2; taken.has(free); copy++) free = name.replace(/(\.[^./]+)?$/, `-${copy}$1`);
  return free;
}

/** Why no folder on a disk could hold a file of this name beside the `others`. */
export function fileNameFault(wanted: string, others: readonly string[]): string | undefined {
  if (/(^|[/\\])[\s.]*$/.test(wanted))
    return 'End with the name of the file, as in “base/web.yaml”.';
  const name = safeFileName(wanted);
  const file = others.find((other) => isWithin(name, other));
  if (file) return `There is already a file named ${quoted(file)}.`;
  const isFolder = others.some((other) => isWithin(other, name));
  return isFolder ? `There is already a folder named ${quoted(name)}.` : undefined;
}

/** Whether it names a file below a folder, and outside git's own. */
export const isPathInside = (name: string) =>
  name.split('/').every((part) => !/^(\.{0,2}|\.git[. ]*)$/i.test(part));
