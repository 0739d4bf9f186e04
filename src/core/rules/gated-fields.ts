import { NOTHING } from '../base/collections.ts';
import type { GateName, Gates } from '../base/gates.ts';
import { childOf, isEmpty, isObject, type Json, removeAt, valueAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Key, Path } from '../base/path.ts';
import { type Cursor, HERE, type Rule } from './cursor.ts';

/** A path in which `*` stands for each item of a list, and a list of names for each of those fields. */
export type Pattern = readonly (string | readonly string[])[];

/** Something that the server drops without a word while its gate is off. */
export interface GatedField {
  gate: GateName;
  patterns: readonly Pattern[];
  /** A value that is allowed with the gate off. */
  allowed?: string;
  /** Set where the server puts `allowed` in place of the value, rather than removing the field. */
  resets?: boolean;
  /** How many levels of parents go too, if that leaves them empty. */
  prunes?: number;
  /** What to do instead, where switching the gate on is not the likeliest remedy. */
  remedy?: string;
}

/** The paths at which a pattern finds something. Allocates only where it does. */
function matches(value: Json | undefined, pattern: Pattern, depth = 0): readonly Path[] {
  const step = pattern[depth];
  if (value === undefined) return NOTHING;
  if (step === undefined) return [[]];
  if (step !== '*' && typeof step === 'string') return below(value, step, pattern, depth);
  const count = step !== '*' ? step.length : Array.isArray(value) ? value.length : 0;
  let found: Path[] | undefined;
  for (let index = 0; index < count; index++) {
    const key = step === '*' ? index : (step[index] ?? '');
    for (const path of below(value, key, pattern, depth)) (found ??= []).push(path);
  }
  return found ?? NOTHING;
}

function below(value: Json, key: Key, pattern: Pattern, depth: number): readonly Path[] {
  const paths = matches(childOf(value, key), pattern, depth + 1);
  return paths.length === 0 ? paths : paths.map((path) => [key, ...path]);
}

const isUse = (value: Json | undefined, { allowed }: GatedField) =>
  value !== allowed && !(Array.isArray(value) && value.length === 0);

function isInUse(field: GatedField, root: Json | undefined): boolean {
  if (root === undefined) return false;
  return field.patterns.some((pattern) =>
    matches(root, pattern).some((path) => isUse(valueAt(root, path), field)),
  );
}

export function adviseDropped<T>(
  {
    gate,
    remedy = 'Switch the gate on in the cluster, or do without.',
  }: Pick<GatedField, 'gate' | 'remedy'>,
  path: Path,
  at: Cursor<T>,
  what = 'this',
): void {
  const message = `The server drops ${what} without a word, as the feature gate ${gate} is off. ${remedy}`;
  at.advise('DroppedField', path, message, { onKey: true, fixes: [at.fixRemoving(path, false)] });
}

/** For a gated field whose rules we do not have. */
export const leaveUnchecked: Rule<unknown> = (_value, at) => {
  const message = `Only the shape of ${at.key} is checked. The server has more rules for it.`;
  at.report('unchecked', 'AlphaField', HERE, message, { onKey: true });
};

function remove(root: Json, path: Path, prunes: number): void {
  removeAt(root, path);
  const parentPath = path.slice(0, -1);
  if (prunes > 0 && isEmpty(valueAt(root, parentPath))) remove(root, parentPath, prunes - 1);
}

function drop<T>(field: GatedField, root: Json, path: Path, at: Cursor<T>): void {
  const value = valueAt(root, path);
  if (value === field.allowed) return;
  if (isUse(value, field)) adviseDropped(field, path, at);
  const parent = valueAt(root, path.slice(0, -1));
  if (field.resets && isObject(parent)) parent[String(path.at(-1))] = field.allowed;
  else remove(root, path, field.prunes ?? 0);
}

const switchedOff = memoByObject((gates: Gates) =>
  memoByObject((fields: readonly GatedField[]) => fields.filter(({ gate }) => !gates[gate])),
);

/** Drops each field whose gate is off, unless the stored object already uses that feature. */
export function dropGatedFields<T extends Json>(
  fields: readonly GatedField[],
  next: T,
  old: T | undefined,
  at: Cursor<T>,
): void {
  for (const field of switchedOff(at.gates)(fields)) {
    if (isInUse(field, old)) continue;
    for (const pattern of field.patterns) {
      for (const path of matches(next, pattern)) drop(field, next, path, at);
    }
  }
}
