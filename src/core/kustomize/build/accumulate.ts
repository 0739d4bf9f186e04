import { LimitError } from '../../base/limits.ts';
import { isWithin } from '../../render/paths.ts';
import { configure } from '../fields/configure.ts';
import { runGenerators, runGeneratorPlugin } from '../generate/generators.ts';
import { adoptSchema } from '../patch/openapi.ts';
import { inlineYaml, isInline, type YamlText } from '../read/documents.ts';
import { readKustomization } from '../read/kustomization.ts';
import { kustomizationsIn } from '../read/loader.ts';
import { listIn, textIn, type Traced } from '../trace/traced.ts';
import { runTransformerPlugin, runValidator } from '../transform/plugins.ts';
import { runTransformers } from '../transform/transformers.ts';
import { declareVars } from '../transform/vars.ts';
import { fail } from './fault.ts';
import { Layer } from './layer.ts';
import type { Resource } from './resource.ts';
import { Stock } from './stock.ts';

const LOOP = 'KustomizeLoop';
const MOST_LEVELS = 100;
const STEPS_PER_KUSTOMIZATION = 400;

/** Matches `accumulateTarget`: everything but what waits for the end of the whole build. */
export function accumulate(layer: Layer): void {
  const { stock, settings, session } = layer;
  // Advice looks at what else is in the folder.
  layer.loader.tree.list(layer.folder);
  session.spend(STEPS_PER_KUSTOMIZATION);
  stock.kustomizations.add(settings);
  stock.attempt(() => adoptSchema(layer));
  for (const mention of [...listIn(settings, 'resources'), ...listIn(settings, 'bases')])
    stock.gather(() => addResource(layer, mention, 'base'));
  stock.attempt(() => configure(layer));
  runGenerators(layer);
  for (const plugin of pluginsUnder(layer, 'generators')) runGeneratorPlugin(layer, plugin);
  for (const mention of listIn(settings, 'components'))
    layer.doubtAfter(stock.gather(() => addComponent(layer, mention)));
  runTransformers(layer);
  for (const plugin of pluginsUnder(layer, 'transformers')) runTransformerPlugin(layer, plugin);
  for (const plugin of pluginsUnder(layer, 'validators')) runValidator(layer, plugin);
  declareVars(layer);
}

function addObjects(layer: Layer, yaml: YamlText, mention: Traced, role: string): void {
  const manifests = layer.manifests(yaml, role);
  layer.session.spend(manifests.length);
  for (const [index, manifest] of manifests.entries())
    layer.stock.add(layer.resourceOf(manifest, index), mention.by);
}

function addResource(layer: Layer, mention: Traced, role: string): void {
  const folder = layer.loader.folderAt(mention);
  if (folder === undefined) return addObjects(layer, layer.loader.file(mention), mention, role);
  checkDescent(layer, folder, mention);
  const base = buildBase(layer, folder, mention);
  layer.session.spend(base.resources.length + base.inputs.files.size + base.findings.length);
  layer.stock.include(base, mention.by);
}

function checkDescent(layer: Layer, folder: string, mention: Traced): void {
  let levels = 0;
  for (let above: Layer | undefined = layer; above; above = above.above, levels++) {
    if (isWithin(above.folder, folder)) {
      const cure = 'A kustomization cannot include its own folder, or one around it.';
      fail(mention.by, `This leads back to ${above.folder || 'the top folder'}. ${cure}`, {
        reason: LOOP,
      });
    }
  }
  if (levels >= MOST_LEVELS)
    throw new LimitError(`Kustomizations can be nested at most ${MOST_LEVELS} deep.`);
}

const settingsAt = ({ session, loader }: Layer, folder: string, mention: Traced) =>
  readKustomization(session.memory.reader, loader.tree, folder, mention.by);

/** A base does not depend on what includes it, so it is built once for all, and again on a change. */
function buildBase(above: Layer, folder: string, mention: Traced): Stock {
  const { session } = above;
  const { schema, memory } = session;
  const key = `${session.isRestricted} ${session.tracksTransformers} ${folder}`;
  const known = memory.bases.get(key);
  if (known && known.schema === schema && known.stock.holdsIn(session.tree)) {
    session.hasObjects ||= known.stock.resources.length > 0;
    for (const settings of known.stock.kustomizations)
      checkDescent(above, settings.by.owner, mention);
    return known.stock;
  }
  const settings = settingsAt(above, folder, mention);
  if (textIn(settings, 'kind') === 'Component')
    fail(mention.by, 'This is a Component. List it under components, not resources.');
  const stock = new Stock();
  // The base's own inputs include the file that was just read for it.
  kustomizationsIn(stock.inputs.watch(session.tree), folder);
  accumulate(new Layer(session, stock, folder, settings, above));
  if (session.schema === schema && isSelfContained(stock)) memory.bases.set(key, { stock, schema });
  return stock;
}

/** A chart takes its namespace from above, and a fault may be a loop through what is above. */
const isSelfContained = ({ kustomizations, findings }: Stock) =>
  findings.every(({ reason }) => reason !== LOOP) &&
  [...kustomizations].every((settings) => listIn(settings, 'helmCharts').length === 0);

function addComponent(layer: Layer, mention: Traced): void {
  const folder = layer.loader.folderAt(mention);
  if (folder === undefined) {
    layer.loader.file(mention);
    fail(mention.by, 'A component is a folder, and this is a file. Name the folder that holds it.');
  }
  checkDescent(layer, folder, mention);
  const settings = settingsAt(layer, folder, mention);
  if (textIn(settings, 'kind') !== 'Component')
    fail(
      mention.by,
      'This is no Component. List it under resources, or give it "kind: Component".',
    );
  accumulate(new Layer(layer.session, layer.stock, folder, settings, layer));
}

/** The configurations of generators or transformers, each in a file, a folder or the list itself. */
function pluginsUnder(layer: Layer, field: string): readonly Resource[] {
  const mentions = listIn(layer.settings, field);
  if (mentions.length === 0) return [];
  const stock = new Stock();
  const reading = new Layer(layer.session, stock, layer.folder, layer.settings, layer.above);
  for (const mention of mentions.filter(isInline))
    stock.gather(() => addObjects(reading, inlineYaml(mention), mention, field));
  for (const mention of mentions.filter((one) => !isInline(one)))
    layer.doubtAfter(stock.gather(() => addResource(reading, mention, field)));
  layer.stock.heed(stock);
  return stock.resources;
}
