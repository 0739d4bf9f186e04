// Indexes for `Surroundings.find`, so that N objects that each ask about N others cost about N.
import { addTo, fileUnder, smallest, sum } from '../base/collections.ts';
import { childOf, deepEqual, type JsonObject, mapOf, stringOf } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { type Labels, type Requirement, type Selector, selects } from '../base/selectors.ts';
import type { Surroundings } from '../rules/surroundings.ts';
import { decodeAs } from '../schema/decode-as.ts';
import { identityOf } from '../schema/identity.ts';

/** A label that is not text equals nothing that it is compared with. */
export const labelsOf = (object: JsonObject | undefined) =>
  mapOf(childOf(object?.metadata, 'labels')) as Labels;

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
  return (labels: Labels): T[] => {
    const candidates = ['', ...factsOf(labels)].flatMap((fact) => filed.get(fact) ?? []);
    const found = candidates.filter(({ all }) => selects({ matchExpressions: all }, labels));
    return [...new Set(found.sort((a, b) => a.place - b.place).map(({ item }) => item))];
  };
}

/** Its labels and its identity, under keys that no label can have. */
const describe = memoByObject((object: JsonObject): Labels => {
  const { apiVersion, namespace, name } = identityOf(object);
  return { ...labelsOf(object), ' api': apiVersion, ' in': namespace || 'default', ' name': name };
});

const objectsByFact = memoByObject((all: readonly JsonObject[]) =>
  fileUnder(all, (one) => factsOf(describe(one))),
);

type Wanted = { apiVersion?: string; namespace?: string; name?: string; labelSelector?: Selector };

/** Chooses the object of a name, of which the later manifest counts, or else the first with some labels. */
export function chooseOne({ apiVersion = '', namespace, name, labelSelector = {} }: Wanted) {
  const own = name ? { matchLabels: { ' name': name } } : labelSelector;
  const matchLabels = {
    ...own.matchLabels,
    ' api': apiVersion,
    ...(namespace && { ' in': namespace }),
  };
  const isWanted = (one: JsonObject) => selects({ ...own, matchLabels }, describe(one));
  return (all: readonly JsonObject[]) => {
    const lists = factsOf(matchLabels).map((fact) => objectsByFact(all).get(fact) ?? []);
    const found = smallest(lists, ({ length }) => length)?.[name ? 'findLast' : 'find'](isWanted);
    return found ? [found] : [];
  };
}

/** What `read` makes of a namespace's labels, if it is known. Only a change to that repeats the review. */
export function ofNamespace<T>(around: Surroundings, name: string, read: (labels: Labels) => T) {
  const named = chooseOne({ apiVersion: 'v1', name });
  const choose = (all: readonly JsonObject[]) =>
    named(all).map((one) => read(decodeAs('ObjectMeta', one.metadata).labels ?? {}));
  return around.find('Namespace', choose, deepEqual).at(-1);
}
