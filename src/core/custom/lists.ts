import type { Finding } from '../base/finding.ts';
import { fingerprint, isObject, mapOf } from '../base/json.ts';
import { listOf } from '../base/wording.ts';
import { childrenOf, type Site, refusal } from './site.ts';
import { anywhere, itemKey } from '../schema/openapi/schema.ts';

const hasUniqueLists = anywhere(
  ({ 'x-kubernetes-list-type': type }) => type === 'set' || type === 'map',
);

/** The server reports the second of equal items, and no later one. */
function secondOccurrences(items: Site[], identify: (item: Site) => string): Site[] {
  const seen = new Map<string, number>();
  return items.filter((item) => {
    const identity = identify(item);
    const times = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, times);
    return times === 2;
  });
}

function checkSet(items: Site[]): Finding[] {
  return secondOccurrences(items, ({ value }) => fingerprint(value)).map((item) => {
    const message = 'This is already in the list. Remove one of the two.';
    const finding = refusal(item, 'bracketed', 'FieldValueDuplicate', message);
    const intents = [{ op: 'remove', path: finding.path } as const];
    return { ...finding, fixes: [{ title: 'Remove it', safe: false, intents }] };
  });
}

function checkMapList(items: Site[], { schema }: Site): Finding[] {
  const stray = items.find(({ value }) => value !== null && !isObject(value));
  if (stray) {
    const finding = refusal(stray, 'bracketed', 'FieldValueInvalid', 'This needs fields.');
    return [{ ...finding, echoOf: finding.path }];
  }
  const keys = schema['x-kubernetes-list-map-keys'] ?? [];
  const identify = ({ value }: Site) => itemKey(mapOf(value), schema);
  return secondOccurrences(items, identify).map((item) => {
    const message = `An earlier item has the same ${listOf(keys, 'and')}. Change or remove one of them.`;
    const finding = refusal(item, 'bracketed', 'FieldValueDuplicate', message);
    return { ...finding, path: [...finding.path, ...keys.slice(0, 1)] };
  });
}

/** Matches ValidateListSetsAndMaps. */
export function checkLists(place: Site): Finding[] {
  if (!hasUniqueLists(place.schema)) return [];
  const children = childrenOf(place);
  const inside = children.flatMap(checkLists);
  const type = Array.isArray(place.value) && place.schema['x-kubernetes-list-type'];
  if (type === 'set') return checkSet(children).concat(inside);
  return type === 'map' ? checkMapList(children, place).concat(inside) : inside;
}
