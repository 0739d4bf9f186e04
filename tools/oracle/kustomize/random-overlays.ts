import { type Json, type JsonObject, stringAt, stringOf } from '../../../src/core/base/json.ts';
import { Random } from '../fuzz/random.ts';
import { IMAGES, NAMESPACES, RandomObjects, toYaml } from './random-objects.ts';
import { randomFieldPath, randomJsonPatch, randomMergePatch } from './random-patches.ts';

export type Texts = Record<string, string>;

/** The folder to build. */
export const TOP = 'top';

class RandomOverlays {
  readonly texts: Texts = {};
  private readonly random: Random;
  private readonly objects: RandomObjects;
  private readonly known: JsonObject[] = [];
  private readonly generated: string[] = [];
  private folder = '';

  constructor(random: Random) {
    this.random = random;
    this.objects = new RandomObjects(random);
  }

  private file(text: string, extension = 'yaml'): string {
    const name = `f${Object.keys(this.texts).length}.${extension}`;
    this.texts[`${this.folder}/${name}`] = this.random.percent(10)
      ? text.replaceAll('\n', '\r\n')
      : text;
    return name;
  }

  private manifests(most: number): string {
    const idOf = (object: JsonObject) =>
      `${stringOf(object.kind)} ${stringAt(object, ['metadata', 'name'])}`;
    const made = this.objects
      .some(most, () => this.objects.object())
      .filter((object) => {
        const isNew = !this.known.some((other) => idOf(other) === idOf(object));
        return (isNew || this.random.percent(10)) && this.known.push(object);
      });
    return this.file(made.map(toYaml).join('---\n'));
  }

  private selector(object: JsonObject): JsonObject {
    const name = stringAt(object, ['metadata', 'name']);
    const { maybe } = this;
    return {
      kind: object.kind,
      name: maybe(80, () => this.random.pick([name, name, `${name}.*`])),
      namespace: maybe(10, () => this.random.pick(NAMESPACES)),
      labelSelector: maybe(15, () =>
        this.random.pick(['app', '!tier', 'app=a', 'app notin (a, b),tier!=1']),
      ),
    };
  }

  private maybe = <T>(chance: number, make: () => T) => this.objects.maybe(chance, make);
  private list = (chance: number, make: () => Json) =>
    this.maybe(chance, () => this.objects.some(2, make));
  private target = () => this.random.pick(this.known);
  private words = () => this.objects.pairs(() => this.random.pick(['a', 'b', '1', 'true']));

  private patch(isJson = this.random.percent(35)): JsonObject {
    const target = this.target();
    const text = toYaml(
      (isJson ? randomJsonPatch : randomMergePatch)(this.random, this.objects, target),
    );
    return {
      ...(this.random.percent(50) ? { patch: text } : { path: this.file(text) }),
      target: this.maybe(isJson ? 100 : 30, () => this.selector(target)),
      options: this.maybe(10, () => ({ allowNameChange: true })),
    };
  }

  private generator(kind: string): JsonObject {
    const name = this.objects.name();
    const isThere =
      this.generated.includes(kind + name) ||
      this.known.some((one) => one.kind === kind && stringAt(one, ['metadata', 'name']) === name);
    this.generated.push(kind + name);
    return {
      name,
      behavior: isThere ? this.random.pick(['merge', 'merge', 'replace']) : undefined,
      type: this.maybe(kind === 'Secret' ? 30 : 0, () => 'example.com/token'),
      literals: this.maybe(70, () => [
        this.random.pick(['a=1', 'app="<b>"', "b='x y'", 'c=', `d=${'long '.repeat(12)}é`]),
      ]),
      envs: this.maybe(30, () => [this.file('# note\n  E="q"\nF\n\nG=a=b ', 'env')]),
      files: this.maybe(30, () => [this.random.pick(['', 'key=']) + this.file('line\n', 'txt')]),
      options: this.maybe(25, () =>
        this.random.pick([
          { disableNameSuffixHash: true },
          { labels: this.words() },
          { immutable: true },
        ]),
      ),
    };
  }

  private replacement(): JsonObject {
    const [source, target] = [this.target(), this.target()];
    const part = () => ({
      delimiter: this.random.pick([':', '/']),
      index: this.random.pick([0, 0, 1, -1]),
    });
    const fieldPath = this.maybe(60, () => randomFieldPath(this.random, source, false));
    return {
      source: { kind: source.kind, name: stringAt(source, ['metadata', 'name']), fieldPath },
      targets: [
        {
          select: this.selector(target),
          reject: this.maybe(10, () => [{ name: this.objects.name() }]),
          fieldPaths: [
            this.random.percent(20)
              ? 'metadata.labels.copy'
              : randomFieldPath(this.random, target, true),
          ],
          options: { ...this.maybe(20, part), create: this.random.percent(50) },
        },
      ],
    };
  }

  private variable(name: string): JsonObject {
    const source = this.target();
    const { apiVersion, kind } = source;
    const fieldref = this.maybe(50, () => ({
      fieldpath: randomFieldPath(this.random, source, false),
    }));
    return {
      name,
      objref: { apiVersion, kind, name: stringAt(source, ['metadata', 'name']) },
      fieldref,
    };
  }

  private transformer(): string {
    const spec = (path: string) => [
      { path, kind: this.maybe(50, () => this.target().kind), create: this.random.percent(60) },
    ];
    const settings = this.random.pick<JsonObject>([
      {
        kind: 'LabelTransformer',
        labels: this.words(),
        fieldSpecs: spec('spec/template/metadata/labels'),
      },
      {
        kind: 'PrefixSuffixTransformer',
        prefix: 'x-',
        suffix: '-y',
        fieldSpecs: spec('metadata/name'),
      },
      {
        kind: 'NamespaceTransformer',
        unsetOnly: this.random.percent(50),
        setRoleBindingSubjects: 'allServiceAccounts',
      },
      {
        kind: 'ValueAddTransformer',
        targets: [
          { selector: this.selector(this.target()), fieldPath: 'spec/dir', filePathPosition: 1 },
        ],
      },
    ]);
    const text = toYaml({
      apiVersion: 'builtin',
      metadata: { name: 'more', namespace: 'ops' },
      ...settings,
    });
    return this.random.percent(30) ? text : this.file(text);
  }

  private configuration(): string {
    return this.file(
      toYaml(
        this.random.pick<JsonObject>([
          {
            nameReference: [
              { kind: 'ConfigMap', fieldSpecs: [{ kind: 'Widget', path: 'spec/owner' }] },
            ],
          },
          { commonLabels: [{ kind: 'Widget', path: 'spec/selector/matchLabels', create: true }] },
          {
            replicas: [{ kind: 'Widget', path: 'spec/replicas', create: true }],
            varReference: [{ path: 'data' }],
          },
        ]),
      ),
    );
  }

  /** Each kustomization uses a few features, so that most of them build. */
  kustomization(folder: string, head: JsonObject, ownObjects: number): void {
    const { random, maybe, list } = this;
    this.folder = folder;
    const own = ownObjects > 0 ? [this.manifests(ownObjects)] : [];
    const scaled = this.known.filter(({ kind }) => kind === 'Deployment' || kind === 'StatefulSet');
    const settings = {
      ...head,
      resources: [...((head.resources as Json[] | undefined) ?? []), ...own],
      namespace: maybe(25, () => random.pick(NAMESPACES)),
      namePrefix: head.namePrefix ?? maybe(25, () => `${folder}-`),
      nameSuffix: maybe(15, () => '-v2'),
      commonLabels: maybe(15, this.words),
      labels: list(15, () => ({
        pairs: this.words(),
        includeSelectors: random.percent(30),
        includeTemplates: random.percent(50),
      })),
      commonAnnotations: maybe(15, this.words),
      generatorOptions: maybe(10, () => ({
        annotations: this.words(),
        disableNameSuffixHash: random.percent(30),
      })),
      configMapGenerator: list(30, () => this.generator('ConfigMap')),
      secretGenerator: list(15, () => this.generator('Secret')),
      patches: list(50, () => this.patch()),
      patchesStrategicMerge: maybe(10, () => [
        this.file(toYaml(randomMergePatch(random, this.objects, this.target()))),
      ]),
      patchesJson6902: maybe(7, () => [this.patch(true)]),
      images: list(25, () => ({
        name: random.pick([...IMAGES, 'redis', 'example.com:5000/api', 'ng.*']),
        ...random.pick<JsonObject>([
          { newTag: '2' },
          { newName: 'mirror/app' },
          { digest: 'sha256:def' },
          { tagSuffix: '-rc' },
        ]),
      })),
      replicas: maybe(scaled.length > 0 ? 20 : 1, () => [
        {
          name: stringAt(random.pick([...scaled, ...this.known.slice(0, 1)]), ['metadata', 'name']),
          count: 5,
        },
      ]),
      replacements: maybe(20, () => [this.replacement()]),
      vars: maybe(8, () => [this.variable(random.pick(['HOST', 'PORT']))]),
      transformers: maybe(10, () => [this.transformer()]),
      configurations: maybe(10, () => [this.configuration()]),
      sortOptions: maybe(10, () => ({ order: 'fifo' })),
      buildMetadata: maybe(5, () => [
        random.pick(['originAnnotations', 'managedByLabel', 'transformerAnnotations']),
      ]),
    };
    this.texts[`${folder}/kustomization.yaml`] = toYaml(settings);
  }
}

/** A base, at times a component or two layers over it, and an overlay in `TOP`. */
export function randomOverlays(seed: number, index: number): Texts {
  const random = new Random(seed, index);
  const overlays = new RandomOverlays(random);
  overlays.kustomization('base', {}, 7);
  const sides = random.percent(15) ? ['left', 'right'] : [];
  for (const side of sides)
    overlays.kustomization(side, { resources: ['../base'], namePrefix: `${side}-` }, 0);
  const components = random.percent(20) ? ['../part'] : undefined;
  if (components) overlays.kustomization('part', { kind: 'Component' }, 0);
  const resources = (sides.length > 0 ? sides : ['base']).map((folder) => `../${folder}`);
  overlays.kustomization(TOP, { resources, components }, random.below(3));
  return overlays.texts;
}
