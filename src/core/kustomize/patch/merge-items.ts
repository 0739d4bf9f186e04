import { lastOfEach } from '../../base/collections.ts';
import { childOf, isCollection, isEmpty, isObject, type Json, keysOf } from '../../base/json.ts';
import { fail } from '../build/fault.ts';
import { scalarText } from '../build/identity.ts';
import { unquoted } from '../trace/spelling.ts';
import {
  child,
  isAbsent,
  items,
  made,
  type Traced,
  withFields,
  withItems,
} from '../trace/traced.ts';
import { DIRECTIVE, directiveOf } from './directive.ts';
import type { ListRules } from './list-rules.ts';

// Matches `walkAssociativeSequence`, with what it does to items that repeat or lack a key.

interface ItemMerger {
  merge(old: Traced, patch: Traced, rules?: ListRules): Traced;
  spend(steps: number): void;
}

/** kustomize changes an item in place, while it is in several lists. */
interface Slot {
  item: Traced;
}

/** An item's value for each key. A missing one is empty. */
type KeyValues = readonly string[];

export const keyValuesOf = (item: Json | undefined, keys: readonly string[]): KeyValues =>
  keys.length === 0 ? [scalarText(item)] : keys.map((key) => scalarText(childOf(item, key)));

/** Each item has all the keys that any has, and no two are alike. */
export function isTidyList(list: readonly Json[], keys: readonly string[]): boolean {
  const all = list.map((item) => keyValuesOf(item, keys));
  const gaps = (values: KeyValues) => values.map((value) => value === '').join();
  const usual = all[0] && gaps(all[0]);
  return (
    all.every((values) => values[0] !== '' && gaps(values) === usual) &&
    new Set(all.map((values) => values.join('\n'))).size === all.length
  );
}

/** Fills each item's missing keys from another item that it does not contradict. */
function completed(all: KeyValues[]): KeyValues[] {
  for (const [i, one] of all.entries()) {
    for (const [j, other] of all.entries()) {
      const agrees = one.every((value, at) => value === other[at] || !value || !other[at]);
      if (agrees && one.some((value, at) => value === other[at]))
        all[i] = all[j] = one.map((value, at) => value || (other[at] ?? ''));
    }
  }
  return all;
}

/** Without the keys that no item has a value for. */
function usable(all: readonly KeyValues[], values: KeyValues, keys: readonly string[]) {
  const used = keys.map((_key, at) => all.some((one) => one[at]));
  const kept = (list: readonly string[]) =>
    list.filter((_one, at) => used[at] || !used.includes(true));
  return { keys: kept(keys), values: kept(values) };
}

const hasKeys = (
  { item }: Slot,
  keys: readonly string[],
  test: (text: string, at: number) => boolean,
) =>
  keys.every((key, at) => {
    const value = childOf(item.value, key);
    return value !== undefined && test(scalarText(value), at);
  });

/** Matches `ElementSetter`, for which an empty value stands for any. With no `slot` it removes. */
function put(list: Slot[], keys: readonly string[], values: KeyValues, slot?: Slot): Slot[] {
  const matches = (known: Slot) =>
    hasKeys(known, keys.slice(0, values.length), (text, at) => !values[at] || text === values[at]);
  const kept =
    values.length === 0
      ? []
      : list.filter(({ item }) =>
          !isObject(item.value) ? item.value !== null : !isEmpty(item.value),
        );
  if (!slot) return kept.filter((known) => !matches(known));
  return kept.some(matches)
    ? kept.map((known) => (matches(known) ? slot : known))
    : [...kept, slot];
}

function mergeKeyed(
  merger: ItemMerger,
  old: Slot[],
  patch: Slot[],
  rules: ListRules,
  list: Traced,
): Traced[] {
  const { keys: allKeys = [] } = rules;
  const named = [...patch, ...old].map(({ item }) => keyValuesOf(item.value, allKeys));
  const distinct = lastOfEach(named, (values) => values.join('\n'));
  const all = allKeys.length > 1 ? completed(distinct) : distinct;
  const nothing = made(undefined, list.by);
  let [left, merged, lastKeys]: [Slot[], Slot[], readonly string[]] = [old, [], allKeys];
  for (const one of all) {
    const { keys, values } = usable(all, one, allKeys);
    const own = usable([values], values, keys);
    const find = (slots: Slot[]) =>
      slots.find((slot) => hasKeys(slot, own.keys, (text, at) => text === own.values[at]));
    const [mine, theirs] = [find(left), find(patch === old ? left : patch)];
    let item = merger.merge(mine?.item ?? nothing, theirs?.item ?? nothing, rules.of('[]'));
    lastKeys = keys;
    if (isEmpty(item.value)) {
      left = put(left, keys, values);
      continue;
    }
    // A key only points at the item, so whoever wrote it first still answers for it.
    const stated = keys.flatMap((key, at): [string, Traced][] => {
      const [now, before] = [childOf(item.value, key), mine && child(mine.item, key)];
      if (now === undefined) return values[at] ? [[key, unquoted(values[at], item.by)]] : [];
      return before?.value === now && theirs && theirs !== mine ? [[key, before]] : [];
    });
    if (stated.length > 0) item = withFields(item, stated);
    const isReplaced = theirs !== mine && theirs && directiveOf(theirs.item) === 'replace';
    const slot = (!isReplaced && mine) || theirs || { item };
    slot.item = item;
    merged = put(merged, keys, values, slot);
  }
  for (const slot of left) {
    const present = lastKeys.filter((key) => childOf(slot.item.value, key) !== undefined);
    const values = present.map((key) => scalarText(childOf(slot.item.value, key)));
    if (present.length < lastKeys.length) merged = [...merged, slot];
    if (lastKeys.length > 1) merged = put(merged, lastKeys, values);
    merged = put(merged, lastKeys, values, slot);
  }
  return merged.map(({ item }) => item);
}

function mergeScalars(old: Traced[], patch: Traced[]): Traced[] {
  const merged = new Map<string, Traced>();
  for (const item of [...patch, ...old]) {
    if (isCollection(item.value)) fail(item.by, 'The items of this list must be single values.');
    if (item.value !== null) merged.set(scalarText(item.value), item);
  }
  return [...merged.values()];
}

export function mergeItems(
  merger: ItemMerger,
  old: Traced,
  patch: Traced,
  rules: ListRules,
): Traced {
  let wanted = items(patch);
  const marker = isAbsent(old)
    ? undefined
    : wanted.find(({ value }) => childOf(value, DIRECTIVE) !== undefined);
  const directive = marker && keysOf(marker.value).length === 1 ? directiveOf(marker) : undefined;
  if (directive === 'delete') return made(undefined, patch.by, old);
  if (directive) wanted = wanted.filter(({ value }) => childOf(value, DIRECTIVE) !== directive);
  const isNew = isAbsent(old) || directive === 'replace' || old === patch;
  const existing = isNew ? wanted : items(old);
  merger.spend((existing.length + wanted.length) ** 2 / 8);

  let all: Traced[];
  if (rules.keys?.length) {
    const scalar = [...existing, ...wanted].find(({ value }) => value !== null && !isObject(value));
    if (scalar) fail(scalar.by, `Each item of this list must be a map with a ${rules.keys[0]}.`);
    const slots = wanted.map((item) => ({ item }));
    all = mergeKeyed(merger, isNew ? slots : existing.map((item) => ({ item })), slots, rules, old);
  } else all = mergeScalars(existing, wanted);
  if (isNew)
    return withItems(old === patch || isAbsent(old) ? patch : { ...patch, over: old }, all);
  const merged = withItems(old, all);
  return patch.value === undefined
    ? merged
    : { ...merged, patchedBy: [patch.by, ...(old.patchedBy ?? [])] };
}
