import { cannotHave } from '../build/fault.ts';
import type { Layer } from '../build/layer.ts';
import type { Resource } from '../build/resource.ts';
import { child, listIn, mapMadeOf, type Traced } from '../trace/traced.ts';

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

export function inflateChart(_layer: Layer, chart: Traced, _globals: Traced): Resource[] {
  return cannotHave(
    chart.by,
    'kustomize renders a chart only with --enable-helm, so its objects are left out.',
  );
}
