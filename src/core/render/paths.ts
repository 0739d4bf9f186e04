// File names are paths with `/` between folders. On the command line they may start with `/` or `../`.
import { memoByObject } from '../base/memo.ts';

/** The folder that holds a file or folder. The root is `''`. */
export function folderOf(name: string): string {
  const slash = name.lastIndexOf('/');
  return slash < 0 ? '' : name.slice(0, slash || 1);
}

export const baseNameOf = (name: string) => name.slice(name.lastIndexOf('/') + 1);

const NEEDLESS_PART = /(?:^|\/)\.\.?(?:\/|$)|\/(?:\/|$)/;

/** Where `relative` leads from a folder, without `.` or needless `..`. */
export function joinPath(folder: string, relative: string): string {
  const whole = relative.startsWith('/') || !folder ? relative : `${folder}/${relative}`;
  if (!NEEDLESS_PART.test(whole)) return whole;
  const parts: string[] = [];
  for (const part of whole.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return (whole.startsWith('/') ? '/' : '') + parts.join('/');
}

/** Whether a name is a folder's own, or of something at any depth in it. */
export function isWithin(name: string, folder: string): boolean {
  if (name === folder) return true;
  const prefix = folder === '' || folder === '/' ? folder : `${folder}/`;
  return name.startsWith(prefix) && !/^(\/|\.\.(\/|$))/.test(name.slice(prefix.length));
}

/** What to write in `folder` to name something. */
export function relativePath(folder: string, name: string): string {
  const [from, to] = [folder.split('/').filter(Boolean), name.split('/').filter(Boolean)];
  let common = 0;
  while (common < from.length && from[common] === to[common]) common++;
  return [...from.slice(common).map(() => '..'), ...to.slice(common)].join('/') || '.';
}

/** The one folder that holds all the files, with its slash. It has given the workspace its name. */
export const openedFolder = memoByObject((files: readonly { name: string }[]) => {
  const folder = /^[^/]*\//.exec(files[0]?.name ?? '')?.[0] ?? '';
  return files.every(({ name }) => name.startsWith(folder)) ? folder : '';
});
