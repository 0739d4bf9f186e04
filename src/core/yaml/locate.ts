import type { Key, Path } from '../base/path.ts';
import type { Range } from '../base/text.ts';
import {
  type Entry,
  isLeftOut,
  keyRange,
  type ListNode,
  type MapNode,
  mergeSources,
  outerStart,
  unalias,
  type YamlNode,
} from './node.ts';

interface FoundEntry {
  entry: Entry;
  /** A `<<` brought it in from another map. */
  merged: boolean;
}

const indexes = new WeakMap<MapNode, Map<string, FoundEntry>>();

/** For each key of a map, the entry whose value counts. */
export function entryIndex(map: MapNode): ReadonlyMap<string, FoundEntry> {
  let index = indexes.get(map);
  if (index) return index;
  indexes.set(map, (index = new Map()));
  for (const entry of map.entries) {
    if (!entry.merge) index.set(entry.name, { entry, merged: false });
    for (const source of entry.merge ? mergeSources(entry).map(unalias) : []) {
      if (source.kind !== 'map') continue;
      for (const [name, found] of entryIndex(source)) index.set(name, { ...found, merged: true });
    }
  }
  return index;
}

/** Up to this many entries, looking through them is quicker than indexing them. */
const FEW_ENTRIES = 16;

export function findEntry(map: MapNode, name: string): FoundEntry | undefined {
  const { entries } = map;
  if (entries.length > FEW_ENTRIES || entries.some(({ merge }) => merge)) {
    return entryIndex(map).get(name);
  }
  const entry = entries.findLast((candidate) => candidate.name === name);
  return entry && { entry, merged: false };
}

/** As much of a path as is written. */
export interface Found {
  /** Never an alias. */
  node: YamlNode;
  /** How many keys of the path led here. */
  depth: number;
  /** The key under which the node is written; none for a list item or the root. */
  key: Range | undefined;
  /** The dash before a block list's item. */
  dash: Range | undefined;
  /** The way here runs through an alias or a `<<`, so other places have the same value. */
  shared: boolean;
}

function dashRange(list: ListNode, index: number): Range | undefined {
  const start = list.dashes[index];
  return start === undefined ? undefined : { start, end: start + 1 };
}

function descend(root: YamlNode, path: Path): Found {
  let found: Found = {
    node: unalias(root),
    depth: 0,
    key: undefined,
    dash: undefined,
    shared: root.kind === 'alias',
  };
  for (const step of path) {
    const { node } = found;
    const inMap = node.kind === 'map' ? findEntry(node, String(step)) : undefined;
    const inList = node.kind === 'list' && typeof step === 'number';
    const child = inList ? node.items[step] : inMap?.entry.node;
    if (!child) break;
    found = {
      node: unalias(child),
      depth: found.depth + 1,
      key: inMap && keyRange(inMap.entry),
      dash: inList ? dashRange(node, step) : undefined,
      shared: found.shared || child.kind === 'alias' || inMap?.merged === true,
    };
  }
  return found;
}

/** What is written at a path. A scalar's source is `text.slice(node.start, node.end)`. */
export function nodeAt(root: YamlNode, path: Path): Found | undefined {
  const found = descend(root, path);
  return found.depth === path.length ? found : undefined;
}

/** A short range that stands for a value with no key: its first token, or first `key: value`. */
function headOf(node: YamlNode): Range {
  const { start, end } = node;
  if (node.kind === 'list') return { start, end: start + 1 };
  const first = node.kind === 'map' ? node.entries[0] : undefined;
  if (!first) return { start, end };
  const { kind, style } = first.node;
  const inline = kind !== 'map' && kind !== 'list' && style !== 'literal' && style !== 'folded';
  return { start: first.keyStart, end: inline ? first.node.end : first.keyEnd };
}

/**
 * The text to mark for a path: a scalar's token, the key of a list or map, the first line of a list
 * item, or for something absent its nearest written parent. Follows aliases and merges.
 */
export function locate(root: YamlNode, path: Path, onKey = false): Range {
  const { node, depth, key, dash } = descend(root, path);
  if (isLeftOut(node)) return key ?? dash ?? headOf(node);
  const onValue = node.kind === 'scalar' && depth === path.length && !onKey;
  return onValue || !key ? headOf(node) : key;
}

/** The path of the innermost key or item that begins at or before an offset. */
export function pathAt(root: YamlNode, offset: number): Path {
  const path: Key[] = [];
  let node = root;
  while (node.kind === 'map' || node.kind === 'list') {
    if (node.style !== 'block' && offset >= node.end) break;
    if (node.kind === 'map') {
      const entry = node.entries.findLast(({ start }) => start <= offset);
      if (!entry || entry.merge) break;
      path.push(entry.name);
      node = entry.node;
    } else {
      const { items, dashes } = node;
      const index = items.findLastIndex((item, at) => (dashes[at] ?? outerStart(item)) <= offset);
      const item = items[index];
      if (!item) break;
      path.push(index);
      node = item;
    }
  }
  return path;
}
