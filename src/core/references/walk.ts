// Reads a table of fields out of an object, which may be of any kind and need not be valid.
import { isObject, type Json, type JsonObject } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import type { Key } from '../base/path.ts';
import type { Declared, ObjectReference, PodsReference, Reference } from './reference.ts';

export interface Walk {
  /** It changes as the walk goes on, so keep only copies. */
  path: Key[];
  namespace: string;
  /** The objects and pods that the current block names. */
  named: (ObjectReference | PodsReference)[];
  references: Reference[];
  parts: Declared[];
}

export type Reader = (value: Json, holder: JsonObject, walk: Walk) => void;

/**
 * By a dotted path in which `*` is every item of a list: a field's reader, or a block of fields that
 * belong together. In a block, the empty path is the block itself.
 */
export interface Rows {
  readonly [pattern: string]: Reader | Rows;
}

/** Paths that share their first steps are walked together. */
export interface Tree {
  next: Map<string, Tree>;
  read?: Reader;
  isBlock?: boolean;
}

const newTree = (): Tree => ({ next: new Map(), read: undefined, isBlock: false });

export function treeOf(rows: Rows, root = newTree()): Tree {
  for (const [pattern, row] of Object.entries(rows)) {
    const steps = pattern ? pattern.split('.') : [];
    const tree = steps.reduce((at, step) => remembered(at.next, step, newTree), root);
    if (typeof row === 'function') tree.read = row;
    else treeOf(row, tree).isBlock = true;
  }
  return root;
}

export const branchOf = (tree: Tree | undefined, key: Key) =>
  tree?.next.get(typeof key === 'number' ? '*' : key);

function descend(key: Key, value: Json | undefined, holder: JsonObject, tree: Tree, walk: Walk) {
  const next = branchOf(tree, key);
  if (!next) return;
  walk.path.push(key);
  visit(value ?? null, holder, next, walk);
  walk.path.pop();
}

export function visit(value: Json, holder: JsonObject, tree: Tree, walk: Walk): void {
  const { named } = walk;
  if (tree.isBlock) walk.named = [];
  tree.read?.(value, holder, walk);
  if (Array.isArray(value))
    for (let i = 0; i < value.length; i++) descend(i, value[i], holder, tree, walk);
  else if (tree.next.size > 0 && isObject(value))
    for (const key in value) descend(key, value[key], value, tree, walk);
  walk.named = named;
}
