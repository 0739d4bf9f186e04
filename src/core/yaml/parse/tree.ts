import type { Json, JsonObject } from '../../base/json.ts';
import {
  type Entry,
  type FoundEntry,
  type ListNode,
  type MapNode,
  mergeSources,
  type Properties,
  type Scalar,
  unalias,
  type YamlNode,
} from '../node.ts';
import { FORM, type Id, NONE, type Tape } from './tape.ts';

const SCALAR_STYLES = ['plain', 'single', 'double', 'literal', 'folded'] as const;

/** Up to this many entries, looking through them is quicker than indexing them. */
const FEW_ENTRIES = 16;

/** The same node each time. A list or map makes its children when they are first asked for. */
export function nodeOf(tape: Tape, id: Id): YamlNode {
  return (tape.nodes[id] ??= createNode(tape, id));
}

function createNode(tape: Tape, id: Id): YamlNode {
  const form = tape.form(id);
  if (form >= FORM.blockMap) return new MapOnTape(tape, id);
  if (form >= FORM.blockList) return new ListOnTape(tape, id);
  const start = tape.start(id);
  const end = tape.end(id);
  const properties = tape.properties?.get(id);
  const style = SCALAR_STYLES.at(form);
  if (style)
    return { kind: 'scalar', start, end, value: tape.value(id) as Scalar, style, properties };
  const target = nodeOf(tape, tape.last(id));
  return { kind: 'alias', start, end, value: target.value, style: 'plain', properties, target };
}

/** The entry that ends in this value. */
export function entryOf(tape: Tape, value: Id): Entry {
  const key = tape.previous(value);
  return {
    name: tape.value(key) as string,
    merge: tape.isMerge(key),
    start: tape.lead(key),
    keyStart: tape.start(key),
    keyEnd: tape.end(key),
    colon: tape.lead(value),
    node: nodeOf(tape, value),
  };
}

class CollectionOnTape<V extends Json> {
  declare readonly start: number;
  declare readonly end: number;
  declare readonly value: V;
  declare readonly properties: Properties | undefined;
  declare protected readonly tape: Tape;
  declare protected readonly id: Id;

  constructor(tape: Tape, id: Id) {
    this.start = tape.start(id);
    this.end = tape.end(id);
    this.value = tape.value(id) as V;
    this.properties = tape.properties?.get(id);
    this.tape = tape;
    this.id = id;
  }

  protected children(): Id[] {
    const { tape } = this;
    const children: Id[] = [];
    for (let child = tape.last(this.id); child !== NONE; child = tape.previous(child)) {
      children.push(child);
    }
    return children.reverse();
  }
}

class ListOnTape extends CollectionOnTape<Json[]> implements ListNode {
  readonly kind = 'list';
  private knownItems: YamlNode[] | undefined;
  private knownDashes: number[] | undefined;

  get style() {
    return this.tape.form(this.id) === FORM.blockList ? 'block' : 'flow';
  }

  get items(): YamlNode[] {
    return (this.knownItems ??= this.children().map((item) => nodeOf(this.tape, item)));
  }

  get dashes(): number[] {
    if (this.style === 'flow') return [];
    return (this.knownDashes ??= this.children().map((item) => this.tape.lead(item)));
  }
}

class MapOnTape extends CollectionOnTape<JsonObject> implements MapNode {
  readonly kind = 'map';
  private knownEntries: Entry[] | undefined;
  private knownIndex: Map<string, FoundEntry> | undefined;

  get style() {
    const form = this.tape.form(this.id);
    return form === FORM.blockMap ? 'block' : form === FORM.flowMap ? 'flow' : 'pair';
  }

  get entries(): Entry[] {
    return (this.knownEntries ??= this.children()
      .filter((_child, position) => position % 2 === 1)
      .map((value) => entryOf(this.tape, value)));
  }

  get index(): ReadonlyMap<string, FoundEntry> {
    return (this.knownIndex ??= indexOf(this.entries));
  }

  find(name: string): FoundEntry | undefined {
    const { tape } = this;
    for (let value = tape.last(this.id), seen = 0; value !== NONE; seen++) {
      const key = tape.previous(value);
      if (seen === FEW_ENTRIES || tape.isMerge(key)) return this.index.get(name);
      if (tape.value(key) === name) return { entry: entryOf(tape, value), merged: false };
      value = tape.previous(key);
    }
    return undefined;
  }
}

function indexOf(entries: readonly Entry[]): Map<string, FoundEntry> {
  const index = new Map<string, FoundEntry>();
  for (const entry of entries) {
    if (!entry.merge) index.set(entry.name, { entry, merged: false });
    for (const source of entry.merge ? mergeSources(entry).map(unalias) : []) {
      if (source.kind !== 'map') continue;
      for (const [name, found] of source.index) index.set(name, { ...found, merged: true });
    }
  }
  return index;
}
