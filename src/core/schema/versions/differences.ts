import type { SchemaTable } from '../table.ts';

/** How one version's table differs from its neighbour's, in the same notation. `null` removes. */
export interface Differences {
  kinds: Readonly<Record<string, string | null>>;
  types: Readonly<Record<string, Readonly<Record<string, string | null>>>>;
}

function patched(
  rows: Readonly<Record<string, string>> | undefined,
  changes: Readonly<Record<string, string | null>>,
): Record<string, string> {
  const entries = Object.entries({ ...rows, ...changes });
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => !!entry[1]));
}

export function applyDifferences(table: SchemaTable, { kinds, types }: Differences): SchemaTable {
  const changed = Object.entries(types).map(([name, fields]) => [
    name,
    patched(table.types[name], fields),
  ]);
  return {
    kinds: patched(table.kinds, kinds),
    types: { ...table.types, ...Object.fromEntries(changed) },
  };
}
