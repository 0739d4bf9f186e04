import type { Details, Finding } from '../base/finding.ts';
import { type Format, repaired } from '../base/formats.ts';
import type { Gates } from '../base/gates.ts';
import { childOf } from '../base/json.ts';
import { formatPath, type Key, type Path } from '../base/path.ts';
import { listOf } from '../base/wording.ts';
import { differences } from '../schema/compare.ts';
import { type Shape, shapeAt } from '../schema/shape.ts';
import { HERE, MAP_ENTRY, pathOf, Reporter, type Where } from './reporter.ts';

export { HERE };

/** Reads one value and reports what is wrong with it. `context` is whatever its caller passes down. */
export type Rule<T, C = void> = (value: T, at: Cursor<T>, context: C) => void;

type Holding<K extends Key, V> = Cursor<{ [P in K]?: V }>;
type Child<T, K extends keyof T> = NonNullable<T[K]>;
type Item<L> = L extends readonly (infer I)[] ? I : never;
type Integer = number | bigint;

type AnyRule = (value: never, at: never, context: never) => void;

/** One reordered list changes a great many fields, and marking them all would not help. */
const MAX_CHANGES = 10;

/**
 * Walks a decoded object for its rules, and has the checks that most of them need. A valid object
 * costs no allocation, as long as rules are named functions and not closures.
 */
export class Cursor<out T> extends Reporter<T> {
  readonly gates: Gates;
  private readonly root: Shape | undefined;
  private value: T;

  constructor(object: T, shape: Shape | undefined, gates: Gates, findings: Finding[] = []) {
    super(object, findings);
    this.value = object;
    this.root = shape;
    this.gates = gates;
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
      this.as(spelling).visit(key, map[key], rule, context);
    }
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
    const next = path.reduce<unknown>(childOf, this.value);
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
    const name = formatPath(pathOf(where));
    const spelling = this.takeSpelling() ?? name;
    const changed = this.changed(where, old);
    if (!changed) return;
    const message = `${name || 'This'} cannot change once the object exists. Restore it, or delete and recreate the object.`;
    this.as(spelling).invalid(changed, message);
  }

  private child(key: Key): unknown {
    return (this.value as Record<Key, unknown>)[key];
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
