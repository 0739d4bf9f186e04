import { spend, STEPS_PER_MAP } from '../go/budget.ts';
import { fail } from '../go/failure.ts';
import { stringify } from '../go/format.ts';
import {
  ANY_MAP,
  describe,
  Dict,
  dictOf,
  isTrue,
  stringList,
  type Value,
  VALUES_MAP,
} from '../go/value.ts';
import { writeYaml } from '../go/yaml.ts';
import { fn, type Functions } from '../template/signature.ts';

function dict(...items: Value[]): Dict {
  const entries = new Map<string, Value>();
  for (let index = 0; index < items.length; index += 2) {
    entries.set(stringify(items[index]), index + 1 < items.length ? items[index + 1] : '');
  }
  return new Dict(entries);
}

/** Matches mergo: it changes `target`, and shares what it takes from `source`. */
function mergeInto(target: Dict, source: Dict, overwrites: boolean): void {
  for (const [key, value] of source.pairs()) {
    const old = target.entries.get(key);
    if (old instanceof Dict && value instanceof Dict && !old.isNil) {
      mergeInto(old, value, overwrites);
      if (isTrue(old)) continue;
    }
    if (overwrites || (value !== null && !isTrue(old))) target.entries.set(key, value);
  }
}

const merge = (overwrites: boolean) =>
  fn('map ...map', (given, ...sources) => {
    const target = given.isNil && sources.some(({ isNil }) => !isNil) ? new Dict() : given;
    for (const source of sources) mergeInto(target, source, overwrites);
    return target;
  });

function deepCopy(value: Value): Value {
  spend(Array.isArray(value) ? 4 : 1);
  if (Array.isArray(value)) {
    const { type, isNil } = value;
    return type || isNil
      ? Object.assign(value.map(deepCopy), { type, isNil })
      : value.map(deepCopy);
  }
  if (!(value instanceof Dict) || value.isNil) return value;
  spend(STEPS_PER_MAP);
  return dictOf(
    value.pairs().map(([key, item]) => [key, deepCopy(item)]),
    value.type,
  );
}

function dig(...parts: Value[]): Value {
  const keys = parts.slice(0, -2);
  if (!keys.every((key) => typeof key === 'string')) fail('The keys of dig must be text.');
  let value = parts.at(-1);
  for (const key of keys) {
    if (!(value instanceof Dict))
      fail(`dig needs a map to find ${key} in, and this is ${describe(value)}.`);
    if (value.type !== ANY_MAP) fail('dig needs a plain map. For .Values, write .Values.AsMap.');
    if (!value.entries.has(key)) return parts.at(-2);
    value = value.entries.get(key);
  }
  return value;
}

/** Each has a `must` twin. */
export const FAILING_DICTS: Functions = {
  merge: merge(false),
  mergeOverwrite: merge(true),
  deepCopy: fn('any', (value) =>
    deepCopy(value ?? fail('deepCopy needs a value, and this is not set.')),
  ),
};

export const DICTS: Functions = {
  dict: fn('...any', dict),
  get: fn('map string', ({ entries }, key) => (entries.has(key) ? entries.get(key) : '')),
  hasKey: fn('map string', ({ entries }, key) => entries.has(key)),
  set: fn('map string any', (map, key, value) => {
    if (map.isNil) fail('set needs a map, and this is not set.');
    map.entries.set(key, value);
    return map;
  }),
  unset: fn('map string', (map, key) => {
    map.entries.delete(key);
    return map;
  }),
  // Go gives these two in an order that differs from run to run.
  keys: fn('...map', (...maps) =>
    stringList(maps.flatMap((map) => map.pairs().map(([key]) => key))),
  ),
  values: fn('map', (map) => map.pairs().map(([, value]) => value)),
  pluck: fn('string ...map', (key, ...maps) =>
    maps.filter(({ entries }) => entries.has(key)).map(({ entries }) => entries.get(key)),
  ),
  pick: fn('map ...string', ({ entries }, ...keys) =>
    dictOf(keys.filter((key) => entries.has(key)).map((key) => [key, entries.get(key)])),
  ),
  omit: fn('map ...string', (map, ...keys) =>
    dictOf(map.pairs().filter(([key]) => !keys.includes(key))),
  ),
  dig: fn('any any any ...any', dig),
};

function valueAtPath(map: Dict, path: string): Value {
  const step = (value: Value, key: string) =>
    value instanceof Dict ? value.entries.get(key) : undefined;
  return path.split('.').reduce(step, map);
}

/** Of `.Values` and `.`. */
export const VALUES_METHODS: Functions = {
  AsMap: fn('map', (map) => map),
  YAML: fn('map', (map) => `${writeYaml(map)}\n`),
  Table: fn('map string', (map, path) => {
    const table = valueAtPath(map, path);
    return table instanceof Dict
      ? new Dict(table.entries, VALUES_MAP)
      : fail(`${path} is not a map.`);
  }),
  PathValue: fn('map string', (map, path) => {
    const value = valueAtPath(map, path);
    return value === undefined || value instanceof Dict ? fail(`${path} is not a value.`) : value;
  }),
};
