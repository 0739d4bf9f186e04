import { remembered } from '../base/memo.ts';
import { ownValuesFile } from '../render/own-values.ts';
import type { RenderContext, Renderer, Target } from '../render/renderer.ts';
import type { FileTree } from '../render/tree.ts';
import { ChartFault, START } from './chart/chart-file.ts';
import {
  type HelmOptions,
  type HelmRendering,
  ReleaseRenderer,
  unrendered,
} from './release/release-renderer.ts';
import type { ReleaseSpec } from './release/release.ts';
import { reachOf } from './trace/reach.ts';
import { layersOf, type ValuesLayer } from './values/layer.ts';

export interface HelmRenderer extends Renderer {
  render(target: Target, tree: FileTree, context: RenderContext): HelmRendering;
}

/** Throws a `ChartFault` if the file is missing or cannot be read. */
export function readValuesFile(name: string, tree: FileTree, reads: Set<string>): ValuesLayer[] {
  reads.add(name);
  const file = tree.read(name);
  if (!file)
    throw new ChartFault(
      { file: name, range: START },
      `The values file ${name} is missing.`,
      'MissingValues',
    );
  return layersOf(file);
}

function specOf(target: Target, tree: FileTree, reads: Set<string>, isLive: boolean): ReleaseSpec {
  const { folder, release = 'release-name', namespace = 'default' } = target;
  const own = isLive ? [] : [ownValuesFile(folder)];
  // Our own file is there only while it holds something.
  const values = (target.values?.length ? target.values : own).flatMap((name) => {
    reads.add(name);
    return own.includes(name) && !tree.read(name)
      ? layersOf({ name, text: '' })
      : readValuesFile(name, tree, reads);
  });
  return { chart: folder, name: release, namespace, values };
}

/** Renders charts as `helm template` does. */
export function createHelmRenderer(options: HelmOptions = {}): HelmRenderer {
  const renderers = new Map<string, ReleaseRenderer>();
  const isLive = options.chance !== undefined;
  return {
    render(target, tree, context) {
      const renderer = remembered(renderers, target.id, () => new ReleaseRenderer(options));
      const reads = new Set<string>();
      try {
        const spec = specOf(target, tree, reads, isLive);
        const rendering = renderer.render(
          { ...spec, definitions: isLive ? 'none' : 'packed' },
          tree,
          context,
          reads,
        );
        const { release } = rendering;
        return release
          ? { ...rendering, reachOf: (...key) => reachOf(release, ...key) }
          : rendering;
      } catch (error) {
        if (error instanceof ChartFault) return unrendered([error.finding], reads);
        throw error;
      }
    },
  };
}
