import { expect, test } from 'vitest';
import { Project } from '../../targets/project.ts';
import { diffIntents } from '../../yaml/edit.ts';
import { edit, OVERLAY, PATCH_HEAD, SHOP, WEB } from '../fixtures/shop.ts';

const PROD = 'prod/kustomization.yaml';
const PATCH = 'prod/deployment-web-patch.yaml';
const JSON_PATCH = 'prod/deployment-web-json-patch.yaml';
const CONTAINER = ['spec', 'template', 'spec', 'containers', 0];
const set = (path, value) => ({ op: 'set', path, value });
const withProd = (more, files = {}) => ({ ...SHOP, [PROD]: OVERLAY + more, ...files });
const listed = `${OVERLAY}patches:\n  - path: deployment-web-patch.yaml\n`;
const inContainer = (lines) => ({
  [PROD]: listed,
  [PATCH]: `${PATCH_HEAD}spec:\n  template:\n    spec:\n      containers:\n        - name: web\n${lines.replace(/^/gm, ' '.repeat(10))}\n`,
});
const asJson = (text) => ({
  [PROD]: `${OVERLAY}patches:\n  - path: deployment-web-json-patch.yaml\n    target:\n      kind: Deployment\n      name: web\n`,
  [JSON_PATCH]: text,
});

test.each([
  [
    'an image',
    set([...CONTAINER, 'image'], 'mirror/nginx:1.30'),
    {
      [PROD]: `${OVERLAY}images:\n  - name: nginx\n    newName: mirror/nginx\n    newTag: "1.30"\n`,
    },
  ],
  ['an image with no tag', set([...CONTAINER, 'image'], 'nginx'), inContainer('image: nginx')],
  [
    'replicas',
    set(['spec', 'replicas'], 3),
    { [PROD]: `${OVERLAY}replicas:\n  - name: web\n    count: 3\n` },
  ],
  [
    'the namespace',
    set(['metadata', 'namespace'], 'shop'),
    { [PROD]: `namespace: shop\n${OVERLAY}` },
  ],
  [
    'a new field',
    set([...CONTAINER, 'resources', 'limits', 'cpu'], 1),
    inContainer('resources:\n  limits:\n    cpu: 1'),
  ],
  [
    'a later item, in its place',
    set([...CONTAINER, 'env', 1, 'value'], 'c'),
    inContainer('env:\n  - name: A\n  - name: B\n    value: c'),
  ],
  [
    'a removed field',
    { op: 'remove', path: [...CONTAINER, 'envFrom'] },
    inContainer('envFrom: null'),
  ],
  [
    'a removed item',
    { op: 'remove', path: [...CONTAINER, 'env', 0] },
    inContainer('env:\n  - name: A\n    $patch: delete'),
  ],
  [
    'a new item',
    { op: 'insert', path: [...CONTAINER, 'env', 0], value: { name: 'C' } },
    inContainer('env:\n  - name: C'),
  ],
  [
    'a moved item',
    { op: 'move', path: [...CONTAINER, 'env', 1], to: [...CONTAINER, 'env', 0] },
    inContainer('env:\n  - name: B'),
  ],
  [
    'a renamed key',
    { op: 'rename', path: ['spec', 'template', 'metadata', 'labels', 'app'], key: 'tier' },
    {
      [PROD]: listed,
      [PATCH]: `${PATCH_HEAD}spec:\n  template:\n    metadata:\n      labels:\n        tier: web\n        app: null\n`,
    },
  ],
  [
    'the name',
    set(['metadata', 'name'], 'shop'),
    asJson('- op: replace\n  path: /metadata/name\n  value: shop\n'),
  ],
  // A merge would keep the base's quotes.
  [
    'a number for a quoted text',
    set([...CONTAINER, 'env', 0, 'value'], 2),
    asJson('- op: replace\n  path: /spec/template/spec/containers/0/env/0/value\n  value: 2\n'),
  ],
])('%s goes to the overlay, and back without a trace', async (_name, intent, changed) => {
  const done = await edit(SHOP, 'prod', 'Deployment', [intent]);
  expect(done.changed).toEqual(changed);
  const { before: now } = await edit(done.after, 'prod', 'Deployment', []);
  expect(
    (await edit(done.after, 'prod', 'Deployment', diffIntents(now, done.before))).after,
  ).toEqual(SHOP);
});

test.each([
  ['env', 2, { name: '' }, 'name', 'C', 'env:\n  - name: A\n  - name: B\n  - name: C'],
  ['ports', 0, {}, 'containerPort', 80, 'ports:\n  - containerPort: 80'],
  [
    'volumeMounts',
    0,
    { name: 'a', mountPath: '' },
    'mountPath',
    '/a',
    'volumeMounts:\n  - name: a\n    mountPath: /a',
  ],
])('a blank item of %s is merged once it is named', async (list, at, blank, key, name, lines) => {
  const path = [...CONTAINER, list, at];
  const added = await edit(SHOP, 'prod', 'Deployment', [{ op: 'insert', path, value: blank }]);
  const named = await edit(added.after, 'prod', 'Deployment', [set([...path, key], name)]);
  expect(named.after).toEqual({ ...SHOP, ...inContainer(lines) });
});

test('an item far down a list is found by its name, not its index', async () => {
  const names = 'B C D E F G H I J K'.split(' ').map((name) => `- name: ${name}`);
  const texts = {
    ...SHOP,
    'base/web.yaml': WEB.replace('- name: B', names.join(`\n${' '.repeat(12)}`)),
  };
  const done = await edit(texts, 'prod', 'Deployment', [
    set([...CONTAINER, 'env', 10, 'value'], 'c'),
  ]);
  expect(done.changed).toEqual(
    inContainer(['env:', '- name: A', ...names, '  value: c'].join('\n  ')),
  );
});

test('a new field goes to the patch that is closest to it', async () => {
  const texts = {
    ...SHOP,
    ...inContainer('tty: true'),
    [PROD]: `${listed}  - path: replicas.yaml\n`,
    'prod/replicas.yaml': `${PATCH_HEAD}spec:\n  replicas: 2\n`,
  };
  const done = await edit(texts, 'prod', 'Deployment', [set([...CONTAINER, 'stdin'], true)]);
  expect(done.changed).toEqual({ [PATCH]: inContainer('tty: true\nstdin: true')[PATCH] });
});

test('a generated value is merged over the base, and back', async () => {
  const done = await edit(SHOP, 'prod', 'ConfigMap', [set(['data', 'LEVEL'], 'warn')]);
  expect(done.changed).toEqual({
    [PROD]: `${OVERLAY}configMapGenerator:\n  - name: settings\n    behavior: merge\n    literals:\n      - LEVEL=warn\n`,
  });
  expect(done.alongWith.map(({ identity }) => identity.kind)).toEqual(['Deployment']);
  expect(
    (await edit(done.after, 'prod', 'ConfigMap', [set(['data', 'LEVEL'], 'info')])).after,
  ).toEqual(SHOP);
});

test.each([
  [set(['data', 'A'], btoa('new')), { 'prod/a.env': '# Keys\r\nA=new\r\nB=2\r\n' }],
  [set(['data', 'C'], btoa('3')), { 'prod/a.env': '# Keys\r\nA=1\r\nB=2\r\nC=3\r\n' }],
  [{ op: 'remove', path: ['data', 'A'] }, { 'prod/a.env': '# Keys\r\nB=2\r\n' }],
  [{ op: 'rename', path: ['data', 'A'], key: 'C' }, { 'prod/a.env': '# Keys\r\nB=2\r\nC=1\r\n' }],
  [set(['data', 'cert'], btoa('two\nlines')), { 'prod/cert': 'two\nlines' }],
])('a Secret is edited in the files that it is made from: %j', async (intent, changed) => {
  const texts = withProd('secretGenerator: [{name: keys, envs: [a.env], files: [cert]}]', {
    'prod/a.env': '# Keys\r\nA=1\r\nB=2\r\n',
    'prod/cert': 'old',
  });
  expect((await edit(texts, 'prod', 'Secret', [intent])).changed).toEqual(changed);
});

test('an encrypted source is left alone', async () => {
  const texts = withProd('secretGenerator: [{name: keys, envs: [a.env]}]', {
    'prod/a.env': 'A=ENC[AES256_GCM,data:c2FtcGxl]\n',
  });
  expect(
    (await edit(texts, 'prod', 'Secret', [set(['data', 'A'], btoa('new'))])).refused.message,
  ).toMatch(/SOPS/);
});

test('names are written as the base has them, without prefix or hash', async () => {
  const texts = withProd('namePrefix: prod-\n');
  const { name } = (await edit(texts, 'prod', 'ConfigMap', [])).before.metadata;
  const volume = await edit(texts, 'prod', 'Deployment', [
    set(['spec', 'template', 'spec', 'volumes'], [{ name: 'a', configMap: { name } }]),
  ]);
  expect(volume.changed[PATCH]).toContain('configMap:\n            name: settings\n');
  const rename = (to) => edit(texts, 'prod', 'Deployment', [set(['metadata', 'name'], to)]);
  expect((await rename('prod-shop')).changed[JSON_PATCH]).toContain('value: shop\n');
  expect((await rename('shop')).refused.message).toBe(
    'In this target the name starts with “prod-”. Change only the rest.',
  );
});

test('a patch that is there is revised, inline too, and keeps its comments', async () => {
  const inline = (count) =>
    `patches:\n  - patch: |-\n${`${PATCH_HEAD}spec:\n  replicas: ${count} # Enough`.replace(/^/gm, '      ')}\n`;
  expect(
    (await edit(withProd(inline(2)), 'prod', 'Deployment', [set(['spec', 'replicas'], 4)])).changed,
  ).toEqual({ [PROD]: OVERLAY + inline(4) });
  expect(
    (await edit(withProd(inline(2)), 'prod', 'Deployment', [set(['spec', 'replicas'], 1)])).after,
  ).toEqual(SHOP);
});

test('clearing what a JSON patch replaces turns that into a removal', async () => {
  const texts = { ...SHOP, ...asJson('- op: replace\n  path: /spec/replicas\n  value: 2\n') };
  const done = await edit(texts, 'prod', 'Deployment', [
    { op: 'remove', path: ['spec', 'replicas'], keep: 0 },
  ]);
  expect(done.changed).toEqual({ [JSON_PATCH]: '- op: remove\n  path: /spec/replicas\n' });
});

test('a label beside those of the kustomization leaves no empty map behind', async () => {
  const [texts, path] = [
    withProd('labels: [{pairs: {team: a}}]\n'),
    ['metadata', 'labels', 'tier'],
  ];
  const done = await edit(texts, 'prod', 'Deployment', [set(path, 'web')]);
  expect(
    (await edit(done.after, 'prod', 'Deployment', [{ op: 'remove', path, keep: 0 }])).after,
  ).toEqual(texts);
});

test('taking one label off a generated object leaves those that were added after it', async () => {
  const project = new Project();
  const label = (key) => ['metadata', 'labels', key];
  let texts = SHOP;
  for (const intent of [
    set(label('a'), 'x'),
    set(label('b'), 'y'),
    { op: 'remove', path: label('a') },
  ])
    texts = (await edit(texts, 'prod', 'ConfigMap', [intent], {}, project)).after;
  expect((await edit(texts, 'prod', 'ConfigMap', [])).before.metadata.labels).toEqual({ b: 'y' });
});

test('going to the base value and back restores even a comment', async () => {
  const texts = withProd('patches: [{path: p.yaml}]\n', {
    'prod/p.yaml': `# Busy\n${PATCH_HEAD}spec: {replicas: 2}\n`,
  });
  const project = new Project();
  const done = await edit(texts, 'prod', 'Deployment', [set(['spec', 'replicas'], 1)], {}, project);
  expect(done.after).toEqual(SHOP);
  expect(
    (await edit(done.after, 'prod', 'Deployment', [set(['spec', 'replicas'], 2)], {}, project))
      .after,
  ).toEqual(texts);
});

test('an object of the overlay itself is edited in its file', async () => {
  const service =
    'apiVersion: v1\nkind: Service\nmetadata:\n  name: web\nspec:\n  ports:\n    - port: 80 # HTTP\n';
  const texts = withProd('  - service.yaml\n', { 'prod/service.yaml': service });
  expect(
    (await edit(texts, 'prod', 'Service', [set(['spec', 'ports', 0, 'port'], 81)])).changed,
  ).toEqual({ 'prod/service.yaml': service.replace('80', '81') });
});

test.each([
  [
    'Deployment',
    set([...CONTAINER, 'env', 0, 'value'], 'c'),
    { 'base/web.yaml': WEB.replace('value: b', 'value: c') },
  ],
  [
    'Deployment',
    set([...CONTAINER, 'image'], 'nginx:2'),
    { 'base/web.yaml': WEB.replace('1.27', '2') },
  ],
  [
    'Deployment',
    set([...CONTAINER, 'tty'], true),
    { 'base/web.yaml': `${WEB}          tty: true\n` },
  ],
  [
    'ConfigMap',
    set(['data', 'LEVEL'], 'warn'),
    { 'base/kustomization.yaml': SHOP['base/kustomization.yaml'].replace('info', 'warn') },
  ],
])(
  'toBase finds the place of a %s, though a patch has moved it: %j',
  async (kind, intent, changed) => {
    const texts = { ...SHOP, ...inContainer('env:\n  - name: B') };
    expect((await edit(texts, 'prod', kind, [intent], { toBase: true })).changed).toEqual(changed);
  },
);

test('what a replacement writes is refused, and leads to it', async () => {
  const more =
    'replacements:\n  - source: {kind: Deployment}\n    targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.1.value]}]\n';
  const { refused, at } = await edit(withProd(more), 'prod', 'Deployment', [
    set([...CONTAINER, 'env', 1, 'value'], 'c'),
  ]);
  expect(refused.message).toContain(`is set by replacements in ${PROD}`);
  expect((OVERLAY + more).slice(at.range.start, at.range.end)).toBe(
    'spec.template.spec.containers.0.env.1.value',
  );
});
