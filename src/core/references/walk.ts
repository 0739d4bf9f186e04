// Reads a table of fields out of an object, which may be of any kind and need not be valid.
import { isObject, type Json, type JsonObject, valueAt } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import type { Key, Path } from '../base/path.ts';
import type { Declared, ObjectReference, PodsReference, Reference } from './reference.ts';

export interface Walk {
  path: Path;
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

export const each = <Row extends Rows[string]>(patterns: readonly string[], row: Row) =>
  Object.fromEntries(patterns.map((pattern) => [pattern, row]));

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

/** Objects are much alike, so they share their paths, which would be half of what a walk keeps. */
interface Trail {
  path: Path;
  next: Map<Key, Trail>;
}

const START: Trail = { path: [], next: new Map() };
const MOST_SHARED = 32;

function stepFrom({ path, next }: Trail, key: Key): Trail {
  let trail = next.get(key);
  if (trail) return trail;
  trail = { path: [...path, key], next: new Map() };
  if (next.size < MOST_SHARED) next.set(key, trail);
  return trail;
}

function visit(value: Json, holder: JsonObject, tree: Tree, trail: Trail, walk: Walk): void {
  const { named } = walk;
  if (tree.isBlock) walk.named = [];
  walk.path = trail.path;
  tree.read?.(value, holder, walk);
  const items = Array.isArray(value) && tree.next.get('*');
  for (let i = 0; items && i < value.length; i++)
    visit(value[i] ?? null, holder, items, stepFrom(trail, i), walk);
  if (tree.next.size > 0 && isObject(value)) {
    for (const key in value) {
      const next = tree.next.get(key);
      if (next) visit(value[key] ?? null, value, next, stepFrom(trail, key), walk);
    }
  }
  walk.named = named;
}

export const walkFrom = (object: JsonObject, from: Path, tree: Tree, walk: Walk) =>
  visit(valueAt(object, from) ?? null, object, tree, from.reduce(stepFrom, START), walk);
