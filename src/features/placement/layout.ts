import { groupBy } from '../../core/base/collections.ts';
import { own } from '../../core/base/json.ts';
import type { Tile } from './view.ts';

export interface Group {
  /** Absent for the nodes that lack the label. */
  value: string | undefined;
  tiles: Tile[];
}

/** One line of the picture: for each group side by side, its heading or some of its nodes. */
export interface Row {
  cells: { group: Group; tiles: Tile[] }[];
  isHeading: boolean;
}

/** The nodes of a cluster share their domain, so it tells nothing. */
export const withoutDomain = (name: string) => name.replace(/\.[a-z].*/, '');

const byValue = new Intl.Collator('en', { numeric: true }).compare;

export function groupsOf(tiles: readonly Tile[], key: string): Group[] {
  const byLabel = groupBy(tiles, ({ labels }) => own(labels, key));
  const groups = [...byLabel].map(([value, alike]): Group => ({ value, tiles: alike }));
  const isLast = ({ value }: Group) => Number(value === undefined);
  return groups.sort((a, b) => isLast(a) - isLast(b) || byValue(a.value ?? '', b.value ?? ''));
}

/** Sets groups side by side as far as `columns` tiles fit across, and wraps the rest. */
export function arrange(groups: readonly Group[], columns: number) {
  const across = Math.max(Math.min(groups.length, columns), 1);
  const largest = groups.reduce((most, { tiles }) => Math.max(most, tiles.length), 1);
  const width = Math.floor(columns / across);
  const rows: Row[] = [];
  for (let first = 0; first < groups.length; first += across) {
    const band = groups.slice(first, first + across);
    rows.push({ isHeading: true, cells: band.map((group) => ({ group, tiles: [] })) });
    for (let from = 0; band.some(({ tiles }) => from < tiles.length); from += width) {
      const cells = band.map((group) => ({ group, tiles: group.tiles.slice(from, from + width) }));
      rows.push({ isHeading: false, cells });
    }
  }
  return { rows, across, width: Math.min(width, Math.max(largest, 2)) };
}

export const namesIn = (row: Row | undefined) =>
  row?.cells.flatMap(({ tiles }) => tiles.map(({ name }) => name)) ?? [];

/** The node that a key leads to from `name`. */
export function neighbour(rows: readonly Row[], name: string, key: string): string | undefined {
  const lines = rows.filter(({ isHeading }) => !isHeading).map(namesIn);
  const line = lines.findIndex((names) => names.includes(name));
  const column = lines[line]?.indexOf(name) ?? 0;
  const within = (target: string[] | undefined) => target?.[Math.min(column, target.length - 1)];
  const all = lines.flat();
  const targets: Record<string, string | undefined> = {
    ArrowLeft: all[all.indexOf(name) - 1],
    ArrowRight: all[all.indexOf(name) + 1],
    ArrowUp: within(lines[line - 1]),
    ArrowDown: within(lines[line + 1]),
    Home: all[0],
    End: all.at(-1),
  };
  return own(targets, key);
}
