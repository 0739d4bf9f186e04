import type { Intent } from '../base/intent.ts';
import {
  childOf,
  isEmpty,
  isObject,
  itemsOf,
  type Json,
  type JsonObject,
  keysOf,
  stringAt,
} from '../base/json.ts';
import { pairItems } from '../base/pairing.ts';
import type { Key, Path } from '../base/path.ts';
import { firstDifference } from '../schema/compare.ts';
import { childShape, fieldOf, type Shape } from '../schema/shape.ts';
import { matchItems } from '../yaml/diff.ts';

/** One difference between the stored object and what the update would store. */
export interface Change {
  type: 'added' | 'removed' | 'changed' | 'reordered';
  /** `default`: the manifest does not say it; the server filled it in or took it away. */
  origin: 'edit' | 'default';
  /** The way there for people, with list items by name. */
  trail: readonly string[];
  /** As much of the way there as the manifest has. */
  path: Path;
  before?: Json;
  after?: Json;
  /** Makes this change alone to the stored object. */
  intent: Intent;
  /** Why the server will not let it change. */
  frozen?: string;
}

/** One place, in the two stored objects and the two manifests. */
interface Sides {
  before: Json | undefined;
  after: Json | undefined;
  written: Json | undefined;
  /** The manifest that `before` came from; where that is unknown, `before` itself. */
  last: Json | undefined;
  shape: Shape | undefined;
  mergeKey?: string;
  trail: readonly string[];
  beforePath: Path;
  path: Path;
}

function nameOf(item: Json | undefined, mergeKey: string | undefined): string | undefined {
  const key = mergeKey && childOf(item, mergeKey);
  if (typeof key === 'number') return stringAt(item, ['name']) ?? String(key);
  return typeof key === 'string'
    ? key
    : (stringAt(item, ['name']) ?? stringAt(item, ['metadata', 'name']));
}

function fieldPlace(parent: Sides, key: string): Sides {
  const written = childOf(parent.written, key);
  return {
    before: childOf(parent.before, key),
    after: childOf(parent.after, key),
    written,
    last: childOf(parent.last, key),
    shape: childShape(parent.shape, key),
    mergeKey: fieldOf(parent.shape, key)?.mergeKey,
    trail: [...parent.trail, key],
    beforePath: [...parent.beforePath, key],
    path: written === undefined ? parent.path : [...parent.path, key],
  };
}

/** The items of `after`, each with the item that it was, and then those that are gone. */
function itemPlaces(list: Sides): Sides[] {
  const { mergeKey } = list;
  const [before, after] = [itemsOf(list.before), itemsOf(list.after)];
  const within = (stored: Json[], written: Json[]) =>
    mergeKey && stored.length !== written.length
      ? pairItems(stored, written, [(item) => childOf(item, mergeKey) ?? null])
      : [...stored.keys()];
  const [inWritten, inLast] = [
    within(after, itemsOf(list.written)),
    within(before, itemsOf(list.last)),
  ];
  const at = (items: Json | undefined, index: Key | undefined) =>
    index === undefined ? undefined : childOf(items, index);

  function place(from: number | undefined, to: number | undefined): Sides {
    const index = to === undefined ? undefined : inWritten[to];
    const written = at(list.written, index);
    const name = nameOf(at(after, to) ?? at(before, from), mergeKey);
    return {
      before: at(before, from),
      after: at(after, to),
      written,
      last: at(list.last, from === undefined ? undefined : inLast[from]),
      shape: childShape(list.shape, 0),
      trail: [...list.trail, name ?? `#${(to ?? from ?? 0) + 1}`],
      beforePath: [...list.beforePath, from ?? before.length],
      path: index === undefined || written === undefined ? list.path : [...list.path, index],
    };
  }

  // Items with different names are different things, even in the same position.
  const origins = matchItems(before, after).map((from, to) =>
    nameOf(at(before, from), mergeKey) === nameOf(after[to], mergeKey) ? from : undefined,
  );
  const kept = new Set(origins);
  const gone = [...before.keys()].filter((from) => !kept.has(from));
  return [...origins.map(place), ...gone.map((from) => place(from, undefined))];
}

function changeAt(place: Sides, type: Change['type'], isEdit: boolean): Change {
  const { before, after, trail, path, beforePath } = place;
  const op = typeof beforePath.at(-1) === 'number' && before === undefined ? 'insert' : 'set';
  const intent: Intent =
    after === undefined
      ? { op: 'remove', path: beforePath }
      : { op, path: beforePath, value: after };
  return { type, origin: isEdit ? 'edit' : 'default', trail, path, before, after, intent };
}

/** Of a new value, the part that the manifest has. The rest goes to `defaults`. */
function writtenPart(place: Sides, defaults: Sides[]): Json | undefined {
  const { after, written } = place;
  if (written === undefined || written === null) {
    if (!isEmpty(after)) defaults.push(place);
    return undefined;
  }
  if (Array.isArray(after))
    return itemPlaces(place)
      .map((item) => writtenPart(item, defaults))
      .filter((item) => item !== undefined);
  if (!isObject(after)) return after;
  return Object.fromEntries(
    Object.keys(after).map((key) => [key, writtenPart(fieldPlace(place, key), defaults)]),
  );
}

function* additionsAt(place: Sides): Generator<Change> {
  const defaults: Sides[] = [];
  const after = writtenPart(place, defaults);
  if (after !== undefined) yield { ...changeAt(place, 'added', true), after };
  for (const filledIn of defaults) yield changeAt(filledIn, 'added', false);
}

function* changesInList(list: Sides): Generator<Change> {
  const items = itemPlaces(list);
  const kept = items.filter(({ before, after }) => before !== undefined && after !== undefined);
  const earlier = kept.toSorted(
    (a, b) => Number(a.beforePath.at(-1)) - Number(b.beforePath.at(-1)),
  );
  if (earlier.some((item, index) => item !== kept[index])) {
    const names = (places: Sides[]) => places.map(({ trail }) => trail.at(-1) ?? '');
    const reordered = { ...list, after: kept.map((item) => item.before ?? null) };
    yield { ...changeAt(reordered, 'reordered', true), before: names(earlier), after: names(kept) };
  }
  for (const item of items) yield* changesAt(item);
}

function* changesAt(place: Sides): Generator<Change> {
  const { before, after, written, last, shape } = place;
  if (!firstDifference(before, after, shape)) return;
  const isMap = shape?.type === 'map' || (isObject(before) && isObject(after));
  if (isMap) {
    const keys = [after, before].flatMap(keysOf);
    for (const key of new Set(keys)) yield* changesAt(fieldPlace(place, key));
  } else if (after === undefined) {
    yield changeAt(place, 'removed', written !== undefined || last !== undefined);
  } else if (before === undefined) {
    yield* additionsAt(place);
  } else if (
    Array.isArray(before) &&
    Array.isArray(after) &&
    [...before, ...after].every(isObject)
  ) {
    yield* changesInList(place);
  } else {
    yield changeAt(place, 'changed', written !== undefined && written !== null);
  }
}

export function changesBetween(
  objects: Record<'before' | 'after' | 'written' | 'last', JsonObject>,
  shape: Shape | undefined,
): Change[] {
  return [...changesAt({ ...objects, shape, trail: [], beforePath: [], path: [] })];
}

/** For two objects of which neither is the other's manifest. */
export const changesAsWritten = (before: JsonObject, after: JsonObject, shape?: Shape) =>
  changesBetween({ before, after, written: after, last: before }, shape);
