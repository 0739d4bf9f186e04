import { append, smallest } from '../core/base/collections.ts';
import { isObject, type Json } from '../core/base/json.ts';
import { memoByObject } from '../core/base/memo.ts';
import type { Path } from '../core/base/path.ts';
import { type Range, shift } from '../core/base/text.ts';
import type { FileRole } from '../core/files/classify.ts';
import { documentAt, documentsOf } from '../core/render/documents.ts';
import { declarationOf, type TargetObject } from '../core/render/object.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { firstObjectIn } from '../persist/documents.ts';
import { lineStart } from '../core/yaml/lines.ts';
import { nodeAt, pathAt } from '../core/yaml/locate.ts';
import { parsePiece } from '../core/yaml/parse/piece.ts';
import { afterPaint, restNowAndThen } from './pacing.ts';
import { buildOf, isInlinePatch } from './project.ts';
import { currentTarget, useWorkspace } from './store.ts';

/** Of a larger object, such as a definition, only the upper levels are looked at. */
const MOST_PATHS = 2000;

/** By file, where each of an object's values is written. */
const writesTo = memoByObject((object: TargetObject) => {
  const writes = new Map<string, { path: Path; start: number }[]>();
  const pending: [Path, Json | undefined][] = [[[], object.value]];
  for (const [path, value] of pending) {
    for (const { file, range } of object.locate(path))
      append(writes, file, { path, start: range.start });
    const children = Array.isArray(value)
      ? value.entries()
      : Object.entries(isObject(value) ? value : {});
    for (const [key, child] of children)
      if (pending.length < MOST_PATHS) pending.push([[...path, key], child]);
  }
  return writes;
});

/** The text that goes together: a patch, in a file or inline, or one key of the values. */
function stretchAround(file: SourceFile, offset: number, role: FileRole | undefined) {
  const index = documentAt(file, offset) || declarationOf(firstObjectIn(file).object).document;
  const document = documentsOf(file)[index];
  if (!document || (role !== 'kustomization' && role !== 'values')) return document;
  const root = parsePiece(file.text.slice(document.start, document.end))[0]?.node;
  const path = root ? pathAt(root, offset - document.start) : [];
  const found =
    root && (role === 'values' ? path.length > 0 : isInlinePatch(path)) && nodeAt(root, path);
  if (!found) return undefined;
  return shift<Range>(
    { start: (found.key ?? found.node).start, end: found.node.end },
    document.start,
  );
}

let searches = 0;

/**
 * The object of the current target that a place in a file writes to, the selected one first, and the
 * path if that very line writes one. It gives way to input, and gives up once anything has moved on.
 */
export async function findWrittenTo(file: SourceFile, offset: number, role: FileRole | undefined) {
  const search = ++searches;
  const { workspace, selection } = useWorkspace.getState();
  const isWanted = (now = useWorkspace.getState()) =>
    search === searches && now.workspace === workspace && now.selection === selection;
  await afterPaint();
  const stretch = isWanted() && selection?.file === file.name && stretchAround(file, offset, role);
  if (!stretch) return undefined;
  const all = buildOf(workspace, currentTarget())?.objects ?? [];
  const rest = restNowAndThen();
  for (const object of [...all.filter(({ id }) => id === selection.object), ...all]) {
    if (role === 'template' && object.id !== selection.object) break;
    const writes = writesTo(object).get(file.name) ?? [];
    const near = writes.filter(({ start }) => stretch.start <= start && start <= stretch.end);
    if (near.length > 0) {
      const line = lineStart(file.text, offset);
      const onLine = near.filter(({ start }) => lineStart(file.text, start) === line);
      return { id: object.id, path: smallest(onLine, ({ path }) => -path.length)?.path };
    }
    await rest();
    if (!isWanted()) break;
  }
  return undefined;
}
