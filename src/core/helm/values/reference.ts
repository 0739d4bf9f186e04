// What an editor can say about the keys of a chart's values. Nothing here renders.
import { unlessThrown } from '../../base/errors.ts';
import { itemsOf, type Json, keysOf, stringOf, valueAt } from '../../base/json.ts';
import { type Path, startsWith } from '../../base/path.ts';
import type { FileRange, FileTree } from '../../render/tree.ts';
import { mentionsInFile, namesAfter } from '../advice/mentions.ts';
import { ChartFault } from '../chart/chart-file.ts';
import {
  allDefaults,
  chartsIn,
  type UsedChart,
  withAllDependencies,
} from '../chart/dependencies.ts';
import { loadChart } from '../chart/load.ts';
import { placesOf } from './origins.ts';
import { schemaAt } from './schema-keys.ts';

export interface KeyReference {
  default: Json | undefined;
  /** Where the default is written. */
  at: FileRange | undefined;
  /** The comment at the default, or else the schema's description. */
  description: string;
  /** From the schema. */
  types: string[];
  choices: Json[];
}

export interface ValuesReference {
  /** The keys under a path that the defaults, the schemas or the templates know. */
  keysAt(path: Path): string[];
  describe(path: Path): KeyReference | undefined;
}

function referenceTo(root: UsedChart): ValuesReference {
  const defaults = allDefaults(root);
  const ownersOf = (path: Path) =>
    chartsIn(root).flatMap((used) =>
      startsWith(path, used.path) ? { chart: used.chart, inner: path.slice(used.path.length) } : [],
    );
  const schemasAt = (path: Path) =>
    ownersOf(path).flatMap(({ chart, inner }) => schemaAt(chart.schema, inner));
  const mentionedAt = (path: Path) =>
    ownersOf(path).flatMap(({ chart: { templates }, inner }) => {
      const files = templates.names.flatMap((name) => templates.read(name) ?? []);
      return namesAfter(files.map(mentionsInFile), inner.join('.'));
    });
  return {
    keysAt: (path) => [
      ...new Set([
        ...keysOf(valueAt(defaults, path)),
        ...schemasAt(path).flatMap(({ properties }) => keysOf(properties)),
        ...mentionedAt(path),
      ]),
    ],
    describe(path) {
      const [places, schemas] = [placesOf(root, [], path), schemasAt(path)];
      const [place] = places;
      if (path.length === 0 || (!place && schemas.length === 0)) return undefined;
      const texts = [
        ...places.map(({ layer, path: inner }) => layer.commentAt?.(inner)),
        ...schemas.map(({ description }) => stringOf(description)),
      ];
      return {
        default: place && valueAt(place.layer.value, place.path),
        at: place?.layer.locate(place.path, 'key'),
        description: texts.find(Boolean) ?? '',
        types: [
          ...new Set(schemas.flatMap(({ type }) => [type].flat().map(stringOf).filter(Boolean))),
        ],
        choices: schemas.flatMap((schema) => itemsOf(schema.enum)),
      };
    },
  };
}

/** For a chart's folder or archive, with its subcharts. Unset while the chart cannot be read. */
export function valuesReference(chart: string, tree: FileTree): ValuesReference | undefined {
  const loaded = unlessThrown(ChartFault, () => loadChart(chart, tree, new Set()));
  return loaded && referenceTo(withAllDependencies(loaded));
}
