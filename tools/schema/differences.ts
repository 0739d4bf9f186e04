import type { Differences } from '../../src/core/schema/versions/differences.ts';
import type { Tables } from './tables.ts';

function changedRows(from: Record<string, string> = {}, to: Record<string, string>) {
  const keys = Object.keys({ ...from, ...to }).filter((key) => from[key] !== to[key]);
  return Object.fromEntries(keys.map((key) => [key, to[key] ?? null]));
}

/** Types that only `from` has are left alone, as nothing refers to them any longer. */
export function differencesBetween(from: Tables, to: Tables): Differences {
  const types = Object.entries(to.types)
    .map(([name, fields]) => [name, changedRows(from.types[name], fields)] as const)
    .filter(([name, rows]) => Object.keys(rows).length > 0 || !from.types[name]);
  return { kinds: changedRows(from.kinds, to.kinds), types: Object.fromEntries(types) };
}
