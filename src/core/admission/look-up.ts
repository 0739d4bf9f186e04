// Indexes for `Surroundings.find`, so that N objects that each ask about N others cost about N.
import { addTo, fileUnder, NOTHING, smallest, sum } from '../base/collections.ts';
import { childOf, deepEqual, isObject, type JsonObject } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { type Labels, type Selector, selects } from '../base/selectors.ts';
import { requirementsOf } from '../pod/requirements.ts';
import type { Surroundings } from '../rules/surroundings.ts';
import { decodeAs } from '../schema/decode-as.ts';
import { identityOf } from '../schema/identity.ts';

/** Facts such as `app=web`, of which an object must have one. */
export type Demand = readonly string[];

export const factsOf = (labels: object = {}, prefix = '') =>
  Object.entries(labels).flatMap(([key, value]) => [prefix + key, `${prefix}${key}=${value}`]);

export const demandsOf = (selector: Selector = {}, prefix = '') =>
  requirementsOf(selector).flatMap(({ key, operator, values = [] }): Demand[] => {
    if (operator === 'In') return [values.map((value) => `${prefix}${key}=${value}`)];
    return operator === 'Exists' ? [[prefix + key]] : [];
  });

/**
 * Finds, in their order, the items that may select an object with some facts. Each of an item's
 * selectors is filed under the demand that it shares with the fewest others.
 */
export function indexByDemands<T>(items: readonly T[], selectorsOf: (item: T) => Demand[][]) {
  const rows = items.map((item, place) => ({ item, place, selectors: selectorsOf(item) }));
  const uses = new Map<string, number>();
  for (const { selectors } of rows) for (const fact of selectors.flat(2)) addTo(uses, fact, 1);
  const rarest = (demands: Demand[]) =>
    smallest(demands, (demand) => sum(demand, (fact) => uses.get(fact) ?? 0)) ?? [''];
  const filed = fileUnder(rows, ({ selectors }) => selectors.flatMap(rarest));
  return (facts: readonly string[]) =>
    [...new Set(['', ...facts].flatMap((fact) => filed.get(fact) ?? []))]
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
}

export function labelsOf(object: JsonObject | undefined): Labels {
  const labels = childOf(object?.metadata, 'labels');
  // A label that is not text equals nothing that it is compared with.
  return isObject(labels) ? (labels as Labels) : {};
}

const objectsByFact = memoByObject((objects: readonly JsonObject[]) =>
  fileUnder(objects, (object) => {
    const { name, namespace } = identityOf(object);
    return [`name ${name}`, `in ${namespace || 'default'}`, ...factsOf(labelsOf(object))];
  }),
);

interface Wanted {
  apiVersion?: string;
  namespace?: string;
  name?: string;
  labelSelector?: Selector;
}

/** Chooses the object of a name, of which the later manifest counts, or else the first with some labels. */
export const chooseOne =
  ({ apiVersion, namespace, name, labelSelector }: Wanted) =>
  (objects: readonly JsonObject[]) => {
    const facts = name ? [`name ${name}`] : factsOf(labelSelector?.matchLabels);
    if (namespace) facts.push(`in ${namespace}`);
    const lists = facts.map((fact) => objectsByFact(objects).get(fact) ?? NOTHING);
    const candidates: readonly JsonObject[] = smallest(lists, ({ length }) => length) ?? objects;
    const found = candidates[name ? 'findLast' : 'find']((object) => {
      const its = identityOf(object);
      if (
        its.apiVersion !== apiVersion ||
        (namespace && namespace !== (its.namespace || 'default'))
      )
        return false;
      return name ? name === its.name : selects(labelSelector, labelsOf(object));
    });
    return found ? [found] : [];
  };

/** What `read` makes of a namespace's labels, if it is known. Only a change to that repeats the review. */
export function ofNamespace<T>(
  surroundings: Surroundings,
  name: string,
  read: (labels: Labels) => T,
) {
  const choose = chooseOne({ apiVersion: 'v1', name });
  const labelsIn = ({ metadata }: JsonObject) => decodeAs('ObjectMeta', metadata).labels ?? {};
  return surroundings
    .find('Namespace', (all) => choose(all).map(labelsIn).map(read), deepEqual)
    .at(-1);
}
