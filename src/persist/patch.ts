import { shallow } from 'zustand/vanilla/shallow';
import { applySplices, detached, type Range, type Splice } from '../core/base/text.ts';
import type { Workspace } from './workspace.ts';

/** Replaces a run of a list's items. */
export interface ListSplice<T> extends Range {
  items: T[];
}

/** The way from one workspace to another. Undo keeps these, and the worker is sent them. */
export interface Patch {
  /** Each splice applies to the earlier file of that name, or to an empty one. */
  files: ListSplice<{ name: string; splice: Splice }>;
  /** Everything but the files, if any of it changed. */
  rest?: Omit<Workspace, 'files'>;
}

/** How far `matches(from, to)` holds. Long strides let the engine compare whole slices. */
function matchingLength(limit: number, matches: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let stride = 16_384; stride >= 1; stride >>= 2) {
    while (length + stride <= limit && matches(length, length + stride)) length += stride;
  }
  return length;
}

/** The one splice that leaves the common start and the common end alone. */
export function diffText(before: string, after: string): Splice {
  const shorter = Math.min(before.length, after.length);
  const tail = (text: string, from: number, to: number) => text.slice(-to, text.length - from);
  let start = matchingLength(shorter, (a, b) => before.slice(a, b) === after.slice(a, b));
  let kept = matchingLength(shorter - start, (a, b) => tail(before, a, b) === tail(after, a, b));
  // The editor cannot replace half of a surrogate pair.
  if (/[\ud800-\udbff]/.test(before.charAt(start - 1))) start--;
  if (/[\udc00-\udfff]/.test(before.charAt(before.length - kept))) kept--;
  // A slice would keep the whole of `after` in memory for as long as the splice lives.
  const text = detached(after.slice(start, after.length - kept));
  return { start, end: before.length - kept, text };
}

export function diffList<T>(
  before: readonly T[],
  after: readonly T[],
  same: (a: T | undefined, b: T | undefined) => boolean = Object.is,
): ListSplice<T> {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && same(before[start], after[start])) start++;
  let kept = 0;
  while (start + kept < shorter && same(before.at(-kept - 1), after.at(-kept - 1))) kept++;
  return { start, end: before.length - kept, items: after.slice(start, after.length - kept) };
}

export function changesList({ start, end, items }: ListSplice<unknown>): boolean {
  return start < end || items.length > 0;
}

export function spliceList<T>(list: readonly T[], splice: ListSplice<T>): readonly T[] {
  if (!changesList(splice)) return list;
  return list.slice(0, splice.start).concat(splice.items, list.slice(splice.end));
}

function filesIn({ files }: Workspace, { start, end }: Range) {
  return new Map(files.slice(start, end).map((file) => [file.name, file]));
}

export function diffWorkspace(before: Workspace, after: Workspace): Patch {
  const { files: filesBefore, ...restBefore } = before;
  const { files, ...rest } = after;
  const changed = diffList(filesBefore, files);
  const earlier = filesIn(before, changed);
  const items = changed.items.map(({ name, text }) => ({
    name,
    splice: diffText(earlier.get(name)?.text ?? '', text),
  }));
  return { files: { ...changed, items }, rest: shallow(restBefore, rest) ? undefined : rest };
}

export function applyPatch(workspace: Workspace, patch: Patch): Workspace {
  const earlier = filesIn(workspace, patch.files);
  const items = patch.files.items.map(({ name, splice }) => {
    const file = earlier.get(name);
    const text = applySplices(file?.text ?? '', [splice]);
    return file?.text === text ? file : { name, text };
  });
  const files = spliceList(workspace.files, { ...patch.files, items });
  return { ...(patch.rest ?? workspace), files };
}
