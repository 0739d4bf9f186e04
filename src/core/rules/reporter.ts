import {
  changeTo,
  createQuota,
  type Details,
  type Finding,
  type Fix,
  type Source,
} from '../base/finding.ts';
import { LIMITS } from '../base/limits.ts';
import type { Key, Path } from '../base/path.ts';
import { listOf, nearest, quoted } from '../base/wording.ts';
import { writtenPath } from './dropped-items.ts';

/** A field of the current value, or a path from it; `HERE` is the value itself. */
export type Where<T> = (keyof T & Key) | Path;
export const HERE: Path = [];

export const pathOf = (where: Key | Path): Path => (typeof where === 'object' ? where : [where]);

/**
 * The server's spelling of a step, where it is not the YAML's. Text replaces the step's name, and
 * `''` leaves the step out. A function turns the server's path so far into the whole new one.
 */
export type Spelling = string | ((parent: string) => string);

/** The server spells a map's entry `labels[app]`. */
export const MAP_ENTRY: Spelling = '[key]';

function stepOf(key: Key, spelling: string | undefined): string {
  if (spelling === MAP_ENTRY) return `[${key}]`;
  return spelling ?? (typeof key === 'number' ? `[${key}]` : key);
}

function spell(parent: string, key: Key, spelling?: Spelling): string {
  if (typeof spelling === 'function') return spelling(parent);
  const step = stepOf(key, spelling);
  return parent && step && !step.startsWith('[') ? `${parent}.${step}` : parent + step;
}

/**
 * The half of a `Cursor` that knows where it is, and reports there. It keeps one stack of keys,
 * and only a report copies that into a path.
 */
export class Reporter<out T> {
  readonly findings: Finding[];
  private readonly object: unknown;
  private readonly keys: Key[] = [];
  private readonly spellings: (Spelling | undefined)[] = [];
  private nextSpelling: Spelling | undefined;
  /** Keeps a million faults in one object from filling the memory. */
  private quota: ReturnType<typeof createQuota> | undefined;

  constructor(object: T, findings: Finding[]) {
    this.object = object;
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
    const fault = value ? `${quoted(value)} is not allowed here` : 'This needs a value';
    const message = `${fault}. Use ${listOf(choices.filter(Boolean))}.`;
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

  /** A spelling given with `as` stands for the whole of `where`. */
  report(
    source: Source,
    reason: string,
    where: Where<T>,
    message: string,
    details?: Details,
  ): void {
    const spelling = this.takeSpelling();
    const isCrowded = this.findings.length >= LIMITS.findings;
    if (isCrowded && !(this.quota ??= createQuota())({ source })) return;
    let field = '';
    this.keys.forEach((key, depth) => (field = spell(field, key, this.spellings[depth])));
    if (spelling === undefined) for (const key of pathOf(where)) field = spell(field, key);
    else field = spell(field, '', spelling);
    this.findings.push({ source, reason, field, path: this.pathTo(where), message, ...details });
  }

  /** `mark` is the length that `findings` had before the rules in question ran. */
  hasErrorsSince(mark: number): boolean {
    for (let index = mark; index < this.findings.length; index++) {
      if (this.findings[index]?.source === 'error') return true;
    }
    return false;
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

  protected takeSpelling(): Spelling | undefined {
    const spelling = this.nextSpelling;
    this.nextSpelling = undefined;
    return spelling;
  }

  protected push(key: Key, spelling: Spelling | undefined): void {
    this.keys.push(key);
    this.spellings.push(spelling);
  }

  protected pop(): void {
    this.keys.pop();
    this.spellings.pop();
  }
}
