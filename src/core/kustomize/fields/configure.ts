import { childOf, keysOf } from '../../base/json.ts';
import { remembered } from '../../base/memo.ts';
import type { SourceFile } from '../../render/tree.ts';
import { checkNesting } from '../build/size.ts';
import { fail } from '../build/fault.ts';
import type { Layer } from '../build/layer.ts';
import { child, descend, fields, listIn, textIn, type Traced } from '../trace/traced.ts';
import { configOf, type FieldConfig, type FieldList, mergeConfigs, NO_FIELDS } from './config.ts';
import { DEFAULT_FIELDS } from './defaults.ts';
import { fieldSpec, gvkIn, readFieldSpec } from './field-spec.ts';

/** Merging compares each field spec with those that are known. */
const STEPS_PER_SPEC = 200;

/** The same for as long as its file is, so that merging it is remembered too. */
const known = new WeakMap<SourceFile, FieldConfig>();

const readConfiguration = (layer: Layer, mention: Traced) =>
  remembered(known, layer.loader.file(mention), () => decodeConfiguration(layer, mention));

function decodeConfiguration(layer: Layer, mention: Traced): FieldConfig {
  const written = layer.load(mention, 'Configuration', { knownFields: true });
  const specsIn = (map: Traced, key: string) => {
    layer.session.spend(listIn(map, key).length * STEPS_PER_SPEC);
    return listIn(map, key).map(readFieldSpec);
  };
  return configOf(
    (list) => specsIn(written, list),
    listIn(written, 'nameReference').map((reference) => ({
      ...gvkIn(reference),
      referrers: specsIn(reference, 'fieldSpecs'),
    })),
  );
}

const MARKERS: Partial<Record<FieldList, string>> = {
  commonAnnotations: 'x-kubernetes-annotation',
  commonLabels: 'x-kubernetes-label-selector',
  namePrefix: 'x-kubernetes-identity',
};

const propertiesOf = (type: Traced) =>
  descend(type, [childOf(type.value, 'schema') ? 'schema' : 'Schema', 'properties']);

function* configsOfType(
  layer: Layer,
  types: Traced,
  kind: string,
  name: string,
  above: string[],
): Generator<FieldConfig> {
  checkNesting(above.length);
  for (const [key, property] of fields(propertiesOf(child(types, name)))) {
    layer.session.spend(1);
    const path = [...above, key];
    const has = (marker = '') => typeof childOf(property.value, marker) === 'string';
    const spec = (...more: string[]) =>
      fieldSpec({ kind }, [...path, ...more].join('/'), false, property.by);
    const [version, referred, nameKey] = ['api-version', 'kind', 'name-key'].map((part) =>
      textIn(property, `x-kubernetes-object-ref-${part}`),
    );
    const references =
      version && referred
        ? [{ group: '', version, kind: referred, referrers: [spec(nameKey || 'name')] }]
        : [];
    if (references.length > 0 || Object.values(MARKERS).some(has)) {
      layer.session.spend(STEPS_PER_SPEC);
      yield configOf((list) => (has(MARKERS[list]) ? [spec()] : []), references);
    }
    if (has('$ref')) yield* configsOfType(layer, types, kind, textIn(property, '$ref'), path);
  }
}

/** Matches `LoadConfigFromCRDs`. The file holds OpenAPI definitions by type name. */
function readDefinitions(layer: Layer, mention: Traced): FieldConfig[] {
  const types = layer.load(mention, '{}any');
  return fields(types).flatMap(([name, type]) => {
    if (typeof type.value !== 'object') {
      const cure = 'A CustomResourceDefinition belongs under resources.';
      fail(mention.by, `crds takes files of OpenAPI definitions, by type name. ${cure}`);
    }
    const keys = keysOf(propertiesOf(type).value);
    if (!['apiVersion', 'kind', 'metadata'].every((key) => keys.includes(key))) return [];
    return [...configsOfType(layer, types, name.slice(name.lastIndexOf('.') + 1), name, [])];
  });
}

/** Adds the fields that kustomize knows, then those of `configurations` and `crds`. */
export function configure(layer: Layer): void {
  const { stock, settings } = layer;
  const merged = (configs: FieldConfig[]) => configs.reduce(mergeConfigs, NO_FIELDS);
  let own = DEFAULT_FIELDS;
  stock.attempt(() => {
    const configs = listIn(settings, 'configurations').map((file) =>
      readConfiguration(layer, file),
    );
    own = mergeConfigs(own, merged(configs));
  });
  stock.config = mergeConfigs(stock.config, own);
  const defined = listIn(settings, 'crds').flatMap((file) => readDefinitions(layer, file));
  stock.config = mergeConfigs(stock.config, merged(defined));
}
