import { remembered } from '../../base/memo.ts';
import { shift } from '../../base/text.ts';
import { orUnrendered, ReleaseRenderer } from '../../helm/release/release-renderer.ts';
import { readValuesFile } from '../../helm/renderer.ts';
import { layerAt } from '../../helm/values/layer.ts';
import type { Spot } from '../trace/spot.ts';
import type { ChartRenderer } from './charts.ts';

// The only part of the renderer that needs Helm, and so loaded by itself.

function inlineLayer({ node, document: { file, start, text } }: Spot) {
  return node ? [layerAt(node, text, (range) => ({ file, range: shift(range, start) }))] : [];
}

export function createChartRenderer(): ChartRenderer {
  const renderers = new Map<string, ReleaseRenderer>();
  return ({ key, values, includesDefinitions, ...release }, tree, context) => {
    const reads = new Set<string>();
    return orUnrendered(reads, () => {
      const layers = values.flatMap((one) =>
        typeof one === 'string' ? readValuesFile(one, tree, reads) : inlineLayer(one),
      );
      const request = {
        ...release,
        values: layers,
        definitions: includesDefinitions ? 'all' : 'none',
      } as const;
      const renderer = remembered(renderers, key, () => new ReleaseRenderer());
      return renderer.render(request, tree, context, reads);
    });
  };
}
