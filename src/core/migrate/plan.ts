import type { Intent } from '../base/intent.ts';
import { itemPathsAt, type Json, type JsonObject, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';

/** The changes that take one object to a newer apiVersion. Paths are read in the object as written. */
export class Plan {
  readonly object: JsonObject;
  /** What the new version needs. */
  readonly changes: Intent[] = [];
  /** What keeps the object behaving as it did, where the new version would behave otherwise. */
  readonly keeping: Intent[] = [];
  /** The names of those settings. */
  readonly differences = new Set<string>();
  /** Sentences on what the author must decide. With any of them, migrating is not safe. */
  readonly doubts = new Set<string>();
  /** Changes that the new version prefers, but that only the author can confirm. */
  preferred?: { title: string; intents: Intent[] };

  constructor(object: JsonObject) {
    this.object = object;
  }

  /** As for the server, null is absent. */
  get(path: Path): Json | undefined {
    return valueAt(this.object, path) ?? undefined;
  }

  has(path: Path): boolean {
    return this.get(path) !== undefined;
  }

  /** The path of each item of a list. */
  items(path: Path): Path[] {
    return itemPathsAt(this.object, path);
  }

  set(path: Path, value: Json): void {
    this.changes.push({ op: 'set', path, value });
  }

  fill(path: Path, value: Json): void {
    if (!this.has(path)) this.set(path, value);
  }

  remove(path: Path): void {
    if (valueAt(this.object, path) !== undefined) this.changes.push({ op: 'remove', path });
  }

  rename(path: Path, key: string): void {
    if (this.has(path)) this.changes.push({ op: 'rename', path, key });
  }

  /** Within the block at `parent`. The value's comments go along. */
  move(parent: Path, from: Path, to: Path): void {
    const path = [...parent, ...from];
    if (this.has(path)) this.changes.push({ op: 'move', path, to: [...parent, ...to] });
    else this.remove(path);
  }

  /** Writes out a default that the new version does not share. */
  keepDefault(path: Path, value: Json, name = String(path.at(-1))): void {
    if (this.has(path)) return;
    this.keeping.push({ op: 'set', path, value });
    this.differences.add(name);
  }
}

export type Migration = (plan: Plan) => void;
