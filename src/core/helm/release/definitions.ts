import { NOTHING } from '../../base/collections.ts';
import { memoByObject } from '../../base/memo.ts';
import { shift } from '../../base/text.ts';
import { documentsOf } from '../../render/documents.ts';
import type { RenderedObject } from '../../render/renderer.ts';
import { refuse } from '../../render/routing.ts';
import { locate } from '../../yaml/locate.ts';
import { readDocument } from '../../yaml/read.ts';
import { type ChartFile, rangeIn } from '../chart/chart-file.ts';
import { chartsIn, type UsedChart } from '../chart/dependencies.ts';

const IN_CRDS = /^crds\/.*\.(?:ya?ml|json)$/i;

const objectsOf = memoByObject((file: ChartFile) =>
  documentsOf(file).flatMap(({ start, end }) =>
    readDocument(file.text.slice(start, end)).objects.map(({ value, node }): RenderedObject => {
      const home = rangeIn(file, { start, end });
      const message = 'Helm installs crds/ as it stands, whatever the values are.';
      return {
        value,
        home,
        findings: NOTHING,
        locate: (path, onKey) => [
          { ...rangeIn(file, shift(locate(node, path, onKey), start)), role: 'crds' },
        ],
        route: () => refuse(message, [], home),
      };
    }),
  ),
);

/** What is in `crds/`, which Helm installs first and does not print. */
export function definitionsOf(root: UsedChart, which: 'all' | 'packed' | 'none'): RenderedObject[] {
  if (which === 'none') return [];
  return chartsIn(root).flatMap(({ chart: { files } }) =>
    files.names.flatMap((name) => {
      const file = IN_CRDS.test(name) ? files.read(name) : undefined;
      return file && (which === 'all' || file.archive) ? objectsOf(file) : [];
    }),
  );
}
