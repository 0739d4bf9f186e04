import { childOf, deepEqual, isEmpty, isObject, itemsOf, type Json } from '../../base/json.ts';
import { type JsonObject, keysOf, mapOf, own, setOwn } from '../../base/json.ts';
import { DIRECTIVE } from '../patch/directive.ts';
import type { ListRules } from '../patch/list-rules.ts';
import { keyValuesOf } from '../patch/merge-items.ts';

/** One value in a patch, under it, as the patch leaves it, and as it should leave it. */
export interface Revision {
  patch: Json | undefined;
  base: Json | undefined;
  now: Json | undefined;
  wanted: Json | undefined;
}

function reviseMap(
  { patch, base, now, wanted }: Revision,
  rules: ListRules | undefined,
): JsonObject {
  const revised = { ...mapOf(patch) };
  for (const key of new Set([...keysOf(wanted), ...keysOf(now)])) {
    const [inPatch, inBase, inNow, inWanted] = [patch, base, now, wanted].map((map) =>
      childOf(map, key),
    );
    const next = reviseMerge(
      { patch: inPatch, base: inBase, now: inNow, wanted: inWanted },
      rules?.of(key),
    );
    if (next === undefined) delete revised[key];
    else setOwn(revised, key, next);
  }
  return revised;
}

/** kustomize puts the items that a patch names first, so those before a changed one are named too. */
function reviseItems(
  { patch, base, now, wanted }: Revision,
  keys: readonly string[],
  rules: ListRules | undefined,
): Json[] {
  const idOf = (item: Json) => keyValuesOf(item, keys).join('\n');
  const indexed = (list: Json | undefined) =>
    new Map(itemsOf(list).map((item) => [idOf(item), item]));
  const [inPatch, inBase, inNow, inWanted] = [
    indexed(patch),
    indexed(base),
    indexed(now),
    indexed(wanted),
  ];
  const stubOf = (item: Json): JsonObject =>
    Object.fromEntries(
      keys.flatMap((key) => (childOf(item, key) === undefined ? [] : [[key, childOf(item, key)]])),
    );
  const saysMore = (item: JsonObject) => keysOf(item).some((key) => !keys.includes(key));

  const revised = [...inWanted].map(([id, item]) => {
    const known = inNow.has(id)
      ? { patch: inPatch.get(id), now: inNow.get(id) }
      : { patch: undefined, now: inBase.get(id) };
    const changes = mapOf(reviseMerge({ ...known, base: inBase.get(id), wanted: item }, rules));
    return { id, item: { ...stubOf(item), ...changes } };
  });
  // The run at the end that needs no word: unchanged, and in the order of the base.
  const order = [...inBase.keys()];
  let [named, limit] = [revised.length, order.length];
  for (const { id, item } of revised.toReversed()) {
    const position = order.indexOf(id);
    if (position < 0 || position >= limit || saysMore(item)) break;
    [named, limit] = [named - 1, position];
  }
  const deleted = [...inBase]
    .filter(([id]) => !inWanted.has(id))
    .map(([, item]) => ({ ...stubOf(item), [DIRECTIVE]: 'delete' }));
  return [...revised.slice(0, named).map(({ item }) => item), ...deleted];
}

/** The strategic merge patch that gives `wanted`, and is otherwise as it was. Undefined if none is needed. */
export function reviseMerge(revision: Revision, rules: ListRules | undefined): Json | undefined {
  const { patch, base, now, wanted } = revision;
  if (deepEqual(now, wanted)) return patch;
  if (deepEqual(base, wanted)) return undefined;
  if (wanted === undefined) return null;
  // A patch that removed the whole value has nothing to say about its parts.
  const start = now === undefined ? { ...revision, patch: undefined, now: base } : revision;
  if (isObject(wanted)) {
    if (own(mapOf(start.patch), DIRECTIVE) === 'replace')
      return { [DIRECTIVE]: 'replace', ...wanted };
    const revised = reviseMap(start, rules);
    return isEmpty(revised) && isObject(base) ? undefined : revised;
  }
  if (!Array.isArray(wanted) || !Array.isArray(base) || !rules?.keys?.length) return wanted;
  const marker = itemsOf(start.patch).find((item) => deepEqual(item, { [DIRECTIVE]: 'replace' }));
  if (marker)
    return wanted.toSpliced(
      itemsOf(start.patch).indexOf(marker) > 0 ? wanted.length : 0,
      0,
      marker,
    );
  const revised = reviseItems(start, rules.keys, rules.of('[]'));
  return revised.length > 0 ? revised : undefined;
}
