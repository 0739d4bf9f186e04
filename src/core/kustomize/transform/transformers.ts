import { keysOf } from '../../base/json.ts';
import { adviseOnSelectors } from '../advice/selectors.ts';
import type { Layer } from '../build/layer.ts';
import { applyOldJsonPatch, applyOldMergePatches, applyPatch } from '../patch/patches.ts';
import { child, items, listIn, textIn } from '../trace/traced.ts';
import { addAffix } from './affixes.ts';
import { setImage } from './images.ts';
import { addPairs, labelSpecs } from './labels.ts';
import { setNamespace } from './namespace.ts';
import { applyReplacements } from './replacements.ts';
import { setReplicas } from './replicas.ts';

/** The transformers that a kustomization has fields for, in kustomize's order. */
export function runTransformers(layer: Layer): void {
  const { settings } = layer;
  const { config } = layer.stock;
  const field = (key: string) => child(settings, key);
  const list = (key: string) => listIn(settings, key);
  const run = (name: string, transformer: () => void) =>
    layer.transform(layer.configured(`${name}Transformer`), transformer);
  const hasPairs = (key: string) => keysOf(field(key).value).length > 0;

  const oldPatches = field('patchesStrategicMerge');
  if (items(oldPatches).length > 0)
    run('PatchStrategicMerge', () => applyOldMergePatches(layer, oldPatches, items(oldPatches)));
  for (const entry of list('patches')) run('Patch', () => applyPatch(layer, entry));
  if (!layer.above) layer.change((resource) => ({ ...resource, patchable: resource }));
  if (textIn(settings, 'namespace'))
    run('Namespace', () => setNamespace(layer, field('namespace'), config.namespace));
  if (textIn(settings, 'namePrefix'))
    run('Prefix', () => addAffix(layer, 'prefixes', field('namePrefix'), config.namePrefix));
  if (textIn(settings, 'nameSuffix'))
    run('Suffix', () => addAffix(layer, 'suffixes', field('nameSuffix'), config.nameSuffix));
  adviseOnSelectors(layer);
  for (const entry of list('labels'))
    run('Label', () => addPairs(layer, child(entry, 'pairs'), labelSpecs(layer, entry)));
  if (list('labels').length > 0 || hasPairs('commonLabels'))
    run('Label', () => addPairs(layer, field('commonLabels'), config.commonLabels));
  if (hasPairs('commonAnnotations'))
    run('Annotations', () => addPairs(layer, field('commonAnnotations'), config.commonAnnotations));
  for (const entry of list('patchesJson6902'))
    run('PatchJson6902', () => applyOldJsonPatch(layer, entry, 'patch'));
  for (const entry of list('replicas'))
    run('ReplicaCount', () => setReplicas(layer, entry, config.replicas));
  for (const entry of [...list('images'), ...list('imageTags')])
    run('ImageTag', () => setImage(layer, entry, config.images));
  if (list('replacements').length > 0)
    run('Replacement', () => applyReplacements(layer, list('replacements')));
}
