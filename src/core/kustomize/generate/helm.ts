import { remembered } from '../../base/memo.ts';
import { shift } from '../../base/text.ts';
import { ChartFault } from '../../helm/chart/chart-file.ts';
import { ReleaseRenderer, unrendered } from '../../helm/release/release-renderer.ts';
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
    try {
      const layers = values.flatMap((one) =>
        typeof one === 'string' ? readValuesFile(one, tree, reads) : inlineLayer(one),
      );
      const request = {
        ...release,
        values: layers,
        definitions: includesDefinitions ? 'all' : 'none',
      } as const;
      return remembered(renderers, key, () => new ReleaseRenderer()).render(
        request,
        tree,
        context,
        reads,
      );
    } catch (error) {
      if (error instanceof ChartFault) return unrendered([error.finding], reads);
      throw error;
    }
  };
}
