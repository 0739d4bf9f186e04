// Holds an object against the schema of one release, while its cluster may run another.
import { changeTo, type Finding, findingAt } from '../base/finding.ts';
import { isObject, type Json, type JsonObject, own } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import type { Key } from '../base/path.ts';
import { listOf, quoted } from '../base/wording.ts';
import { BUILT_IN_TABLE } from '../schema/generated/table.ts';
import { decodeScalar } from '../schema/scalars.ts';
import type { ScalarShape, Shape, StructShape } from '../schema/shape.ts';
import { suggestFor } from '../schema/unknown-field.ts';
import { differsInNumber, slipOf } from './near-miss.ts';

/** Flux puts a value for `${NAME}`, which may be of any type. */
const hasVariable = (value: Json) => typeof value === 'string' && value.includes('${');

/** Argo and Kustomize also fill these in, though only ever as text. */
const FILLED_IN_LATER = /\{\{|\$\(|^<.*>$/;

/** The server decodes the metadata itself, and leaves out or fills in the status. */
const NOT_THE_PROJECTS = new Set(['metadata', 'status']);

const MOST_CHOICES_NAMED = 12;

function hasType(value: Json, { type }: Shape): boolean {
  if (type === 'list') return Array.isArray(value);
  if (type === 'map' || type === 'struct') return isObject(value);
  return decodeScalar(value, type) !== undefined;
}

class Checker {
  readonly findings: Finding[] = [];
  private readonly path: Key[] = [];
  private readonly root: JsonObject;
  private readonly rootShape: StructShape;
  private readonly release: string;

  constructor(root: JsonObject, rootShape: StructShape, release: string) {
    this.root = root;
    this.rootShape = rootShape;
    this.release = release;
  }

  struct(written: JsonObject, shape: StructShape): void {
    const misspelled: string[] = [];
    let hasVariableKey = false;
    for (const key in written) {
      if (this.findings.length >= LIMITS.findings) return;
      const [value, field] = [written[key], shape.fields.get(key)];
      if (value === undefined || (this.path.length === 0 && NOT_THE_PROJECTS.has(key))) continue;
      if (field) this.child(key, value, field.shape, shape);
      else if (hasVariable(key)) hasVariableKey = true;
      else misspelled.push(this.unknownField(key, written, shape) ?? '');
    }
    for (const { name, required } of shape.fields.values()) {
      if (!required || own(written, name) != null) continue;
      if (hasVariableKey || misspelled.includes(name)) continue;
      const message = `${this.release} requires ${quoted(name)} here.`;
      this.findings.push(findingAt('error', 'FieldValueRequired', [...this.path, name], message));
    }
  }

  /** The server drops a field that is null. */
  private child(key: Key, value: Json | undefined, shape: Shape, owner: StructShape): void {
    if (value == null || shape.type === 'any' || hasVariable(value)) return;
    this.path.push(key);
    if (!hasType(value, shape)) {
      // The pipeline has the text, and so can say more.
      const message = `${this.release} takes another type of value here.`;
      this.findings.push(findingAt('error', 'FieldValueTypeInvalid', [...this.path], message));
    } else if (shape.type === 'list') {
      (value as Json[]).forEach((item, index) => this.child(index, item, shape.item, owner));
    } else if (shape.type === 'map') {
      for (const [name, item] of Object.entries(value)) this.child(name, item, shape.value, owner);
    } else if (shape.type === 'struct') this.struct(value as JsonObject, shape);
    else if (typeof value === 'string') this.choice(value, shape, owner);
    this.path.pop();
  }

  private choice(value: string, { choices }: ScalarShape, owner: StructShape): void {
    if (!choices || value === '' || choices.includes(value) || FILLED_IN_LATER.test(value)) return;
    const [path, meant] = [[...this.path], slipOf(value, choices)];
    const lacks = `${this.release} has no choice ${quoted(value)} here.`;
    if (meant) {
      // A definition lists no choices for the types that it takes from Kubernetes.
      const source = own(BUILT_IN_TABLE.types, owner.name) ? 'advice' : 'error';
      const message = `${lacks} Did you mean ${quoted(meant)}?`;
      const fixes = [changeTo(path, meant, value.toLowerCase() === meant.toLowerCase())];
      const reason = source === 'error' ? 'FieldValueNotSupported' : 'NotInCatalogue';
      this.findings.push(findingAt(source, reason, path, message, { fixes }));
      return;
    }
    const named = choices.filter(Boolean);
    const known = named.length <= MOST_CHOICES_NAMED ? ` It takes ${listOf(named)}.` : '';
    const message = `${lacks}${known} Another release may have it.`;
    this.findings.push(findingAt('advice', 'NotInCatalogue', path, message));
  }

  /** Gives the field that it is a slip for, if any. */
  private unknownField(key: string, written: JsonObject, shape: StructShape): string | undefined {
    const path = [...this.path, key];
    const free = [...shape.fields.keys()].filter((name) => own(written, name) === undefined);
    const meant = shape.fields.get(slipOf(key, free) ?? '');
    const value = written[key] ?? null;
    const lacks = `${this.release} has no field ${quoted(key.trim())} here.`;
    if (meant && (!differsInNumber(key, meant.name) || hasType(value, meant.shape))) {
      const intents = [{ op: 'rename', path, key: meant.name } as const];
      const fixes = [{ title: `Rename to ${meant.name}`, safe: true, intents }];
      const message = `${lacks} Did you mean ${quoted(meant.name)}?`;
      this.findings.push(findingAt('error', 'UnknownField', path, message, { onKey: true, fixes }));
      return meant.name;
    }
    const { advice, fix } = suggestFor(path, this.rootShape, this.root);
    const cure = fix
      ? `${advice} Otherwise`
      : 'Check its spelling and indentation. If it is right,';
    const message = `${lacks} ${cure} your cluster needs a release that has it.`;
    const fixes = fix && [{ ...fix, safe: false }];
    this.findings.push(
      findingAt('advice', 'NotInCatalogue', path, message, { onKey: true, fixes }),
    );
    return undefined;
  }
}

/** A wrong type, a missing field or a slip is an error. Whatever else the release lacks is advice. */
export function checkAgainst(written: JsonObject, shape: StructShape, release: string): Finding[] {
  const checker = new Checker(written, shape, release);
  checker.struct(written, shape);
  return checker.findings;
}
