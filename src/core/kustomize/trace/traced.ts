import {
  childOf,
  isObject,
  itemsOf,
  type Json,
  type JsonObject,
  keysOf,
  mapOf,
  setOwn,
  stringOf,
} from '../../base/json.ts';
import type { Key, Path } from '../../base/path.ts';
import type { Spot } from './spot.ts';

/** How a scalar is written, which decides what kustomize makes of a value that replaces it. */
export interface Spelling {
  text: string;
  quoted: boolean;
  /** kustomize made it, and gave it no type: that follows from whatever text it ends up with. */
  isUntyped?: boolean;
}

/**
 * A value and who wrote it. It never changes: an edit copies the way down to what it replaces.
 * What nothing has touched needs no record, as it is found under `by`.
 */
export interface Traced {
  /** Undefined where it is absent, or was removed. */
  readonly value: Json | undefined;
  readonly by: Spot;
  /** What it replaced. */
  readonly over?: Traced;
  /** Patches that were merged into this map or list, the last first. */
  readonly patchedBy?: readonly Spot[];
  /** The children that are not as `by` has them. */
  readonly parts?: ReadonlyMap<Key, Traced>;
  /** Unset, it is spelled as at `by`. `usual` holds for the children too. */
  readonly spelling?: Spelling | 'usual';
}

/** A value that kustomize works out, on behalf of the field at `by`. */
export const made = (value: Json | undefined, by: Spot, over?: Traced): Traced => ({
  value,
  by,
  over: over?.value === undefined ? undefined : over,
  spelling: 'usual',
});

export function child(parent: Traced, key: Key): Traced {
  return (
    parent.parts?.get(key) ?? {
      value: childOf(parent.value, key),
      by: parent.by.at(key),
      spelling: parent.spelling === 'usual' ? 'usual' : undefined,
    }
  );
}

export const descend = (root: Traced, path: Path): Traced => path.reduce(child, root);

export const items = (list: Traced): Traced[] =>
  itemsOf(list.value).map((_item, index) => child(list, index));

export const fields = (map: Traced): [string, Traced][] =>
  keysOf(map.value).map((key) => [key, child(map, key)]);

export const listIn = (map: Traced, key: string): Traced[] =>
  childOf(map.value, key) ? items(child(map, key)) : [];

export const textIn = (map: Traced, key: string) => stringOf(childOf(map.value, key));

export const flagIn = (map: Traced, key: string) => childOf(map.value, key) === true;

export const isAbsent = ({ value }: Traced) => value === undefined || value === null;

/** A field whose value is undefined is removed, and remembers who removed it. */
export function withFields(map: Traced, changed: Iterable<readonly [string, Traced]>): Traced {
  const value: JsonObject = { ...mapOf(map.value) };
  const parts = new Map(isObject(map.value) ? map.parts : undefined);
  for (const [key, field] of changed) {
    if (field.value === undefined) delete value[key];
    else setOwn(value, key, field.value);
    parts.set(key, field);
  }
  return { ...map, value, parts };
}

export function withItems(list: Traced, all: readonly Traced[]): Traced {
  return { ...list, value: all.map(({ value }) => value ?? null), parts: new Map(all.entries()) };
}

export function withChild(parent: Traced, key: Key, next: Traced): Traced {
  if (typeof key === 'string') return withFields(parent, [[key, next]]);
  const value = [...itemsOf(parent.value)];
  value[key] = next.value ?? null;
  return { ...parent, value, parts: new Map(parent.parts).set(key, next) };
}

/** Missing parents are made by whoever wrote `next`. */
export function setAt(root: Traced, [key, ...rest]: Path, next: Traced): Traced {
  if (key === undefined) return next;
  const parent = isAbsent(root) ? made(typeof key === 'string' ? {} : [], next.by) : root;
  return withChild(parent, key, setAt(child(parent, key), rest, next));
}

/** The same list or map, unless `change` replaces one of its children. */
export function mapChildren(parent: Traced, change: (part: Traced, key: Key) => Traced): Traced {
  if (Array.isArray(parent.value)) {
    const before = items(parent);
    const after = before.map(change);
    return after.every((item, index) => item === before[index]) ? parent : withItems(parent, after);
  }
  const changed = fields(parent).flatMap(([key, field]) => {
    const next = change(field, key);
    return next === field ? [] : [[key, next] as const];
  });
  return changed.length > 0 ? withFields(parent, changed) : parent;
}

export const mapMadeOf = (by: Spot, entries: Iterable<readonly [string, Traced]>) =>
  withFields(made({}, by), entries);
