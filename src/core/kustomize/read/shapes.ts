import { type Json, valueAt } from '../../base/json.ts';
import { shapeAt } from '../../schema/shape.ts';
import { createSchema } from '../../schema/table.ts';
import type { KeyOrder } from '../../yaml/edit.ts';

const GVK = { group: 'string', version: 'string', kind: 'string' };
const ID = { ...GVK, name: 'string', namespace: 'string' };
const PLUGIN = { metadata: 'Metadata', fieldSpecs: '[]FieldSpec' };
const PATCH = { path: 'string', patch: 'string', target: 'Selector', options: 'PatchOptions' };
const REPLACEMENT = {
  source: 'ReplacementSource',
  sourceValue: 'string',
  targets: '[]ReplacementTarget',
};
const GENERATOR = {
  name: 'string',
  namespace: 'string',
  behavior: 'string(create|merge|replace)',
  literals: '[]string',
  files: '[]string',
  envs: '[]string',
  env: 'string',
  options: 'GeneratorOptions',
};
const HELM_GLOBALS = { chartHome: 'string', configHome: 'string' };
const HELM_CHART = {
  name: 'string',
  repo: 'string',
  version: 'string',
  releaseName: 'string',
  namespace: 'string',
  valuesFile: 'string',
  additionalValuesFiles: '[]string',
  valuesInline: '{}any',
  valuesMerge: 'string(override|merge|replace)',
  includeCRDs: 'boolean',
  skipHooks: 'boolean',
  skipTests: 'boolean',
  apiVersions: '[]string',
  kubeVersion: 'string',
  nameTemplate: 'string',
  debug: 'boolean',
  devel: 'boolean',
};

/** In the order that people write them. */
const KUSTOMIZATION = {
  apiVersion: 'string',
  kind: 'string',
  metadata: 'Metadata',
  namespace: 'string',
  namePrefix: 'string',
  nameSuffix: 'string',
  bases: '[]string',
  resources: '[]string',
  components: '[]string',
  labels: '[]Labels',
  commonLabels: '{}string',
  commonAnnotations: '{}string',
  helmGlobals: 'HelmGlobals',
  helmCharts: '[]HelmChart',
  helmChartInflationGenerator: '[]OldHelmChart',
  generatorOptions: 'GeneratorOptions',
  configMapGenerator: '[]ConfigMapArgs',
  secretGenerator: '[]SecretArgs',
  images: '[]Image',
  imageTags: '[]Image',
  replicas: '[]Replica',
  patchesStrategicMerge: '[]string',
  patchesJson6902: '[]Patch',
  patches: '[]Patch',
  replacements: '[]ReplacementField',
  vars: '[]Var',
  generators: '[]string',
  transformers: '[]string',
  validators: '[]string',
  configurations: '[]string',
  crds: '[]string',
  openapi: '{}string',
  sortOptions: 'SortOptions',
  buildMetadata: '[]string(managedByLabel|originAnnotations|transformerAnnotations)',
};

/** The lists of field specs in a `configurations` file, apart from `nameReference`. */
export const FIELD_LISTS = [
  'namePrefix',
  'nameSuffix',
  'namespace',
  'commonLabels',
  'labels',
  'templateLabels',
  'commonAnnotations',
  'varReference',
  'images',
  'replicas',
] as const;

const AFFIXES = { ...PLUGIN, prefix: 'string', suffix: 'string' };

/** A kustomization, the files that it names, and the built-in generators and transformers. */
export const kustomizeSchema = /* @__PURE__ */ createSchema({
  kinds: {
    'kustomize.config.k8s.io/v1beta1 Kustomization': 'Kustomization cluster',
    'kustomize.config.k8s.io/v1alpha1 Component': 'Kustomization cluster',
  },
  types: {
    Kustomization: KUSTOMIZATION,
    Metadata: { name: 'string', namespace: 'string', labels: '{}string', annotations: '{}string' },
    Labels: {
      pairs: '{}string',
      includeSelectors: 'boolean',
      includeTemplates: 'boolean',
      fields: '[]FieldSpec',
    },
    FieldSpec: { ...GVK, path: 'string', create: 'boolean' },
    Selector: { ...ID, labelSelector: 'string', annotationSelector: 'string' },
    Patch: PATCH,
    PatchOptions: { allowNameChange: 'boolean', allowKindChange: 'boolean' },
    Image: {
      name: 'string',
      newName: 'string',
      newTag: 'string',
      digest: 'string',
      tagSuffix: 'string',
    },
    Replica: { name: 'string', count: 'int64' },
    Replacement: REPLACEMENT,
    ReplacementField: { path: 'string', ...REPLACEMENT },
    ReplacementSource: { ...ID, fieldPath: 'string', options: 'FieldOptions' },
    ReplacementTarget: {
      select: 'Selector',
      reject: '[]Selector',
      fieldPaths: '[]string',
      options: 'FieldOptions',
    },
    FieldOptions: { delimiter: 'string', index: 'int64', encoding: 'string', create: 'boolean' },
    Var: { name: 'string', objref: 'VarObject', fieldref: 'VarField' },
    VarObject: { apiVersion: 'string', ...ID },
    VarField: { fieldPath: 'string' },
    SortOptions: { order: 'string(legacy|fifo)', legacySortOptions: 'LegacySortOptions' },
    LegacySortOptions: { orderFirst: '[]string', orderLast: '[]string' },
    ConfigMapArgs: GENERATOR,
    SecretArgs: { ...GENERATOR, type: 'string' },
    GeneratorOptions: {
      labels: '{}string',
      annotations: '{}string',
      disableNameSuffixHash: 'boolean',
      immutable: 'boolean',
    },
    HelmGlobals: HELM_GLOBALS,
    HelmChart: HELM_CHART,
    OldHelmChart: {
      chartName: 'string',
      chartVersion: 'string',
      chartRepoUrl: 'string',
      chartHome: 'string',
      chartRepoName: 'string',
      helmBin: 'string',
      helmHome: 'string',
      values: 'string',
      valuesLocal: '{}any',
      valuesMerge: 'string',
      releaseName: 'string',
      releaseNamespace: 'string',
      extraArgs: '[]string',
    },
    Configuration: {
      ...Object.fromEntries(FIELD_LISTS.map((list) => [list, '[]FieldSpec'])),
      nameReference: '[]NameReference',
    },
    NameReference: { ...GVK, fieldSpecs: '[]FieldSpec' },

    ConfigMapGenerator: { metadata: 'Metadata', ...GENERATOR },
    SecretGenerator: { metadata: 'Metadata', ...GENERATOR, type: 'string' },
    HelmChartInflationGenerator: { ...HELM_GLOBALS, ...HELM_CHART },
    IAMPolicyGenerator: {
      cloud: 'string',
      kubernetesService: 'Metadata',
      serviceAccount: 'CloudAccount',
    },
    CloudAccount: { name: 'string', projectId: 'string' },
    AnnotationsTransformer: { ...PLUGIN, annotations: '{}string' },
    HashTransformer: {},
    ImageTagTransformer: { ...PLUGIN, imageTag: 'Image' },
    LabelTransformer: { ...PLUGIN, labels: '{}string' },
    NamespaceTransformer: { ...PLUGIN, unsetOnly: 'boolean', setRoleBindingSubjects: 'string' },
    PatchJson6902Transformer: { target: 'Selector', path: 'string', jsonOp: 'string' },
    PatchStrategicMergeTransformer: { paths: '[]string', patches: 'string' },
    PatchTransformer: PATCH,
    PrefixSuffixTransformer: AFFIXES,
    PrefixTransformer: AFFIXES,
    SuffixTransformer: AFFIXES,
    ReplacementTransformer: { replacements: '[]ReplacementField' },
    ReplicaCountTransformer: { ...PLUGIN, replica: 'Replica' },
    ValueAddTransformer: { value: 'string', targets: '[]ValueTarget', targetFilePath: 'string' },
    ValueTarget: { selector: 'Selector', fieldPath: 'string', filePathPosition: 'int64' },
  },
});

/** Where new keys go in a kustomization. */
export const settingsOrder =
  (settings: Json | undefined): KeyOrder =>
  (path) => {
    const shape = shapeAt(kustomizeSchema.shape('Kustomization'), path);
    if (shape?.type !== 'struct') return undefined;
    // Under a key with no value are mostly items in comments, which a new key must not cut off.
    return [...shape.fields.keys()].filter((key) => valueAt(settings, [...path, key]) !== null);
  };
