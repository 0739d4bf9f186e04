import { NOTHING } from '../../base/collections.ts';
import { stringOf } from '../../base/json.ts';
import { DEFAULT_NAMESPACE, DEFAULT_RELEASE } from '../../base/well-known.ts';
import { joinPath } from '../../render/paths.ts';
import type { RenderContext, RenderedObject, Rendering } from '../../render/renderer.ts';
import type { FileTree } from '../../render/tree.ts';
import { cannotHave, fail } from '../build/fault.ts';
import type { Layer } from '../build/layer.ts';
import { annotationOf } from '../build/metadata.ts';
import type { Resource } from '../build/resource.ts';
import { type Spot, spotOfText } from '../trace/spot.ts';
import {
  child,
  flagIn,
  isAbsent,
  listIn,
  made,
  mapMadeOf,
  textIn,
  type Traced,
} from '../trace/traced.ts';

export interface ChartRequest {
  /** The same for one entry of one kustomization. */
  key: string;
  chart: string;
  name: string;
  namespace: string;
  /** Files, and the place of `valuesInline`, weakest first. */
  values: (string | Spot)[];
  includesDefinitions: boolean;
}

export type ChartRenderer = (
  request: ChartRequest,
  tree: FileTree,
  context: RenderContext,
) => Rendering;

const OLD_NAMES = {
  name: 'chartName',
  version: 'chartVersion',
  repo: 'chartRepoUrl',
  valuesFile: 'values',
  valuesInline: 'valuesLocal',
  valuesMerge: 'valuesMerge',
  releaseName: 'releaseName',
};

/** Each chart, with the settings that hold its `chartHome`. */
export function chartsOf(settings: Traced): [chart: Traced, globals: Traced][] {
  const globals = child(settings, 'helmGlobals');
  const renamed = (old: Traced) =>
    mapMadeOf(
      old.by,
      Object.entries(OLD_NAMES).map(([name, was]) => [name, child(old, was)] as const),
    );
  return [
    ...listIn(settings, 'helmCharts').map((chart): [Traced, Traced] => [chart, globals]),
    ...listIn(settings, 'helmChartInflationGenerator').map((old): [Traced, Traced] => [
      renamed(old),
      globals.value ? globals : old,
    ]),
  ];
}

function valuesOf({ loader }: Layer, chart: Traced, folder: string): ChartRequest['values'] {
  const merge = textIn(chart, 'valuesMerge') || 'override';
  if (!['override', 'merge', 'replace'].includes(merge))
    fail(child(chart, 'valuesMerge').by, 'valuesMerge must be override, merge or replace.');
  const file = textIn(chart, 'valuesFile')
    ? loader.file(child(chart, 'valuesFile')).name
    : undefined;
  const more = listIn(chart, 'additionalValuesFiles').map((mention) => loader.file(mention).name);
  const inline = child(chart, 'valuesInline');
  if (isAbsent(inline)) return file ? [file, ...more] : more;
  if (merge === 'merge') return [inline.by, file ?? joinPath(folder, 'values.yaml'), ...more];
  return [...(file && merge === 'override' ? [file] : []), inline.by, ...more];
}

function releaseOf(chart: Traced): string {
  const [name, template] = [textIn(chart, 'releaseName'), textIn(chart, 'nameTemplate')];
  const { by } = child(chart, 'nameTemplate');
  if (name && template) fail(by, 'Give a releaseName or a nameTemplate, and not both.');
  if (template.includes('{{'))
    cannotHave(
      by,
      'This name is worked out at each build. To have it checked, give a releaseName.',
    );
  return name || template || DEFAULT_RELEASE;
}

function kubeVersionOf(chart: Traced): string | undefined {
  const version = textIn(chart, 'kubeVersion');
  if (version && !/^v?\d+\.\d/.test(version))
    fail(child(chart, 'kubeVersion').by, 'Use a version such as "1.34.0".');
  return version || undefined;
}

function resourceOf(layer: Layer, object: RenderedObject, tag: string): Resource {
  const { file, range } = object.home;
  const by = spotOfText({ file, text: '', rendered: object }, range, 'template', layer.folder);
  const resource = layer.resourceOf({ body: made(object.value, by), flaws: NOTHING }, tag);
  return { ...resource, fromChart: true, doubts: object.findings };
}

/** Matches `HelmChartInflationGenerator`, for a chart that is already under `chartHome`. */
export function inflateChart(layer: Layer, chart: Traced, globals: Traced): Resource[] {
  const { session, stock, loader } = layer;
  const [name, version, repo] = [
    textIn(chart, 'name'),
    textIn(chart, 'version'),
    textIn(chart, 'repo'),
  ];
  if (!name) fail(chart.by, 'This chart needs a name.');
  const home = joinPath(layer.folder, textIn(globals, 'chartHome') || 'charts');
  const folder = joinPath(home, version && repo ? `${name}-${version}/${name}` : name);
  if (!loader.tree.list(folder)) {
    if (!repo) fail(chart.by, `There is no chart in ${folder}. Put it there, or give its repo.`);
    cannotHave(
      chart.by,
      `This chart is remote, and nothing is fetched. To have it checked, unpack it as ${folder}.`,
    );
  }
  const { renderChart } = session.memory;
  if (!renderChart) cannotHave(chart.by, 'A chart is rendered only with --enable-helm.');
  const key = `${chart.by.document.file} ${chart.by.path.join()}`;
  const request = {
    key,
    chart: folder,
    name: releaseOf(chart),
    namespace: textIn(chart, 'namespace') || layer.namespace || DEFAULT_NAMESPACE,
    values: valuesOf(layer, chart, folder),
    includesDefinitions: flagIn(chart, 'includeCRDs'),
  };
  const apiVersions = [
    ...(session.context.apiVersions ?? []),
    ...listIn(chart, 'apiVersions').map(({ value }) => stringOf(value)),
  ];
  const { objects, findings, reads } = renderChart(request, loader.tree, {
    ...session.context,
    apiVersions,
    kubeVersion: kubeVersionOf(chart),
  });
  // Helm remembers what it has read, and may not have asked the tree again.
  for (const file of reads) loader.tree.read(file);
  stock.findings.push(...findings);
  stock.isPartial ||= findings.some(({ source }) => source === 'error' || source === 'unchecked');
  return objects
    .map((object, index) => resourceOf(layer, object, `${key} ${index}`))
    .filter(({ body }) => {
      const hook = stringOf(annotationOf(body, 'helm.sh/hook'));
      return (
        !(hook && flagIn(chart, 'skipHooks')) &&
        !(/\btest\b/.test(hook) && flagIn(chart, 'skipTests'))
      );
    });
}
