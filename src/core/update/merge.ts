import { groupBy } from '../base/collections.ts';
import { type Json, type JsonObject, mapOf, own, setOwn } from '../base/json.ts';
import { type FieldsPatch, idOf, type ItemsPatch, type Patch } from './patch.ts';

/** What the server makes of a patch. Matches StrategicMergePatch, and changes neither argument. */
export function mergeFields(live: Json | undefined, { fields, retain }: FieldsPatch): JsonObject {
  const merged: JsonObject = {};
  for (const [key, value] of Object.entries(mapOf(live))) {
    if (!retain || retain.has(key)) setOwn(merged, key, value);
  }
  for (const [key, patch] of fields) {
    const value = merge(own(merged, key), patch);
    if (value === null) delete merged[key];
    else setOwn(merged, key, value);
  }
  return merged;
}

function mergeItems(live: Json[], { mergeKey, items, deleted, order }: ItemsPatch): Json[] {
  const id = (item: Json) => idOf(item, mergeKey);
  const kept = live.filter((item) => !deleted.has(id(item)));
  const groups = groupBy(kept, id);
  for (const { id: key, patch } of items) {
    const [first, ...others] = groups.get(key) ?? [];
    groups.set(key, [merge(first ?? (mergeKey && { [mergeKey]: key }), patch), ...others]);
  }

  // The manifest decides the order. Items that only the cluster has stay ahead of those they preceded.
  const wanted = new Set(order);
  const positions = new Map([...kept.entries()].reverse().map(([at, item]) => [id(item), at]));
  const positionOf = (item: Json) => positions.get(id(item)) ?? -1;
  const foreign = kept.filter((item) => !wanted.has(id(item))).reverse();
  const merged: Json[] = [];
  for (const item of [...wanted].flatMap((key) => groups.get(key) ?? [])) {
    while (foreign.length > 0 && positionOf(foreign.at(-1) ?? null) < positionOf(item)) {
      merged.push(foreign.pop() ?? null);
    }
    merged.push(item);
  }
  return merged.concat(foreign.reverse());
}

function merge(live: Json | undefined, patch: Patch): Json {
  if (patch.op === 'set') return patch.value;
  if (patch.op === 'fields') return mergeFields(live, patch);
  return Array.isArray(live) && live.length > 0 ? mergeItems(live, patch) : patch.whole;
}
