import type { JsonObject } from '../../core/base/json.ts';
import { remembered } from '../../core/base/memo.ts';
import type { Key, Path } from '../../core/base/path.ts';
import { childShape, type Field, type Shape } from '../../core/schema/shape.ts';

type KeyOf<T> = unknown extends T ? Key : T extends readonly unknown[] ? number : keyof T & string;
type ChildOf<T, K> = K extends keyof T ? NonNullable<T[K]> : unknown;

/** A place in the selected object, written or not. It holds no value: see `useField`. */
export interface AnyField {
  readonly path: Path;
  /** `pathId` of the path. */
  readonly id: string;
  readonly shape: Shape | undefined;
  /** What the schema says of it, if it is a field of a struct. */
  readonly field: Field | undefined;
  /** How many keys of the path stay when removing this leaves its parents empty. */
  readonly keep: number;
  /** The same place, as another type. */
  as<U = unknown>(shape?: Shape): FieldRef<U>;
}

/** Asking twice for a place gives the same object, so components that take one can be memoised. */
export interface FieldRef<T = unknown> extends AnyField {
  at<K extends KeyOf<T>>(key: K): FieldRef<ChildOf<T, K>>;
  /** The same place, for a value that means something even when empty, as `emptyDir: {}` does. */
  kept(): FieldRef<T>;
}

const idStep = (key: Key) => `/${encodeURIComponent(JSON.stringify(key))}`;

/** Safe inside a quoted CSS selector. */
export function pathId(path: Path): string {
  return path.map(idStep).join('');
}

/** The ids of the root, of each parent and of the path itself. */
export function idsAlong(path: Path): string[] {
  let id = '';
  return ['', ...path.map((key) => (id += idStep(key)))];
}

type FieldAddress = Pick<AnyField, 'path' | 'shape' | 'field' | 'keep'>;

function createRef<T>(place: FieldAddress, keptByChildren = place.keep): FieldRef<T> {
  const { path, shape } = place;
  const children = new Map<Key, AnyField>();
  const variants = new Map<Shape | 'kept', AnyField>();

  function child(key: Key): AnyField {
    const field = shape?.type === 'struct' ? shape.fields.get(String(key)) : undefined;
    const inner = { path: [...path, key], shape: childShape(shape, key), field };
    // An item outlives its last field, or its row would vanish under the keyboard.
    const keep = typeof key === 'number' ? inner.path.length : keptByChildren;
    return createRef({ ...inner, keep: keptByChildren }, keep);
  }

  const ref: FieldRef<T> = {
    ...place,
    id: pathId(path),
    at: (key) => remembered(children, key, () => child(key)).as(),
    kept: () => remembered(variants, 'kept', () => createRef(place, path.length)).as(),
    as: <U>(other = shape) =>
      (other === undefined || other === shape
        ? ref
        : remembered(variants, other, () =>
            createRef({ ...place, shape: other }, keptByChildren),
          )) as FieldRef<U>,
  };
  return ref;
}

export function rootRef(shape: Shape | undefined): FieldRef<JsonObject> {
  return createRef({ path: [], shape, field: undefined, keep: 0 });
}

/** Follows a path that is only known at run time. */
export function descend<T = unknown>(from: AnyField, path: Path): FieldRef<T> {
  return path.reduce((ref, key) => ref.as().at(key), from).as<T>();
}
