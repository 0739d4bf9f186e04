import { changeTo, type Details, type Finding, type Fix, type Source } from '../base/finding.ts';
import { type Format, repaired } from '../base/formats.ts';
import type { Gates } from '../base/gates.ts';
import type { Key, Path } from '../base/path.ts';
import { listOf, nearest, quoted } from '../base/wording.ts';
import { differences } from '../schema/compare.ts';
import { type Shape, shapeAt } from '../schema/shape.ts';
import { writtenPath } from './dropped-items.ts';

/** Reads one value and reports what is wrong with it. `context` is whatever its caller passes down. */
export type Rule<T, C = void> = (value: T, at: Cursor<T>, context: C) => void;

/** A field of the current value, or a path from it; `HERE` is the value itself. */
export type Where<T> = (keyof T & Key) | Path;
export const HERE: Path = [];

/**
 * The server's spelling of a step, where it is not the YAML's. Text replaces the step's name, and
 * `''` leaves the step out. A function turns the server's path so far into the whole new one.
 */
export type Spelling = string | ((parent: string) => string);

type Holding<K extends Key, V> = Cursor<{ [P in K]?: V }>;
type Child<T, K extends keyof T> = NonNullable<T[K]>;
type Item<L> = L extends readonly (infer I)[] ? I : never;
type Integer = number | bigint;

type AnyRule = (value: never, at: never, context: never) => void;

const MAP_ENTRY: Spelling = '[key]';
/** One reordered list changes a great many fields, and marking them all would not help. */
const MAX_CHANGES = 10;

const pathOf = (where: Key | Path): Path => (typeof where === 'object' ? where : [where]);

function spell(parent: string, key: Key, spelling?: Spelling): string {
  if (typeof spelling === 'function') return spelling(parent);
  const step =
    spelling === MAP_ENTRY
      ? `[${key}]`
      : (spelling ?? (typeof key === 'number' ? `[${key}]` : key));
  return parent && step && !step.startsWith('[') ? `${parent}.${step}` : parent + step;
}

/**
 * Walks a decoded object for its rules. It keeps one stack of keys, and only a report copies that
 * into a path, so a valid object costs no allocation. Pass named functions, not closures.
 */
export class Cursor<out T> {
  readonly gates: Gates;
  readonly findings: Finding[];
  private readonly object: unknown;
  private readonly root: Shape | undefined;
  private readonly keys: Key[] = [];
  private readonly spellings: (Spelling | undefined)[] = [];
  private nextSpelling: Spelling | undefined;
  private value: T;

  constructor(object: T, shape: Shape | undefined, gates: Gates, findings: Finding[] = []) {
    this.object = object;
    this.value = object;
    this.root = shape;
    this.gates = gates;
    this.findings = findings;
  }

  /** The key or index that led to the current value. */
  get key(): Key {
    return this.keys.at(-1) ?? '';
  }

  /** The YAML path from the object's root, for fixes and echoes. */
  pathTo(where: Where<T> = HERE): Path {
    return writtenPath(this.object, [...this.keys, ...pathOf(where)]);
  }

  /** Gives the server's spelling for the very next step or report: `at.as('seccomp').field(…)`. */
  as(spelling: Spelling): this {
    this.nextSpelling = spelling;
    return this;
  }

  /** Runs a rule on a field (or on one item of the current list), if it is present. */
  field<K extends keyof T & Key>(key: K, rule: Rule<Child<T, K>>): void;
  field<K extends keyof T & Key, C>(key: K, rule: Rule<Child<T, K>, C>, context: C): void;
  field(key: Key, rule: AnyRule, context?: unknown): void {
    this.visit(key, this.child(key), rule, context);
  }

  /** Runs a rule on a stand-in for a field, such as a defaulted copy. */
  fieldAs<V, C>(key: keyof T & Key, value: V, rule: Rule<V, C>, context: C): void {
    this.visit(key, value, rule, context);
  }

  /** Runs a rule on each item of a list field. */
  each<K extends keyof T & Key>(key: K, rule: Rule<Item<Child<T, K>>>): void;
  each<K extends keyof T & Key, C>(key: K, rule: Rule<Item<Child<T, K>>, C>, context: C): void;
  each(key: Key, rule: AnyRule, context?: unknown): void {
    const [list, spelling] = [this.child(key), this.takeSpelling()];
    if (!Array.isArray(list)) return;
    this.push(key, spelling);
    for (let index = 0; index < list.length; index++) this.visit(index, list[index], rule, context);
    this.pop();
  }

  /**
   * Runs a rule on each value of the current map; `at.key` is its key. The server spells the step
   * `[key]`, unless `as` says otherwise.
   */
  entries<V>(this: Cursor<Record<string, V>>, rule: Rule<V>): void;
  entries<V, C>(this: Cursor<Record<string, V>>, rule: Rule<V, C>, context: C): void;
  entries(rule: AnyRule, context?: unknown): void {
    const spelling = this.takeSpelling() ?? MAP_ENTRY;
    const map = this.value as Record<string, unknown>;
    for (const key in map) {
      this.nextSpelling = spelling;
      this.visit(key, map[key], rule, context);
    }
  }

  required(where: Where<T>, message: string, details?: Details): void {
    this.report('error', 'FieldValueRequired', where, message, details);
  }

  invalid(where: Where<T>, message: string, details?: Details): void {
    this.report('error', 'FieldValueInvalid', where, message, details);
  }

  forbidden(where: Where<T>, message: string, details?: Details): void {
    this.report('error', 'FieldValueForbidden', where, message, details);
  }

  duplicate(where: Where<T>, message: string, details?: Details): void {
    this.report('error', 'FieldValueDuplicate', where, message, details);
  }

  notFound(where: Where<T>, message: string, details?: Details): void {
    this.report('error', 'FieldValueNotFound', where, message, details);
  }

  tooLong(where: Where<T>, message: string, details?: Details): void {
    this.report('error', 'FieldValueTooLong', where, message, details);
  }

  tooMany(where: Where<T>, message: string, details?: Details): void {
    this.report('error', 'FieldValueTooMany', where, message, details);
  }

  /** Names the choices, and offers the one that `value` is a slip for. */
  unsupported(where: Where<T>, value: string, choices: readonly string[], details?: Details): void {
    this.noChoice('FieldValueNotSupported', where, value, choices, details);
  }

  /** The same, for the fields where the server gives another reason. */
  noChoice(
    reason: string,
    where: Where<T>,
    value: string,
    choices: readonly string[],
    details?: Details,
  ): void {
    const near = nearest(value, choices);
    const fixes = near
      ? [this.fixTo(where, near, near.toLowerCase() === value.toLowerCase())]
      : undefined;
    const message = `${value ? `${quoted(value)} is not allowed here` : 'This needs a value'}. Use ${listOf(choices.filter(Boolean))}.`;
    this.report('error', reason, where, message, { fixes, ...details });
  }

  /** One call for each warning that the server sends. */
  warn(where: Where<T>, message: string, details?: Details): void {
    this.report('warning', 'Warning', where, message, details);
  }

  /** Our own remark, under the name of its rule. */
  advise(rule: string, where: Where<T>, message: string, details?: Details): void {
    this.report('advice', rule, where, message, details);
  }

  /** If the field is present, it must have this format. */
  format<K extends keyof T & Key>(this: Holding<K, string>, key: K, format: Format): void {
    const value = this.child(key);
    if (typeof value === 'string') this.check(key, value, format);
    this.takeSpelling();
  }

  /** `value`, which stands at `where`, must have this format. Offers the nearest name that has it. */
  check(where: Where<T>, value: string, format: Format, details?: Details): void {
    const message = format(value);
    if (message) {
      const name = repaired(value, format);
      const fixes = name ? [this.fixTo(where, name, false)] : undefined;
      this.invalid(where, message, { fixes, ...details });
    }
    this.takeSpelling();
  }

  /** The field must be present and not empty, and then have the format if one is given. */
  filled<K extends keyof T & Key>(
    this: Holding<K, string | readonly unknown[]>,
    key: K,
    message: string,
    format?: Format,
  ): void {
    const value = this.child(key) as string | readonly unknown[] | undefined;
    if (!value?.length) this.required(key, message);
    else if (format && typeof value === 'string') this.check(key, value, format);
    this.takeSpelling();
  }

  /** The field must be left out. */
  absent(key: keyof T & Key, message: string): void {
    if (this.child(key) !== undefined) {
      this.forbidden(key, message, { onKey: true, fixes: [this.fixRemoving(key, false)] });
    }
    this.takeSpelling();
  }

  /** The field must be present, and one of the choices. */
  requireOneOf<K extends keyof T & Key>(
    this: Holding<K, string>,
    key: K,
    choices: readonly string[],
  ): void {
    if (this.child(key)) this.oneOf(key, choices);
    else this.required(key, `Set ${key} to ${listOf(choices)}.`);
  }

  /** Whether a rule would refuse a value, such as a part of the stored object. Reports nothing. */
  refuses<V>(value: V | undefined, rule: Rule<V>): boolean;
  refuses<V, C>(value: V | undefined, rule: Rule<V, C>, context: C): boolean;
  refuses(value: unknown, rule: AnyRule, context?: unknown): boolean {
    const trial = new Cursor(value, undefined, this.gates);
    if (value !== undefined) rule(value as never, trial as never, context as never);
    return trial.hasErrorsSince(0);
  }

  /** `mark` is the length that `findings` had before the rules in question ran. */
  hasErrorsSince(mark: number): boolean {
    for (let index = mark; index < this.findings.length; index++) {
      if (this.findings[index]?.source === 'error') return true;
    }
    return false;
  }

  /** If the field is present, it must be one of the choices. */
  oneOf<K extends keyof T & Key>(
    this: Holding<K, string>,
    key: K,
    choices: readonly string[],
  ): void {
    const value = this.child(key);
    if (typeof value === 'string' && !choices.includes(value))
      this.unsupported(key, value, choices);
    this.takeSpelling();
  }

  /** If the field is present, it must lie within these bounds. */
  range<K extends keyof T & Key>(
    this: Holding<K, Integer>,
    key: K,
    min: number,
    max = Infinity,
  ): void {
    const value = this.child(key) as Integer | undefined;
    if (value !== undefined && (value < min || value > max)) {
      this.invalid(
        key,
        max === Infinity ? `Use ${min} or more.` : `Use a number from ${min} to ${max}.`,
      );
    }
    this.takeSpelling();
  }

  /** The paths, from the current value, to the first few things that differ from `old`. */
  *changes(where: Where<T>, old: unknown): Generator<Path, undefined> {
    const path = pathOf(where);
    const next = path.reduce<unknown>(
      (value, key) => (value as Record<Key, unknown> | undefined)?.[key],
      this.value,
    );
    let left = MAX_CHANGES;
    for (const inside of differences(next, old, shapeAt(this.root, this.pathTo(where)))) {
      yield [...path, ...inside];
      if (--left === 0) return;
    }
  }

  /** The first of those paths. */
  changed(where: Where<T>, old: unknown): Path | undefined {
    return this.changes(where, old).next().value;
  }

  /** The server names the whole field; the mark goes on the part that changed. Matches ValidateImmutableField. */
  immutable(where: Where<T>, old: unknown): void {
    const name = pathOf(where).reduce<string>((parent, key) => spell(parent, key), '');
    const spelling = this.takeSpelling() ?? name;
    const changed = this.changed(where, old);
    if (!changed) return;
    const message = `${name || 'This'} cannot change once the object exists. Restore it, or delete and recreate the object.`;
    this.as(spelling).invalid(changed, message);
  }

  /** A fix that writes one value. */
  fixTo(where: Where<T>, value: string | number | boolean, safe: boolean): Fix {
    return changeTo(this.pathTo(where), value, safe);
  }

  /** A fix that renames one key. */
  fixRenaming(where: Where<T>, key: string, safe: boolean): Fix {
    const path = this.pathTo(where);
    return { title: `Change to ${key}`, safe, intents: [{ op: 'rename', path, key }] };
  }

  /** A fix that removes one field or item. */
  fixRemoving(where: Where<T>, safe: boolean): Fix {
    return { title: 'Remove it', safe, intents: [{ op: 'remove', path: this.pathTo(where) }] };
  }

  /** A spelling given with `as` stands for the whole of `where`. */
  report(
    source: Source,
    reason: string,
    where: Where<T>,
    message: string,
    details?: Details,
  ): void {
    const spelling = this.takeSpelling();
    const here = this.keys.reduce<string>(
      (parent, key, i) => spell(parent, key, this.spellings[i]),
      '',
    );
    const field =
      spelling === undefined
        ? pathOf(where).reduce<string>((parent, key) => spell(parent, key), here)
        : spell(here, '', spelling);
    this.findings.push({ source, reason, field, path: this.pathTo(where), message, ...details });
  }

  private child(key: Key): unknown {
    return (this.value as Record<Key, unknown>)[key];
  }

  private takeSpelling(): Spelling | undefined {
    const spelling = this.nextSpelling;
    this.nextSpelling = undefined;
    return spelling;
  }

  private push(key: Key, spelling: Spelling | undefined): void {
    this.keys.push(key);
    this.spellings.push(spelling);
  }

  private pop(): void {
    this.keys.pop();
    this.spellings.pop();
  }

  // The one cursor stands for every type on the way down; the public signatures keep rules honest.
  private visit(key: Key, value: unknown, rule: AnyRule, context: unknown): void {
    const spelling = this.takeSpelling();
    if (value === undefined) return;
    const parent = this.value;
    this.push(key, spelling);
    this.value = value as T;
    rule(value as never, this as never, context as never);
    this.value = parent;
    this.pop();
  }
}
