import type { Key, Path } from '../../base/path.ts';

/** A place in what the templates of a release share. It is the same object from render to render. */
export class Slot {
  readonly parent: Slot | undefined;
  readonly key: Key;
  /** It is `.Values`, or in it. */
  readonly isValue: boolean;
  /** The log that last noted it. */
  notedIn: number | undefined;
  private children: Map<Key, Slot> | undefined;

  constructor(isValue: boolean, parent?: Slot, key: Key = '') {
    this.isValue = isValue;
    this.parent = parent;
    this.key = key;
  }

  child(key: Key): Slot {
    let child = (this.children ??= new Map()).get(key);
    if (!child) this.children.set(key, (child = new Slot(this.isValue, this, key)));
    return child;
  }

  at(path: Path): Slot {
    return path.reduce((slot: Slot, key) => slot.child(key), this);
  }

  get path(): Path {
    return this.parent ? [...this.parent.path, this.key] : [];
  }
}

/** The key of the slot that stands for which keys a map has. */
export const LISTING = -1;
