import { remembered } from '../base/memo.ts';
import { DEFAULT_NAMESPACE, DEFAULT_RELEASE } from '../base/well-known.ts';
import { ownValuesFile } from '../render/own-values.ts';
import { joinPath } from '../render/paths.ts';
import type { Renderer, Target } from '../render/renderer.ts';
import { startOf } from '../render/source-findings.ts';
import type { FileTree } from '../render/tree.ts';
import { ChartFault } from './chart/chart-file.ts';
import { deliveredValues, type Delivery } from './gitops/delivery.ts';
import { holderFinder } from './gitops/holder.ts';
import {
  type HelmOptions,
  type HelmRendering,
  orUnrendered,
  ReleaseRenderer,
} from './release/release-renderer.ts';
import type { ReleaseSpec } from './release/release.ts';
import { reachOf } from './trace/reach.ts';
import { layersOf, type ValuesLayer } from './values/layer.ts';

export interface HelmRenderer extends Renderer {
  render(...given: Parameters<Renderer['render']>): HelmRendering;
}

/** Throws a `ChartFault` if the file is missing or cannot be read. */
export function readValuesFile(name: string, tree: FileTree, reads: Set<string>): ValuesLayer[] {
  reads.add(name);
  const file = tree.read(name);
  if (!file)
    throw new ChartFault(startOf(name), `The values file ${name} is missing.`, 'MissingValues');
  return layersOf(file);
}

function layersIn(
  target: Target,
  tree: FileTree,
  reads: Set<string>,
  isLive: boolean,
): ValuesLayer[] {
  if (target.values?.length)
    return target.values.flatMap((name) => readValuesFile(name, tree, reads));
  if (isLive || target.definedBy) return [];
  // Our own file is there only while it holds something.
  const name = ownValuesFile(target.folder);
  reads.add(name);
  return layersOf(tree.read(name) ?? { name, text: '' });
}

function specOf(
  target: Target,
  files: ValuesLayer[],
  tree: FileTree,
  find: Delivery['find'],
): ReleaseSpec {
  const { folder, definedBy, release = DEFAULT_RELEASE, namespace = DEFAULT_NAMESPACE } = target;
  const definer = definedBy && find(definedBy);
  const given = definer
    ? deliveredValues({ definer, definedBy, files, tree, find })
    : { values: files };
  return { chart: folder, name: release, namespace, ...given };
}

/** Renders charts as `helm template` does. */
export function createHelmRenderer(options: HelmOptions = {}): HelmRenderer {
  const renderers = new Map<string, { main: string; renderer: ReleaseRenderer }>();
  const isLive = options.chance !== undefined;

  function rendererFor({ id, folder }: Target, tree: FileTree): ReleaseRenderer {
    return remembered(renderers, id, () => {
      // A new target may be that of a new workspace.
      for (const [other, { main }] of renderers) if (!tree.read(main)) renderers.delete(other);
      const main = folder.endsWith('.tgz') ? folder : joinPath(folder, 'Chart.yaml');
      return { main, renderer: new ReleaseRenderer(options) };
    }).renderer;
  }

  return {
    render(target, tree, context, buildOuter) {
      const [reads, watches] = [new Set<string>(), new Set<string>()];
      const rendering = orUnrendered(reads, () => {
        const files = layersIn(target, tree, reads, isLive);
        const spec = specOf(target, files, tree, holderFinder(tree, watches, buildOuter));
        const request = { ...spec, definitions: isLive ? 'none' : 'packed' } as const;
        return rendererFor(target, tree).render(request, tree, context, reads);
      });
      const { release } = rendering;
      return {
        ...rendering,
        watches: [...watches],
        reachOf: release && ((...key) => reachOf(release, ...key)),
      };
    },
  };
}
