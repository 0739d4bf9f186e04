import { groupBy } from '../../base/collections.ts';
import { fingerprint, isEmpty, type Json, mapOf, parseJson } from '../../base/json.ts';
import { type Layout, partsOf } from './layout.ts';

/** The places that a manager owns, as a tree of the ids of parts. */
export interface FieldSet {
  /** It owns this place itself, and not only something in it. */
  isMember: boolean;
  children: ReadonlyMap<string, FieldSet>;
}

const NO_FIELDS: FieldSet = { isMember: false, children: new Map() };

function canonicalId(id: string): string {
  return /^[kv]:/.test(id) ? id.slice(0, 2) + fingerprint(parseJson(id.slice(2))) : id;
}

/** Reads the `fieldsV1` of an entry in `managedFields`. */
export function readFieldSet(fields: Json | undefined): FieldSet {
  const entries = Object.entries(mapOf(fields));
  const inner = entries.filter(([id]) => id !== '.');
  return {
    isMember: inner.length === 0 || inner.length < entries.length,
    children: new Map(inner.map(([id, child]) => [canonicalId(id), readFieldSet(child)])),
  };
}

/** What applying a value comes to own. Matches ToFieldSet. */
export function fieldsOf(value: Json, layout: Layout, isDeclared = true): FieldSet {
  const parts = partsOf(value, layout);
  const children = new Map<string, FieldSet>();
  for (const [id, [part, repeat]] of groupBy(parts ?? [], (one) => one.id)) {
    const set = part && fieldsOf(repeat ? null : part.value, part.layout, part.isDeclared);
    if (set && (set.isMember || set.children.size > 0)) children.set(id, set);
  }
  return { isMember: !parts || !isDeclared || (isEmpty(value) && !Array.isArray(value)), children };
}

export function union(sets: readonly FieldSet[]): FieldSet {
  if (sets.length < 2) return sets[0] ?? NO_FIELDS;
  const byId = groupBy(
    sets.flatMap(({ children }) => [...children]),
    ([id]) => id,
  );
  return {
    isMember: sets.some(({ isMember }) => isMember),
    children: new Map([...byId].map(([id, all]) => [id, union(all.map(([, set]) => set))])),
  };
}

export const fieldsAt = (set: FieldSet | undefined, ids: readonly string[]) =>
  ids.reduce((at, id) => at?.children.get(id), set);
