// Indexes for `Surroundings.find`, so that N objects that each ask about N others cost about N.
import { addTo, fileUnder, groupBy, NOTHING, smallest, sum } from '../base/collections.ts';
import { type JsonObject, stringOf } from '../base/json.ts';
import { memoByObject, memoByText } from '../base/memo.ts';
import { type Labels, type Requirement, type Selector, selects } from '../base/selectors.ts';
import { DEFAULT_NAMESPACE } from '../base/well-known.ts';
import type { Index } from '../rules/surroundings.ts';
import { decodeAs } from '../schema/decode-as.ts';
import { identityOf, labelsOf } from '../schema/identity.ts';

const factsOf = (labels: Labels) =>
  Object.entries(labels).flatMap(([key, value]) => [key, `${key}=${stringOf(value)}`]);

/** The facts of which labels must have one to meet a requirement, if there are such. */
function demandOf({ key, operator, values = [] }: Requirement): string[][] {
  if (operator === 'In') return [values.map((value) => `${key}=${value}`)];
  return operator === 'Exists' ? [[key]] : [];
}

/** Finds, in their order, the items with a selector for some labels. Each selector is filed under its rarest demand. */
export function indexBySelector<T>(items: readonly T[], selectorsOf: (item: T) => Requirement[][]) {
  const rows = items.flatMap((item, place) =>
    selectorsOf(item).map((all) => ({ item, place, all, demands: all.flatMap(demandOf) })),
  );
  const uses = new Map<string, number>();
  for (const { demands } of rows) for (const fact of demands.flat()) addTo(uses, fact, 1);
  const crowd = (demand: string[]) => sum(demand, (fact) => uses.get(fact) ?? 0);
  const filed = fileUnder(rows, ({ demands }) => smallest(demands, crowd) ?? ['']);
  return (...alternatives: Labels[]): T[] => {
    const found = [];
    for (const labels of alternatives)
      for (const fact of ['', ...factsOf(labels)])
        for (const row of filed.get(fact) ?? NOTHING)
          if (selects({ matchExpressions: row.all }, labels)) found.push(row);
    return [...new Set(found.sort((a, b) => a.place - b.place).map(({ item }) => item))];
  };
}

type KeyOf = (object: JsonObject) => string | undefined;

/** Finds the objects that have a key. */
export const filedBy = (keyOf: KeyOf): Index<string, JsonObject> =>
  memoByObject((all) => {
    const groups = groupBy(all, keyOf);
    return (key) => groups.get(key) ?? NOTHING;
  });

/** Finds only whether any object has a key, so that other edits to those objects repeat no review. */
export const anyWith = (keyOf: KeyOf): Index<string, true> =>
  memoByObject((all) => {
    const keys = new Set(all.map(keyOf));
    return (key) => (keys.has(key) ? [true] : NOTHING);
  });

type Wanted = { apiVersion?: string; namespace?: string; name?: string; labelSelector?: Selector };

/** Finds the object of a name, of which the later manifest counts, or else the first with some labels. */
export const oneObject: Index<Wanted, JsonObject> = memoByObject((all) => {
  const rows = all.map((object) => {
    const { apiVersion, namespace, name } = identityOf(object);
    // No label can have these keys.
    const identity = { ' api': apiVersion, ' in': namespace || DEFAULT_NAMESPACE, ' name': name };
    return { object, labels: { ...labelsOf(object), ...identity } };
  });
  const filed = fileUnder(rows, ({ labels }) => factsOf(labels));
  return ({ apiVersion = '', namespace, name, labelSelector = {} }) => {
    const own = name ? { matchLabels: { ' name': name } } : labelSelector;
    const where = { ' api': apiVersion, ...(namespace && { ' in': namespace }) };
    const wanted = { ...own, matchLabels: { ...own.matchLabels, ...where } };
    const lists = factsOf(wanted.matchLabels).map((fact) => filed.get(fact) ?? []);
    const fewest = smallest(lists, ({ length }) => length);
    const found = fewest?.[name ? 'findLast' : 'find'](({ labels }) => selects(wanted, labels));
    return found ? [found.object] : [];
  };
});

const interned = memoByText((text) => JSON.parse(text) as Labels);

/** Finds a namespace's labels that start with `prefix`. Equal ones are the same object, so other edits repeat no review. */
export const namespaceLabels = (prefix: string): Index<string, Labels> =>
  memoByObject((all) => {
    const byName = new Map<string | undefined, Labels[]>();
    for (const { apiVersion, metadata } of all) {
      const { name, labels = {} } = decodeAs('ObjectMeta', metadata);
      const kept = Object.entries(labels).filter(([key]) => key.startsWith(prefix));
      if (apiVersion === 'v1')
        byName.set(name, [interned(JSON.stringify(Object.fromEntries(kept)))]);
    }
    return (name) => byName.get(name) ?? [];
  });
