import { compareText } from '../../base/text.ts';
import { spend } from '../go/budget.ts';
import { fail } from '../go/failure.ts';
import { stringify } from '../go/format.ts';
import {
  ANY_LIST,
  deeplyEqual,
  describe,
  isTrue,
  type List,
  nilList,
  stringList,
  typedList,
  type Value,
} from '../go/value.ts';
import { fn, type Functions } from '../template/signature.ts';
import { toInteger } from './numbers.ts';
import { stringsOf } from './strings.ts';

function listOf(value: Value): List {
  return Array.isArray(value) ? value : fail(`A list is needed, and this is ${describe(value)}.`);
}

/** Paid for, as they are about to be copied. */
function itemsOf(value: Value): List {
  const items = listOf(value);
  spend(items.length / 4);
  return items;
}

const includes = (items: readonly Value[], value: Value) =>
  items.some((item) => deeplyEqual(item, value));

const part = (items: List, start: number, end?: number) =>
  items.length === 0 ? nilList() : items.slice(start, end);

function slice(value: Value, ...bounds: Value[]): Value {
  const items = itemsOf(value);
  if (items.length === 0) return null;
  const [start = 0, end = items.length] = bounds.map((bound) => Number(toInteger(bound)));
  if (start < 0 || start > end || end > items.length) {
    fail(`${start} to ${end} is outside a list of ${items.length}.`);
  }
  return items.type ? typedList(items.slice(start, end), items.type) : items.slice(start, end);
}

function chunk(size: number, value: Value): List {
  const items = itemsOf(value);
  const length = Math.floor((items.length - 1) / size) + 1;
  if (size < 1 && length !== 0) fail('A chunk holds at least one item.');
  spend(length * 2);
  const chunks = Array.from({ length }, (_none, index) =>
    items.slice(index * size, (index + 1) * size),
  );
  return typedList(chunks, `[]${ANY_LIST}`);
}

function unique(value: Value): List {
  const kept: Value[] = [];
  for (const item of listOf(value)) if (!includes(kept, item)) kept.push(item);
  return kept;
}

const list = fn('...any', (...items) => items);
const append = fn('any any', (items, item) => [...itemsOf(items), item]);

/** Each has a `must` twin. */
export const FAILING_LISTS: Functions = {
  append,
  push: append,
  prepend: fn('any any', (items, item) => [item, ...itemsOf(items)]),
  first: fn('any', (items) => listOf(items)[0]),
  last: fn('any', (items) => listOf(items).at(-1)),
  rest: fn('any', (items) => part(itemsOf(items), 1)),
  initial: fn('any', (items) => part(itemsOf(items), 0, -1)),
  reverse: fn('any', (items) => itemsOf(items).toReversed()),
  compact: fn('any', (items) => itemsOf(items).filter(isTrue)),
  uniq: fn('any', unique),
  without: fn('any ...any', (items, ...unwanted) =>
    itemsOf(items).filter((item) => !includes(unwanted, item)),
  ),
  has: fn('any any', (item, items) => items !== null && includes(listOf(items), item)),
  slice: fn('any ...any', slice),
  chunk: fn('int any', chunk),
};

export const LISTS: Functions = {
  list,
  tuple: list,
  concat: fn('...any', (...lists) => {
    const items = lists.flatMap(itemsOf);
    return items.length > 0 ? items : nilList();
  }),
  sortAlpha: fn('any', (value) => {
    if (!Array.isArray(value)) return stringList([stringify(value)]);
    spend(value.length * 4);
    // Go sorts a list of strings where it is.
    return value.type === '[]string'
      ? value.sort((a, b) => compareText(stringify(a), stringify(b)))
      : stringList(stringsOf(value).sort());
  }),
};
