import { describe, expect, test } from 'vitest';
import { withEdits } from '../render/memory-tree.ts';
import { buildAll } from '../targets/build-all.ts';
import { Project } from '../targets/project.ts';
import { routeEdit } from '../targets/route.ts';
import { diffIntents } from '../yaml/edit.ts';
import { createAnalyzer } from '../index.ts';
import { CONTEXT, filesOf, SHOP, targetOf } from './fixtures/shop.ts';

const POD = ['spec', 'template', 'spec'];
const WEB = [...POD, 'containers', 0];
const IMAGE = [...WEB, 'image'];
const REPLICAS = ['spec', 'replicas'];
const set = (path, value) => ({ op: 'set', path, value });
const insert = (path, value) => ({ op: 'insert', path, value });

/** Edits an object as the page does, with the promises checked. */
async function open(more, kind = 'Deployment') {
  const texts = { ...SHOP, ...more };
  const project = new Project();
  let files = filesOf(texts);
  const look = async () => {
    const targets = await buildAll(project, files, {
      targets: 'mine.yaml' in texts ? [targetOf(texts)] : [],
    });
    const object = targets
      .findLast(({ target }) => target.renderer === 'helm')
      .objects.find(({ value }) => value.kind === kind);
    return { targets, object };
  };
  const first = (await look()).object;
  async function edit(...intents) {
    const { targets, object } = await look();
    const routed = routeEdit({ project, files, context: CONTEXT, targets }, object, intents);
    if (routed.edits) files = withEdits(files, routed.edits);
    return routed;
  }
  return {
    first,
    edit,
    takeBack: async () => edit(...diffIntents((await look()).object.value, first.value)),
    text: (name) => files.find((file) => file.name === name)?.text,
  };
}

describe('an edit goes to the last values file, and taking it back leaves no trace', () => {
  test.each([
    ['a plain key', '', set(REPLICAS, 3), 'replicaCount: 3\n'],
    ['after comments', '# mine', set(REPLICAS, 3), '# mine\nreplicaCount: 3\n'],
    [
      'a key that is there',
      'replicaCount: 2 # two\r\n',
      set(REPLICAS, 1),
      'replicaCount: 1 # two\r\n',
    ],
    [
      'a key that repeats its default',
      'replicaCount: 1\npassword: a\n',
      set(REPLICAS, 2),
      'replicaCount: 2\npassword: a\n',
    ],
    [
      'a tag that is empty by default',
      '',
      set(IMAGE, 'example.com/shop/web:1.10'),
      'image:\n  tag: "1.10"\n',
    ],
    ['a repository', '', set(IMAGE, 'example.com/a/b/c:2.0'), 'image:\n  repository: a/b/c\n'],
    [
      'all parts of an image',
      '',
      set(IMAGE, 'h:5000/a/b:v3'),
      'image:\n  registry: h:5000\n  repository: a/b\n  tag: v3\n',
    ],
    [
      'a map over its defaults',
      '',
      set([...WEB, 'resources', 'limits', 'cpu'], '1'),
      'resources:\n  limits:\n    cpu: "1"\n',
    ],
    [
      'a default, removed',
      '',
      { op: 'remove', path: [...WEB, 'resources', 'requests'] },
      'resources:\n  requests: null\n',
    ],
    [
      'a merged map',
      'podAnnotations: {}\n',
      set(['spec', 'template', 'metadata', 'annotations', 'a'], 'b'),
      'podAnnotations:\n  a: b\n',
    ],
    [
      'a list that the template omits',
      '',
      insert([...POD, 'tolerations', 0], { key: 'gpu' }),
      'tolerations:\n- key: gpu\n',
    ],
    [
      'the own list rather than the global',
      'global:\n  tolerations: [{key: a}]\n',
      insert([...POD, 'tolerations', 1], { key: 'b' }),
      'global:\n  tolerations: [{key: a}]\ntolerations:\n- key: a\n- key: b\n',
    ],
    [
      'a list after a fixed item',
      '',
      insert([...WEB, 'env', 1], { name: 'A' }),
      'extraEnv:\n- name: A\n',
    ],
    [
      'beside a template in a value',
      'extraEnv:\n  - {name: A, value: "{{ .Release.Name }}"}\n',
      set([...WEB, 'env', 1, 'name'], 'B'),
      'extraEnv:\n  - {name: B, value: "{{ .Release.Name }}"}\n',
    ],
    [
      'a map that replaces a preset',
      '',
      set([...POD, 'affinity', 'nodeAffinity'], { a: 1 }),
      'affinity:\n  podAntiAffinity:\n    requiredDuringSchedulingIgnoredDuringExecution:\n    - topologyKey: zone\n      labelSelector: {}\n  nodeAffinity:\n    a: 1\n',
    ],
  ])('%s', async (_name, before, intent, after) => {
    const shop = await open({ 'mine.yaml': before });
    expect(shop.first.fixedAt(intent.path)).toBeUndefined();
    expect((await shop.edit(intent)).refused).toBeUndefined();
    expect(shop.text('mine.yaml')).toBe(after);
    await shop.takeBack();
    expect(shop.text('mine.yaml')).toBe(before);
  });

  test('also where the key shows in two places', async () => {
    const text = SHOP['shop/templates/deployment.yaml'].replaceAll(
      /8080|web$/gm,
      'a{{ .Values.port | default 80 }}',
    );
    const shop = await open({ 'shop/templates/deployment.yaml': text, 'mine.yaml': '' });
    await shop.edit(set([...WEB, 'name'], 'a81'));
    await shop.edit(set([...WEB, 'name'], 'a80'));
    expect(shop.text('mine.yaml')).toBe('');
  });

  test('in a later sitting too', async () => {
    const shop = await open({ 'mine.yaml': 'password: a\nreplicaCount: 3\nimage:\n  tag: v3\n' });
    await shop.edit(set(REPLICAS, 1), set(IMAGE, 'example.com/shop/web:2.0'));
    expect(shop.text('mine.yaml')).toBe('password: a\n');
  });

  test('the value of a Secret is decoded', async () => {
    const shop = await open({ 'mine.yaml': 'password: a\n' }, 'Secret');
    await shop.edit(set(['data', 'password'], btoa('other')));
    expect(shop.text('mine.yaml')).toBe('password: other\n');
  });

  test('with no values file, one is made beside the chart', async () => {
    const shop = await open({});
    await shop.edit(set(REPLICAS, 3));
    expect(shop.text('shop.designer-values.yaml')).toBe('replicaCount: 3\n');
    await shop.takeBack();
    expect(shop.text('shop.designer-values.yaml')).toBeUndefined();
  });
});

describe('an edit is refused', () => {
  const marked = ({ file, range }) => SHOP[file].slice(range.start, range.end);

  test.each([
    [[...WEB, 'ports', 0, 'containerPort'], '8080'],
    [[...WEB, 'env', 0, 'value'], 'web'],
    [[...POD, 'hostname'], 'spec'],
  ])('where the template fixes %j, and leads to its line', async (path, text) => {
    const shop = await open({});
    expect(marked(shop.first.fixedAt(path).at)).toBe(text);
    expect(marked((await shop.edit(set(path, 'x'))).at)).toBe(text);
  });

  test('where only renaming the object would do it', async () => {
    const text = SHOP['shop/templates/deployment.yaml'].replace(
      '      containers:',
      '      subdomain: web{{ .Values.suffix }}\n$&',
    );
    const shop = await open({ 'shop/templates/deployment.yaml': text });
    expect((await shop.edit(set([...POD, 'subdomain'], 'web-a'))).refused).toBeDefined();
  });

  test('where another template would then fail', async () => {
    const shop = await open({
      'shop/templates/NOTES.txt':
        '{{ if gt .Values.replicaCount 1.0 }}{{ fail "Only one" }}{{ end }}',
    });
    expect((await shop.edit(set(REPLICAS, 2))).refused.message).toBe(
      'Helm would then fail. Only one.',
    );
  });
});

describe('Flux and Argo CD', () => {
  const RELEASE = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web, namespace: apps}
spec:
  interval: 10m
  targetNamespace: prod
  chart:
    spec: {chart: ./shop, sourceRef: {kind: GitRepository, name: git}}
`;
  const APPLICATION = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web}
spec:
  project: default
  destination: {name: in-cluster}
  source:
    repoURL: https://example.com/git
    path: shop
`;
  const PARAMETER =
    '    helm:\n      parameters:\n        - {name: replicaCount, value: "COUNT"}\n';
  const KUSTOMIZED = { 'apps/kustomization.yaml': 'resources: [web.yaml]\n' };
  const WRITTEN = [
    ['values', `${RELEASE}  values:\n    replicaCount: COUNT\n`, {}],
    ['values, in a kustomization', `${RELEASE}  values:\n    replicaCount: COUNT\n`, KUSTOMIZED],
    ['valuesObject', `${APPLICATION}    helm:\n      valuesObject: {replicaCount: COUNT}\n`, {}],
    [
      'values as text',
      `${APPLICATION}    helm:\n      values: |\n        # mine\n        replicaCount: COUNT\n`,
      {},
    ],
    ['a parameter', APPLICATION + PARAMETER, {}],
  ];

  test.each(WRITTEN)('%s: traced, and edited in place', async (_name, text, more) => {
    const wrong = text.replace('COUNT', '-1');
    const { diagnostics } = await createAnalyzer().analyze(
      filesOf({ ...SHOP, ...more, 'apps/web.yaml': wrong }),
    );
    const errors = diagnostics.filter(({ source }) => source === 'error');
    expect(
      errors.map(({ range }) => wrong.slice(range.start, range.end).replaceAll('"', '')),
    ).toEqual(['-1']);

    const shop = await open({ ...more, 'apps/web.yaml': wrong });
    expect((await shop.edit(set(REPLICAS, 4))).refused).toBeUndefined();
    expect(shop.text('apps/web.yaml')).toBe(text.replace('COUNT', '4'));
  });

  test.each([
    [RELEASE, 'prod-web', '  values:\n    replicaCount: 4\n'],
    [APPLICATION, 'web', '    helm:\n      valuesObject:\n        replicaCount: 4\n'],
  ])('inline values are made, and go again', async (text, name, added) => {
    const shop = await open({ 'apps/web.yaml': text });
    expect(shop.first.value.metadata.name).toBe(name);
    await shop.edit(set(REPLICAS, 4));
    expect(shop.text('apps/web.yaml')).toBe(text + added);
    await shop.takeBack();
    expect(shop.text('apps/web.yaml')).toBe(text);
  });

  test('valuesFrom is read, and without its object the release is unchecked', async () => {
    const release = {
      ...SHOP,
      'web.yaml': `${RELEASE}  valuesFrom: [{kind: ConfigMap, name: given}]\n`,
    };
    const given =
      'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: given}\ndata:\n  values.yaml: |\n    replicaCount: -1\n';
    const verdictWith = async (texts) =>
      (await createAnalyzer().analyze(filesOf(texts))).documents.find(
        ({ kind }) => kind === 'Deployment',
      ).verdict;
    expect(await verdictWith(release)).toBe('unchecked');
    expect(await verdictWith({ ...release, 'given.yaml': given })).toBe('rejected');
  });
});
