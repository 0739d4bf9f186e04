import { own } from '../base/json.ts';
import { kustomizeSchema } from '../kustomize/read/shapes.ts';
import type { Field, Shape, StructShape } from '../schema/shape.ts';

type Descriptions = Readonly<Record<string, string>>;

const GENERATOR: Descriptions = {
  name: 'What other objects call it. A hash of its content is added, and their references follow.',
  namespace: 'The namespace of the generated object.',
  behavior: 'To change one that a base generates, merge these keys into it or replace it.',
  literals: 'Keys with their values, each as KEY=value.',
  files: 'Files that each become a key. It is the file’s name, unless written as KEY=path.',
  envs: 'Files with one KEY=value on each line.',
  env: 'The old spelling of envs, for one file.',
  options: 'As generatorOptions, for this object alone.',
  type: 'The type of the Secret. Unset, it is Opaque.',
};

const IDENTITY: Descriptions = {
  group: 'The API group, such as apps.',
  version: 'The API version, without its group.',
  kind: 'The kind of object.',
  name: 'The name, as the base has it or as it is by now.',
  namespace: 'The namespace, as the base has it or as it is by now.',
};

const REPLACEMENT: Descriptions = {
  path: 'A file that holds replacements.',
  source: 'The one object, and its field, to copy from.',
  sourceValue: 'A fixed value, in place of a source.',
  targets: 'The objects, and their fields, to copy to.',
};

const BY_TYPE: Readonly<Record<string, Descriptions>> = {
  Kustomization: {
    apiVersion: 'kustomize.config.k8s.io/v1beta1, or v1alpha1 for a Component.',
    kind: 'Kustomization, or Component for a part that overlays opt in to.',
    metadata: 'About this file. It reaches no object.',
    namespace: 'Puts every namespaced object in this namespace.',
    namePrefix: 'Goes before every name. References to those names follow.',
    nameSuffix: 'Goes after every name. References to those names follow.',
    resources: 'The manifests within this folder, and the folders of bases, that it is made from.',
    bases: 'Deprecated. List bases under resources.',
    components: 'Folders of Components, which add to the resources and change them, in order.',
    labels: 'Labels for every object. They reach pods and selectors only where that is asked for.',
    commonLabels:
      'Deprecated. These labels also reach selectors, which a running workload cannot change.',
    commonAnnotations: 'Annotations for every object and pod template.',
    helmGlobals: 'Where charts and Helm’s configuration are kept.',
    helmCharts: 'Charts to render as resources. kustomize needs --enable-helm for them.',
    helmChartInflationGenerator: 'Deprecated. Use helmCharts.',
    generatorOptions: 'Settings for every ConfigMap and Secret generated here.',
    configMapGenerator: 'ConfigMaps made from values and files. Pods restart when one changes.',
    secretGenerator: 'Secrets made from values and files. Pods restart when one changes.',
    images: 'Changes the name, tag or digest of an image, in every container that has it.',
    imageTags: 'Deprecated. Use images.',
    replicas: 'Sets the number of replicas of a workload.',
    patches: 'Changes to objects, applied in order. Each is a strategic merge or a JSON patch.',
    patchesStrategicMerge: 'Deprecated. Use patches.',
    patchesJson6902: 'Deprecated. Use patches, with a target.',
    replacements: 'Copies a field of one object into others, after all other changes.',
    vars: 'Deprecated. Use replacements.',
    generators: 'Files that configure plugins which make objects.',
    transformers: 'Files that configure plugins which change objects.',
    validators: 'Files that configure plugins which only check objects.',
    configurations:
      'Files that name more fields for prefixes, labels, images and references to reach.',
    crds: 'Files with OpenAPI definitions that say which fields of custom resources are references.',
    openapi: 'The schema that says how lists are merged: a path, or a Kubernetes version.',
    sortOptions: 'The order in which objects are printed.',
    buildMetadata: 'Labels and annotations that say how each object was made.',
  },
  Labels: {
    pairs: 'The labels.',
    includeSelectors:
      'Also adds them to selectors and pods. A running workload cannot change its selector.',
    includeTemplates: 'Also adds them to pods, but not to selectors.',
    fields: 'More places to add them to.',
  },
  FieldSpec: {
    ...IDENTITY,
    path: 'The keys that lead to the field, with / between them.',
    create: 'Makes the field where it is missing.',
  },
  Selector: {
    ...IDENTITY,
    name: 'A pattern for the whole name, as the base has it or as it is by now.',
    labelSelector: 'Labels that the object must have, as in app=web,tier!=db.',
    annotationSelector: 'Annotations that it must have, written as a label selector is.',
  },
  Patch: {
    path: 'The file that holds the patch.',
    patch: 'The patch itself, in place of a path.',
    target: 'The objects to change. Unset, the patch names one by its own kind and name.',
    options: 'What else the patch may change.',
  },
  PatchOptions: {
    allowNameChange: 'The patch’s name becomes the object’s.',
    allowKindChange: 'The patch’s kind becomes the object’s.',
  },
  Image: {
    name: 'The image as containers have it, without its tag.',
    newName: 'Replaces its registry and name.',
    newTag: 'Replaces its tag.',
    digest: 'Pins it to a digest, such as sha256:….',
    tagSuffix: 'Goes after its tag.',
  },
  Replica: { name: 'The name of the workload.', count: 'How many pods it runs.' },
  ReplacementField: REPLACEMENT,
  ReplacementSource: {
    ...IDENTITY,
    fieldPath: 'The keys that lead to the value, with dots between them. Unset, metadata.name.',
    options: 'Takes only a part of the value.',
  },
  ReplacementTarget: {
    select: 'The objects to copy to.',
    reject: 'Those of them to leave out.',
    fieldPaths: 'The fields to write, as in spec.containers.[name=web].image.',
    options: 'Writes only a part of the value, or makes the field.',
  },
  FieldOptions: {
    delimiter: 'Splits the value into parts.',
    index: 'Which part, counting from 0.',
    create: 'Makes the field where it is missing.',
  },
  SortOptions: {
    order: 'By kind (legacy), or as listed (fifo).',
    legacySortOptions: 'The kinds that go first and last.',
  },
  ConfigMapArgs: GENERATOR,
  SecretArgs: GENERATOR,
  GeneratorOptions: {
    labels: 'Labels for the generated object.',
    annotations: 'Annotations for the generated object.',
    disableNameSuffixHash:
      'Leaves the hash off the name, so pods do not restart when the content changes.',
    immutable: 'The cluster then refuses any change to its content.',
  },
  HelmChart: {
    name: 'The chart, which is looked for under charts/ first.',
    repo: 'Where kustomize fetches the chart from.',
    version: 'The version of the chart.',
    releaseName: 'The name of the release.',
    namespace: 'The namespace of the release.',
    valuesFile: 'Values in place of the chart’s own file.',
    additionalValuesFiles: 'More values files, the weakest first.',
    valuesInline: 'Values written here.',
    valuesMerge: 'How valuesInline is combined with the values file.',
    includeCRDs: 'Also takes the definitions in the chart’s crds folder.',
  },
};

function describedStruct({ name, fields }: StructShape): StructShape {
  const entries = Array.from(fields, ([key, field]): [string, Field] => {
    const description = own(own(BY_TYPE, name), key);
    // With an owner, Kubernetes' type of the same name would describe it.
    return [key, { ...field, owner: undefined, description, shape: described(field.shape) }];
  });
  return { type: 'struct', name, fields: new Map(entries), alwaysPresent: [] };
}

function described(shape: Shape): Shape {
  if (shape.type === 'list') return { ...shape, item: described(shape.item) };
  return shape.type === 'struct' ? describedStruct(shape) : shape;
}

const plain = kustomizeSchema.kind('kustomize.config.k8s.io/v1beta1', 'Kustomization');

/** A kustomization's fields, each with what it does. */
export const KUSTOMIZATION_SHAPE = plain && describedStruct(plain.shape);
