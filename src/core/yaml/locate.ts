import type { Key, Path } from '../base/path.ts';
import type { Range } from '../base/text.ts';
import { isLeftOut, keyRange, type ListNode, outerStart, unalias, type YamlNode } from './node.ts';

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
  const found: Found = {
    node: unalias(root),
    depth: 0,
    key: undefined,
    dash: undefined,
    shared: root.kind === 'alias',
  };
  for (const step of path) {
    const { node } = found;
    const inMap = node.kind === 'map' ? node.find(String(step)) : undefined;
    const inList = node.kind === 'list' && typeof step === 'number';
    const child = inList ? node.items[step] : inMap?.entry.node;
    if (!child) break;
    found.node = unalias(child);
    found.depth++;
    found.key = inMap && keyRange(inMap.entry);
    found.dash = inList ? dashRange(node, step) : undefined;
    found.shared ||= child.kind === 'alias' || inMap?.merged === true;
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
