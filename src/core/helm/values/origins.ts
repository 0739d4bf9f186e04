import { valueAt } from '../../base/json.ts';
import { type Path, startsWith } from '../../base/path.ts';
import { chartsIn, type UsedChart } from '../chart/dependencies.ts';
import type { ValuesLayer } from './layer.ts';

/** Where one layer has a key of the release's values. */
export interface WrittenKey {
  layer: ValuesLayer;
  path: Path;
  /** It is in a chart's `values.yaml`. */
  isDefault: boolean;
}

/** The keys that set this one, the strongest first: a parent's `global`, itself, and what it was imported from. */
export function keysBehind(root: UsedChart, key: Path): Path[] {
  const owners = chartsIn(root).filter(({ path }) => startsWith(key, path));
  const depth = owners.at(-1)?.path.length ?? 0;
  const own =
    key[depth] === 'global' ? owners.map(({ path }) => [...path, ...key.slice(depth)]) : [key];
  const imported = owners.flatMap(({ path, imports }) =>
    imports
      .filter(({ to }) => startsWith(key, [...path, ...to]))
      .map(({ from, to }) => [...path, ...from, ...key.slice(path.length + to.length)]),
  );
  return [...own, ...imported];
}

/** Every place that has a value for a key, the strongest first. */
export function placesOf(root: UsedChart, given: readonly ValuesLayer[], key: Path): WrittenKey[] {
  const charts = chartsIn(root);
  return keysBehind(root, key)
    .flatMap((path) => [
      ...given.toReversed().map((layer) => ({ layer, path, isDefault: false })),
      ...charts
        .filter((used) => startsWith(path, used.path))
        .flatMap((used) =>
          used.chart.defaults
            .toReversed()
            .map((layer) => ({ layer, path: path.slice(used.path.length), isDefault: true })),
        ),
    ])
    .filter(({ layer, path }) => valueAt(layer.value, path) !== undefined);
}
