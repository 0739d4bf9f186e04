import { deepEqual } from '../../base/json.ts';
import { fail } from '../build/fault.ts';
import type { Layer } from '../build/layer.ts';
import { NAMESPACE } from '../build/metadata.ts';
import { configuredBy, runPlugin } from '../build/plugins.ts';
import type { Resource } from '../build/resource.ts';
import { readFieldSpec } from '../fields/field-spec.ts';
import { addHashes } from '../generate/hash.ts';
import { applyOldJsonPatch, applyOldMergePatches, applyPatch } from '../patch/patches.ts';
import { child, descend, flagIn, isAbsent, listIn, textIn, type Traced } from '../trace/traced.ts';
import { addAffix } from './affixes.ts';
import { setImage } from './images.ts';
import { addPairs } from './labels.ts';
import { setNamespace } from './namespace.ts';
import { applyReplacements } from './replacements.ts';
import { setReplicas } from './replicas.ts';
import { addValue } from './value-add.ts';

type Transformer = (layer: Layer, settings: Traced) => void;

/** A transformer in a file of its own knows only the fields that it lists. */
const specsOf = (settings: Traced) => listIn(settings, 'fieldSpecs').map(readFieldSpec);

const affixer =
  (...keys: ('prefix' | 'suffix')[]): Transformer =>
  (layer, settings) => {
    if (isAbsent(child(settings, 'fieldSpecs')))
      fail(settings.by, 'This needs fieldSpecs, such as "- path: metadata/name".');
    for (const key of keys) addAffix(layer, `${key}es`, child(settings, key), specsOf(settings));
  };

const moveToNamespace: Transformer = (layer, settings) => {
  const subjects = textIn(settings, 'setRoleBindingSubjects');
  if (!['', 'defaultOnly', 'allServiceAccounts', 'none'].includes(subjects))
    fail(
      child(settings, 'setRoleBindingSubjects').by,
      'Use defaultOnly, allServiceAccounts or none.',
    );
  setNamespace(layer, descend(settings, NAMESPACE), specsOf(settings), {
    subjects,
    unsetOnly: flagIn(settings, 'unsetOnly'),
  });
};

const TRANSFORMERS: Readonly<Record<string, Transformer>> = {
  AnnotationsTransformer: (layer, settings) =>
    addPairs(layer, child(settings, 'annotations'), specsOf(settings)),
  HashTransformer: addHashes,
  ImageTagTransformer: (layer, settings) =>
    setImage(layer, child(settings, 'imageTag'), specsOf(settings)),
  LabelTransformer: (layer, settings) =>
    addPairs(layer, child(settings, 'labels'), specsOf(settings)),
  NamespaceTransformer: moveToNamespace,
  PatchJson6902Transformer: (layer, settings) => applyOldJsonPatch(layer, settings, 'jsonOp'),
  PatchStrategicMergeTransformer: (layer, settings) =>
    applyOldMergePatches(layer, settings, [
      ...listIn(settings, 'paths'),
      ...(textIn(settings, 'patches') ? [child(settings, 'patches')] : []),
    ]),
  PatchTransformer: applyPatch,
  PrefixSuffixTransformer: affixer('prefix', 'suffix'),
  PrefixTransformer: affixer('prefix'),
  SuffixTransformer: affixer('suffix'),
  ReplacementTransformer: (layer, settings) =>
    applyReplacements(layer, listIn(settings, 'replacements')),
  ReplicaCountTransformer: (layer, settings) =>
    setReplicas(layer, child(settings, 'replica'), specsOf(settings)),
  ValueAddTransformer: addValue,
};

export function runTransformerPlugin(layer: Layer, plugin: Resource): void {
  layer.transform(configuredBy(plugin), () =>
    runPlugin(TRANSFORMERS, 'transformer', layer, plugin),
  );
}

/** A validator is a transformer that must change nothing, so one that is not run casts no doubt. */
export function runValidator(layer: Layer, plugin: Resource): void {
  const { stock } = layer;
  const values = () => stock.resources.map(({ body }) => body.value);
  const before = values();
  stock.attempt(() => {
    runPlugin(TRANSFORMERS, 'transformer', layer, plugin);
    if (!deepEqual(values(), before))
      fail(plugin.home, 'A validator may not change any object. List this under transformers.');
  });
}
