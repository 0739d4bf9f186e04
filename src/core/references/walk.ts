// Reads a table of fields out of an object, which may be of any kind and need not be valid.
import { childOf, isObject, type Json, type JsonObject, valueAt } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import { type Key, type Path, startsWith } from '../base/path.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { identityOf } from '../schema/identity.ts';
import { addressOf, groupIn, type ObjectReference, type PodsReference } from './reference.ts';

export interface Walk<T> {
  /** It changes as the walk goes on, so keep only copies. */
  path: Key[];
  namespace: string;
  /** The objects and pods that the current block names. */
  named: (ObjectReference | PodsReference)[];
  found: T[];
}

export type Reader<T> = (value: Json, holder: JsonObject, walk: Walk<T>) => void;

/**
 * By a dotted path in which `*` is every item of a list: a field's reader, or a block of fields that
 * belong together. In a block, the empty path is the block itself.
 */
export interface Rows<T> {
  readonly [pattern: string]: Reader<T> | Rows<T>;
}

/** Paths that share their first steps are walked together. */
interface Tree<T> {
  next: Map<string, Tree<T>>;
  read?: Reader<T>;
  isBlock?: boolean;
}

const newTree = <T>(): Tree<T> => ({ next: new Map() });

function grow<T>(root: Tree<T>, rows: Rows<T>): Tree<T> {
  for (const [pattern, row] of Object.entries(rows)) {
    const steps = pattern ? pattern.split('.') : [];
    const tree = steps.reduce((at, step) => remembered(at.next, step, newTree<T>), root);
    if (typeof row === 'function') tree.read = row;
    else grow(tree, row).isBlock = true;
  }
  return root;
}

function visit<T>(value: Json, holder: JsonObject, tree: Tree<T>, walk: Walk<T>): void {
  const { named, path } = walk;
  if (tree.isBlock) walk.named = [];
  tree.read?.(value, holder, walk);
  const items = Array.isArray(value) ? tree.next.get('*') : undefined;
  for (let i = 0; items && Array.isArray(value) && i < value.length; i++) {
    path.push(i);
    visit(value[i] ?? null, holder, items, walk);
    path.pop();
  }
  if (tree.next.size > 0 && isObject(value)) {
    for (const key in value) {
      const next = tree.next.get(key);
      if (!next) continue;
      path.push(key);
      visit(value[key] ?? null, value, next, walk);
      path.pop();
    }
  }
  walk.named = named;
}

interface Table<T> {
  always: Rows<T>;
  /** From the root of whatever has a pod, and from the `spec` of that pod. */
  withPod: Rows<T>;
  inPod: Rows<T>;
  /** By `group/Kind`. */
  byKind: Readonly<Record<string, Rows<T>>>;
}

export function compile<T>({ always, withPod, inPod, byKind }: Table<T>) {
  const treeOf = (...all: Rows<T>[]) => all.reduce(grow<T>, newTree<T>());
  const [plain, workload, pod] = [treeOf(always), treeOf(always, withPod), treeOf(inPod)];
  const kinds = new Map(Object.entries(byKind).map(([id, rows]) => [id, treeOf(always, rows)]));

  function treesFor(object: JsonObject, { kind, namespace, name } = identityOf(object)) {
    const address = addressOf(groupIn(object), kind, namespace, name);
    // A kind that adds containers to other pods has them where a Pod does.
    const template = podTemplatePath(object);
    const root = template ?? (childOf(object.spec, 'containers') ? [] : undefined);
    const own = kinds.get(`${address.group}/${kind}`) ?? (template ? workload : plain);
    const trees: [Path, Tree<T>][] = [[[], own]];
    if (root) trees.push([[...root, 'spec'], pod]);
    return { trees, namespace: address.namespace };
  }

  return {
    read(object: JsonObject): T[] {
      const { trees, namespace } = treesFor(object);
      const found: T[] = [];
      for (const [from, tree] of trees) {
        const walk = { path: [...from], namespace, named: [], found };
        visit(valueAt(object, from) ?? null, object, tree, walk);
      }
      return found;
    },

    /** Whether the table has this field, written or not. */
    has: (object: JsonObject, path: Path) =>
      treesFor(object).trees.some(([from, root]) => {
        const step = (tree: Tree<T> | undefined, key: Key) =>
          tree?.next.get(typeof key === 'number' ? '*' : key);
        return startsWith(path, from) && path.slice(from.length).reduce(step, root)?.read;
      }),
  };
}
