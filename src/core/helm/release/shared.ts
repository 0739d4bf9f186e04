import { sameItems } from '../../base/collections.ts';
import { isObject, type Json, type JsonObject } from '../../base/json.ts';
import { spend } from '../go/budget.ts';
import { Dict, type Entries, int64, Integer, type Value } from '../go/value.ts';
import { LISTING, type Slot } from './slot.ts';

/** A value as it can be compared with one of a later render: a shared map is known by its slot. */
type Seen = Value | Slot | Seen[];

let logs = 0;

/** What one run of a template has read of the shared maps, in order. */
export class ReadLog {
  readonly slots: Slot[] = [];
  readonly seen: Seen[] = [];
  /** It changed a shared map, or read what another template made. So it must run each time. */
  isVolatile = false;
  private readonly id = ++logs;

  /** Whether this is the first time. */
  admit(slot: Slot): boolean {
    if (slot.notedIn === this.id) return false;
    spend(4);
    slot.notedIn = this.id;
    this.slots.push(slot);
    return true;
  }

  snapshot(value: Value): Seen {
    if (Array.isArray(value)) return value.map((item) => this.snapshot(item));
    if (!(value instanceof Dict)) return value;
    if (value.entries instanceof SharedEntries) return value.entries.slot;
    // These two cannot be changed.
    this.isVolatile ||= !value.isNil && value.type !== 'engine.files';
    return value;
  }
}

function isAsSeen(value: Value, seen: Seen): boolean {
  if (typeof value !== 'object' || value === seen) return value === seen;
  if (value instanceof Dict)
    return value.entries instanceof SharedEntries && value.entries.slot === seen;
  if (value instanceof Integer) return seen instanceof Integer && seen.value === value.value;
  if (!Array.isArray(value) || !Array.isArray(seen) || value.length !== seen.length) return false;
  return value.every((item, index) => isAsSeen(item, seen[index]));
}

/** The entries of a map that outlasts a template. They are made when first read, and each read is logged. */
export class SharedEntries implements Entries {
  readonly slot: Slot;
  private readonly state: SharedState;
  private readonly fill: () => Map<string, Value>;
  private filled: Map<string, Value> | undefined;

  constructor(state: SharedState, slot: Slot, fill: () => Map<string, Value>) {
    this.state = state;
    this.slot = slot;
    this.fill = fill;
  }

  get unlogged(): Map<string, Value> {
    return (this.filled ??= this.fill());
  }

  get size(): number {
    this.keys();
    return this.unlogged.size;
  }

  get(key: string): Value {
    const value = this.unlogged.get(key);
    const { log } = this.state;
    if (log?.admit(this.slot.child(key))) log.seen.push(log.snapshot(value));
    return value;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  keys(): Iterable<string> {
    const { log } = this.state;
    if (log?.admit(this.slot.child(LISTING))) log.seen.push([...this.unlogged.keys()]);
    return this.unlogged.keys();
  }

  set(key: string, value: Value): void {
    // Merging writes much that is there already.
    if (this.get(key) === value) return;
    this.noteChange();
    this.unlogged.set(key, value);
  }

  delete(key: string): void {
    if (!this.has(key)) return;
    this.noteChange();
    this.unlogged.delete(key);
  }

  private noteChange(): void {
    if (this.state.log) this.state.log.isVolatile = true;
  }
}

/** All the maps that the templates of one render share. Templates can change them, and some do. */
export class SharedState {
  /** Of the template that is running. */
  log: ReadLog | undefined;
  private readonly maps = new Map<Slot | undefined, SharedEntries>();

  entries(slot: Slot, fill: () => Map<string, Value>): SharedEntries {
    const entries = new SharedEntries(this, slot, fill);
    this.maps.set(slot, entries);
    return entries;
  }

  dict(slot: Slot, json: JsonObject, more?: Readonly<Record<string, Value>>, type?: string): Dict {
    const fill = () => {
      const entries = new Map<string, Value>();
      for (const key in json) entries.set(key, this.share(slot, key, json[key]));
      for (const key in more) entries.set(key, more[key]);
      return entries;
    };
    return new Dict(this.entries(slot, fill), type);
  }

  /** Whether a template would read now just what it read then. */
  agreesWith({ slots, seen, isVolatile }: ReadLog): boolean {
    if (isVolatile) return false;
    return slots.every(({ parent, key }, index) => {
      const entries = this.maps.get(parent)?.unlogged;
      const then = seen[index];
      if (!entries) return false;
      if (typeof key === 'string') return isAsSeen(entries.get(key), then);
      return Array.isArray(then) && sameItems([...entries.keys()], then);
    });
  }

  private share(parent: Slot, key: string | number, json: Json | undefined): Value {
    if (isObject(json)) return this.dict(parent.child(key), json);
    if (Array.isArray(json))
      return json.map((item, index) => this.share(parent.child(key), index, item));
    return typeof json === 'bigint' ? int64(json) : (json ?? null);
  }
}
