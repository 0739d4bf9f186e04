import { append } from '../../base/collections.ts';
import type { Intent } from '../../base/intent.ts';
import { deepEqual, isCollection, itemsOf } from '../../base/json.ts';
import { type Key, type Path, samePath, startsWith } from '../../base/path.ts';
import type { FileEdit } from '../../render/tree.ts';
import { NAME, NAMESPACE } from '../build/metadata.ts';
import type { SourceDocument, Spot } from '../trace/spot.ts';
import { child, descend, type Traced } from '../trace/traced.ts';
import type { Scene } from './scene.ts';
import { editSource } from './write.ts';

/** The lists whose items an intent shifts. */
export function listsShiftedBy(intent: Intent): Path[] {
  const paths =
    intent.op === 'set' ? [] : intent.op === 'move' ? [intent.path, intent.to] : [intent.path];
  return paths.filter((path) => typeof path.at(-1) === 'number').map((path) => path.slice(0, -1));
}

/** Whether the value is written at its spot, and not merely made by what is written there. */
function isWrittenThere({ value, by, over }: Traced, path: Path): boolean {
  const written = by.node?.value;
  if (written === undefined || value === undefined) return false;
  if (isCollection(value))
    return (
      isCollection(written) &&
      Array.isArray(value) === Array.isArray(written) &&
      !by.role.endsWith('Generator')
    );
  // Renaming one object is no way to change a value that is copied from its name.
  const isName = (at: Path) => samePath(at, NAME) || samePath(at, NAMESPACE);
  if (isName(by.path) && !samePath(by.path, path)) return false;
  return (
    by.role === 'base' ||
    by.role === 'patch' ||
    deepEqual(written, value) ||
    (over?.by === by && !isCollection(written))
  );
}

/** The deepest place on a path that holds it, and the path there. */
function sourceOf(root: Traced, path: Path, depth: number, isEditable: (spot: Spot) => boolean) {
  for (let at = depth; at >= 0; at--) {
    const node = descend(root, path.slice(0, at));
    if (node.value !== undefined && isEditable(node.by) && isWrittenThere(node, path.slice(0, at)))
      return { node, document: node.by.document, path: [...node.by.path, ...path.slice(at)] };
  }
  return undefined;
}

/** Where an item goes in a source, whose list patches may have added to or reordered. */
function gapIn(list: Traced, index: number): number {
  const { by, value } = child(list, index);
  const key = by.path.at(-1);
  const isNeighbour =
    value !== undefined && by.document === list.by.document && typeof key === 'number';
  return isNeighbour ? key : itemsOf(list.by.node?.value).length;
}

/** How many keys start a path in a source, before it goes on as the path in the object ends. */
function ownKeysIn(source: Path, path: Path): number {
  const differs = (key: Key, index: number) => {
    const other = path[path.length - source.length + index];
    return key !== other && (typeof key !== 'number' || typeof other !== 'number');
  };
  return source.findLastIndex(differs) + 1;
}

/** Carries out intents where each value is written, if all those places may be edited. */
export function editInPlace(
  scene: Scene,
  root: Traced,
  intents: readonly Intent[],
  isEditable: (spot: Spot) => boolean,
): FileEdit[] | undefined {
  const byDocument = new Map<SourceDocument, Intent[]>();
  const shifted: Path[] = [];
  const find = (path: Path, isNew = false) => {
    // Past a list that has already changed, the trace no longer says where anything is.
    const stale = shifted.find((list) => startsWith(path, list));
    const found = sourceOf(root, path, stale?.length ?? path.length - Number(isNew), isEditable);
    const index = path.at(-1);
    if (!found || !isNew || stale || typeof index !== 'number') return found;
    const isInList = found.node.value === descend(root, path.slice(0, -1)).value;
    return isInList ? { ...found, path: found.path.with(-1, gapIn(found.node, index)) } : found;
  };
  for (const intent of intents) {
    const from = find(intent.path, intent.op === 'insert');
    if (!from) return undefined;
    // A source may hold a value under a key of its own, such as an operation's `value`, which must stay.
    const own = ownKeysIn(from.path, intent.path);
    if (intent.op !== 'set' && own === from.path.length) return undefined;
    let moved: Intent = { ...intent, path: from.path };
    if (moved.op === 'move') {
      const to = sourceOf(root, moved.to, moved.to.length - 1, isEditable);
      if (to?.document !== from.document) return undefined;
      moved = { ...moved, to: to.path };
    }
    if ('keep' in moved && moved.keep !== undefined)
      moved = { ...moved, keep: Math.max(moved.keep + from.path.length - intent.path.length, own) };
    append(byDocument, from.document, moved);
    shifted.push(...listsShiftedBy(intent));
  }
  const edits = [...byDocument].map(([document, some]) =>
    editSource(scene, document, some, scene.routing.options.order),
  );
  return new Set(edits.map(({ file }) => file)).size === edits.length ? edits : undefined;
}
