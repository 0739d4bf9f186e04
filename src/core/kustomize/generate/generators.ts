import { NOTHING } from '../../base/collections.ts';
import { fail } from '../build/fault.ts';
import type { Layer } from '../build/layer.ts';
import { configuredBy, runPlugin } from '../build/plugins.ts';
import type { Configured, Resource } from '../build/resource.ts';
import { child, listIn, made, textIn, type Traced } from '../trace/traced.ts';
import { absorb } from './absorb.ts';
import { chartsOf, inflateChart } from './charts.ts';
import { generateData } from './data.ts';

function generateAccount(layer: Layer, settings: Traced): Resource[] {
  if (textIn(settings, 'cloud') !== 'gke')
    fail(child(settings, 'cloud').by, 'The only cloud is gke.');
  const [service, account] = [
    child(settings, 'kubernetesService'),
    child(settings, 'serviceAccount'),
  ];
  const address = `${textIn(account, 'name')}@${textIn(account, 'projectId')}.iam.gserviceaccount.com`;
  const metadata = {
    name: textIn(service, 'name'),
    namespace: textIn(service, 'namespace') || undefined,
    annotations: { 'iam.gke.io/gcp-service-account': address },
  };
  const body = made({ apiVersion: 'v1', kind: 'ServiceAccount', metadata }, settings.by);
  return [layer.resourceOf({ body, flaws: NOTHING }, metadata.name)];
}

const GENERATORS: Readonly<Record<string, (layer: Layer, settings: Traced) => Resource[]>> = {
  ConfigMapGenerator: (layer, settings) => [generateData(layer, 'ConfigMap', settings)],
  SecretGenerator: (layer, settings) => [generateData(layer, 'Secret', settings)],
  HelmChartInflationGenerator: (layer, settings) => inflateChart(layer, settings, settings),
  IAMPolicyGenerator: generateAccount,
};

function generate(layer: Layer, origin: Configured, generator: () => Resource[]): void {
  layer.stock.gather(() => {
    for (const resource of generator()) absorb(layer, { ...resource, origin });
  });
}

/** The generators that a kustomization has fields for. */
export function runGenerators(layer: Layer): void {
  const { settings } = layer;
  const options = child(settings, 'generatorOptions');
  for (const [kind, field] of [
    ['ConfigMap', 'configMapGenerator'],
    ['Secret', 'secretGenerator'],
  ] as const) {
    for (const entry of listIn(settings, field))
      generate(layer, layer.configured(`${kind}Generator`), () => [
        generateData(layer, kind, entry, options),
      ]);
  }
  for (const [chart, globals] of chartsOf(settings))
    generate(layer, layer.configured('HelmChartInflationGenerator'), () =>
      inflateChart(layer, chart, globals),
    );
}

export function runGeneratorPlugin(layer: Layer, plugin: Resource): void {
  generate(layer, configuredBy(plugin), () => runPlugin(GENERATORS, 'generator', layer, plugin));
}
