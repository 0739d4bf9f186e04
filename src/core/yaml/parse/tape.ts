import type { Json } from '../../base/json.ts';
import type { Entry, Properties, YamlNode } from '../node.ts';

/** A node's number on its tape. */
export type Id = number;
export const NONE: Id = -1;

/** A node's kind and style, as one number. */
export const FORM = {
  plain: 0,
  single: 1,
  double: 2,
  literal: 3,
  folded: 4,
  alias: 5,
  blockList: 6,
  flowList: 7,
  blockMap: 8,
  flowMap: 9,
  pair: 10,
} as const;
export type Form = (typeof FORM)[keyof typeof FORM];

// A node's cells.
const SHAPE = 0;
const START = 1;
const END = 2;
const LEAD = 3;
const PREVIOUS = 4;
const LAST = 5;
const WIDTH = 6;

const CHARACTERS_PER_NODE = 10;

// Tapes share blocks of cells, as making a typed array costs as much as reading ten lines.
const BLOCK_CELLS = WIDTH << 11;
let block = new Int32Array(BLOCK_CELLS);
let blockUsed = 0;

/**
 * What the reader saw, as rows of numbers. Most documents are read for their values alone, and an
 * object for each node would cost more than the reading. `tree.ts` makes those that are asked for.
 * A map's children are its keys and values in turn.
 */
export class Tape {
  private cells = block;
  private firstCell = blockUsed;
  private readonly values: Json[];
  size = 0;
  hasAliases = false;
  properties: Map<Id, Properties> | undefined;
  /** Maps in which one entry replaced another. */
  overwritten: Set<Id> | undefined;
  /** Entries whose key was read as a number or a boolean. */
  resolvedKeys: Entry[] | undefined;
  /** The nodes made so far, by their ids. */
  readonly nodes: Partial<Record<Id, YamlNode>> = [];

  /** A list that grows is copied several times, so this one starts at about its size. */
  constructor(textLength: number) {
    // oxlint-disable-next-line unicorn/no-new-array -- Array.from is several times slower.
    this.values = new Array<Json>(
      Math.min(Math.ceil(textLength / CHARACTERS_PER_NODE), BLOCK_CELLS),
    );
  }

  add(form: Form, start: number, end: number, value: Json): Id {
    const id = this.size++;
    this.values[id] = value;
    if (this.row(id) === this.cells.length) this.move(id * WIDTH);
    const row = this.row(id);
    const { cells } = this;
    cells[row + SHAPE] = form;
    cells[row + START] = start;
    cells[row + END] = end;
    cells[row + LAST] = NONE;
    return id;
  }

  /** `lead` is where a key's entry starts, or the offset of the colon or dash before a value. */
  attach(parent: Id, child: Id, lead: number): void {
    const { cells } = this;
    cells[this.row(child) + LEAD] = lead;
    cells[this.row(child) + PREVIOUS] = this.last(parent);
    cells[this.row(parent) + LAST] = child;
  }

  /** An alias has its target in place of a last child. */
  point(alias: Id, target: Id): void {
    this.hasAliases = true;
    this.cells[this.row(alias) + LAST] = target;
  }

  setEnd(id: Id, end: number): void {
    this.cells[this.row(id) + END] = end;
  }

  setValue(id: Id, value: Json): void {
    this.values[id] = value;
  }

  /** Keeps its cells, which the next reading would otherwise overwrite. */
  seal(): void {
    this.values.length = this.size;
    if (this.cells === block) blockUsed = this.row(this.size);
  }

  value(id: Id): Json {
    return this.values[id] ?? null;
  }

  form(id: Id): Form {
    return this.cell(id, SHAPE) as Form;
  }

  start(id: Id): number {
    return this.cell(id, START);
  }

  end(id: Id): number {
    return this.cell(id, END);
  }

  lead(id: Id): number {
    return this.cell(id, LEAD);
  }

  previous(id: Id): Id {
    return this.cell(id, PREVIOUS);
  }

  last(id: Id): Id {
    return this.cell(id, LAST);
  }

  /** Whether a key is the `<<` that merges. */
  isMerge(key: Id): boolean {
    if (this.values[key] !== '<<' || this.form(key) === FORM.alias) return false;
    const tag = this.properties?.get(key)?.tag;
    return tag ? tag === '!' || tag === '!!merge' : this.form(key) === FORM.plain;
  }

  private cell(id: Id, column: number): number {
    return this.cells[this.row(id) + column] ?? NONE;
  }

  private row(id: Id): number {
    return this.firstCell + id * WIDTH;
  }

  /** To a new block, or to cells of its own if it has outgrown those. */
  private move(used: number): void {
    const cells = new Int32Array(Math.max(used * 2, BLOCK_CELLS));
    cells.set(this.cells.subarray(this.firstCell));
    this.cells = cells;
    this.firstCell = 0;
    if (cells.length === BLOCK_CELLS) [block, blockUsed] = [cells, 0];
  }
}
