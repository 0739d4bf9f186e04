// What to set a key to, so that an object might become as wanted.
import { textOfBase64 } from '../../base/base64.ts';
import { unlessThrown } from '../../base/errors.ts';
import {
  deepEqual,
  isEmpty,
  isObject,
  itemsOf,
  type Json,
  type JsonObject,
  mapOf,
  valueAt,
} from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { applyIntents, diffIntents } from '../../yaml/edit.ts';
import { Refused } from '../../yaml/edit/refusal.ts';
import { stringify } from '../../yaml/write.ts';
import type { Feed } from '../trace/object-trace.ts';

/** With no value, the key goes. */
export interface Setting {
  key: Path;
  value: Json | undefined;
  /** In place of a value: the key becomes what it was before the user's edits. */
  reverts?: boolean;
}

/** Settings that are tried together. */
export type Proposal = readonly Setting[];

export interface Wish {
  now: JsonObject;
  wanted: JsonObject;
  /** The values of the release. */
  values: JsonObject;
}

/** The same change, made to another value. What it does not touch stays, such as a `{{ }}` for `tpl`. */
function changedAlike(held: Json, before: Json, after: Json): Json[] {
  return unlessThrown(Refused, () => [applyIntents(held, diffIntents(before, after))]) ?? [];
}

/** The template may put items of its own around those of the key. */
function listValues(
  held: Json[],
  before: Json[],
  after: Json[],
  offset: number | undefined,
): Json[] {
  if (offset === undefined)
    return [[...held, ...after.filter((item) => !before.some((old) => deepEqual(old, item)))]];
  const end = offset + held.length;
  return changedAlike(
    held,
    before.slice(offset, end),
    after.slice(offset, after.length - (before.length - end)),
  );
}

/** In the type that the key has, if that can stand for it. */
export function spellingsOf(value: Json, held: Json | undefined): Json[] {
  if (typeof value !== 'string' || typeof held === 'string') return [value];
  const typed = typeof held === 'boolean' ? value === 'true' : Number(value);
  return typeof typed === typeof held && String(typed) === value ? [typed, value] : [value];
}

function valuesFor(
  { at, key, how, offset }: Feed,
  { now, wanted, values }: Wish,
): (Json | undefined)[] {
  const [before, after, held] = [valueAt(now, at), valueAt(wanted, at), valueAt(values, key)];
  if (after === undefined || (isEmpty(after) && !isEmpty(before))) {
    return Array.isArray(held) ? [[], undefined] : [undefined, isObject(held) ? {} : ''];
  }
  if (typeof after !== 'object') {
    if (typeof held === 'object' && !isEmpty(held)) return [];
    const isEncoded = typeof after === 'string' && how !== 'is';
    const decoded = isEncoded && now.kind === 'Secret' ? textOfBase64(after) : undefined;
    return [...(decoded === undefined ? [] : [decoded]), ...spellingsOf(after, held)];
  }
  // Some charts take YAML as text, for `tpl`.
  if (typeof held === 'string') return held ? [stringify(after)] : [after, stringify(after)];
  if (!isEmpty(held) && (typeof held !== 'object' || Array.isArray(held) !== Array.isArray(after)))
    return [];
  const alike =
    Array.isArray(after) && Array.isArray(before)
      ? listValues(itemsOf(held), before, after, offset)
      : isObject(before)
        ? changedAlike(mapOf(held), before, after)
        : [];
  return [...alike, after];
}

export function proposalsFor(feed: Feed, wish: Wish): Proposal[] {
  return valuesFor(feed, wish).map((value) => [{ key: feed.key, value }]);
}
