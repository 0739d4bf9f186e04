import { expect, test } from 'vitest';
import { applySplices } from '../base/text.ts';
import { treeOf } from '../render/memory-tree.ts';
import { filesOf, findingsIn, OVERLAY, PATCH_HEAD, SHOP, WEB } from './fixtures/shop.ts';
import { createKustomizeRenderer } from './renderer.ts';

const PROD = 'prod/kustomization.yaml';
const withProd = (more, files = {}) => ({ ...SHOP, [PROD]: OVERLAY + more, ...files });
const withPatch = (patch) => withProd('patches:\n  - path: p.yaml\n', { 'prod/p.yaml': patch });
const containers = (list) =>
  `${PATCH_HEAD}spec:\n  template:\n    spec:\n      containers: ${list}\n`;
const target = { id: 'prod', renderer: 'kustomize', folder: 'prod' };
const render = (files, renderer = createKustomizeRenderer()) =>
  renderer.render(target, treeOf(files), { version: '1.34' });

test.each([
  ['nothing', SHOP, []],
  ['a patch', withPatch(`${PATCH_HEAD}spec: {replicas: -1}`), ['error prod/p.yaml: -1']],
  ['replicas', withProd('replicas: [{name: web, count: -2}]'), [`error ${PROD}: -2`]],
  [
    'a label',
    withProd('labels: [{pairs: {team: a b}}]'),
    [`error ${PROD}: a b`, `error ${PROD}: a b`],
  ],
  [
    'a literal',
    withProd('configMapGenerator: [{name: more, literals: [a b=c]}]'),
    [`error ${PROD}: a b=c`],
  ],
  [
    'an env file',
    withProd('secretGenerator: [{name: more, envs: [a.env]}]', {
      'prod/a.env': 'A=1\r\n  a b=c\r\n',
    }),
    ['error prod/a.env: a b=c'],
  ],
  [
    'an inline patch, with CRLF',
    withProd(
      'patches:\n  - target: {name: web}\n    patch: |\n      - op: replace\n        path: /spec/replicas\n        value: -3\n'.replaceAll(
        '\n',
        '\r\n',
      ),
    ),
    [`error ${PROD}: -3`],
  ],
  [
    'the base, once',
    {
      ...withPatch(containers('[{name: web, tty: true}]')),
      'base/web.yaml': WEB.replace(/ +image.*\n/, ''),
    },
    ['error base/web.yaml: name: web'],
  ],
  [
    'the patch that removes a field',
    withPatch(containers('[{name: web, image: null}]')),
    ['error prod/p.yaml: null'],
  ],
])('a finding sits on %s', async (_where, texts, marks) => {
  expect((await findingsIn(texts)).marks).toEqual(marks);
});

test('a value lists all who wrote it, the last first', () => {
  const texts = withProd('images: [{name: nginx, newTag: "3"}]\npatches: [{path: p.yaml}]', {
    'prod/p.yaml': containers('[{name: web, image: "nginx:2"}]'),
  });
  const writers = render(filesOf(texts)).objects[1].locate([
    'spec',
    'template',
    'spec',
    'containers',
    0,
    'image',
  ]);
  expect(
    writers.map(({ role, file, range }) => `${role} ${texts[file].slice(range.start, range.end)}`),
  ).toEqual(['images "3"', 'patch "nginx:2"', 'base nginx:1.27']);
});

test.each([
  ['error', 'namePrefx: a-', 'namePrefx', 'namePrefix: a-', true],
  [
    'error',
    'images: [{name: nginx, newTag: 1.20}]',
    '1.20',
    'images: [{name: nginx, newTag: "1.20"}]',
    true,
  ],
  ['error', 'replicas: [{name: wep}]', 'wep', 'replicas: [{name: web}]', false],
  ['error', 'components: [../bass]', '../bass', 'components: [../base]', false],
  [
    'advice',
    'images: [{name: ngnx, newTag: "2"}]',
    'ngnx',
    'images: [{name: nginx, newTag: "2"}]',
    false,
  ],
  [
    'advice',
    'patches: [{target: {name: wep}, patch: "- op: remove"}]',
    'wep',
    `patches: [{target: {name: web}, patch: "- op: remove"}]`,
    false,
  ],
])('%s for %s', async (source, more, marked, fixed, safe) => {
  const { marks, diagnostics } = await findingsIn(withProd(more));
  expect(marks).toEqual([`${source} ${PROD}: ${marked}`]);
  const [fix] = diagnostics[0].fixes;
  expect([applySplices(OVERLAY + more, fix.splices), fix.safe]).toEqual([OVERLAY + fixed, safe]);
});

test.each([
  [
    'a patch for no object',
    withPatch(PATCH_HEAD.replace('web', 'api')),
    ['error prod/p.yaml: api'],
  ],
  [
    'a patch for another version',
    withPatch(PATCH_HEAD.replace('v1', 'v2')),
    ['error prod/p.yaml: apps/v2'],
  ],
  [
    'a half-typed patch',
    withPatch(`${PATCH_HEAD}spec: "`),
    [expect.stringMatching(/^error prod\/p.yaml/)],
  ],
  [
    'a file of another folder',
    withProd('  - ../base/web.yaml'),
    [`error ${PROD}: ../base/web.yaml`],
  ],
  [
    'an object that is there twice',
    withProd('  - web.yaml', { 'prod/web.yaml': WEB }),
    [`error ${PROD}: web.yaml`],
  ],
  [
    'a misspelled container',
    withPatch(containers('[{name: app, tty: true}]')),
    ['advice prod/p.yaml: app', 'error prod/p.yaml: name: app'],
  ],
  ['a sidecar', withPatch(containers('[{name: proxy, image: "envoy:1"}]')), []],
  [
    'an unlisted manifest',
    withProd('', { 'prod/ns.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: {name: a}' }),
    [`advice ${PROD}: resources`],
  ],
  [
    'a version in the selector',
    withProd('commonLabels: {version: v1}'),
    [`advice ${PROD}: version`],
  ],
  ['a version beside it', withProd('labels: [{pairs: {version: v1}, includeTemplates: true}]'), []],
])('%s', async (_name, texts, marks) => {
  expect((await findingsIn(texts)).marks.sort()).toEqual(marks);
});

test.each([
  [
    'a remote base',
    '  - https://example.com/repo//base\npatches: [{patch: "{kind: Job, metadata: {name: remote}}"}]',
    ['accepted', 'accepted'],
  ],
  ['a remote component', 'components: [github.com/example/parts/one]', ['unchecked', 'unchecked']],
  [
    'a plugin',
    'transformers: ["{apiVersion: example.com/v1, kind: Magic, metadata: {name: a}}"]',
    ['unchecked', 'unchecked'],
  ],
  [
    'a remote chart',
    'helmCharts: [{name: db, repo: "https://example.com"}]',
    ['accepted', 'accepted'],
  ],
])('%s is not fetched or run, and the rest is shown', async (_name, more, verdicts) => {
  const { diagnostics, documents, targets } = await findingsIn(withProd(more));
  expect(new Set(diagnostics.map(({ source }) => source))).toEqual(new Set(['unchecked']));
  expect(documents.filter((one) => one.target === 'prod').map(({ verdict }) => verdict)).toEqual(
    verdicts,
  );
  expect(targets.map(({ build }) => build)).toEqual(['whole', 'partial']);
});

test('what is generated from an encrypted file is unchecked', async () => {
  const texts = withProd('secretGenerator: [{name: key, envs: [a.env]}]', {
    'prod/a.env': 'A=ENC[AES256_GCM,data:c2FtcGxl]\n',
  });
  expect((await findingsIn(texts)).documents.find(({ kind }) => kind === 'Secret').verdict).toBe(
    'unchecked',
  );
});

test('a local chart is rendered, patched and traced to its values', async () => {
  const { marks, targets } = await findingsIn({
    'kustomization.yaml':
      'namespace: shop\nhelmCharts:\n  - name: app\n    valuesInline: {replicas: -1}\nimages: [{name: nginx, newTag: "2"}]\n',
    'charts/app/Chart.yaml': 'apiVersion: v2\nname: app\nversion: 1.0.0\n',
    'charts/app/values.yaml': 'replicas: 1\n',
    'charts/app/templates/web.yaml': WEB.replace('replicas: 1', 'replicas: {{ .Values.replicas }}'),
  });
  expect(marks).toEqual(['error kustomization.yaml: -1']);
  expect(targets.map(({ target: { id }, build }) => `${id} ${build}`)).toEqual(['. whole']);
});

test.each([
  ['nameTemplate: shop, kubeVersion: "1.29"', 'shop', 'v1.29 v1.29 29'],
  ['kubeVersion: v1.29.3-gke.1+x', 'release-name', 'v1.29.3-gke.1+x v1.29.3 29'],
  ['kubeVersion: "1"', undefined, undefined],
  ['nameTemplate: shop, releaseName: shop', undefined, undefined],
])('a chart with %s renders as in kustomize', async (options, name, told) => {
  const { documents } = await findingsIn({
    'kustomization.yaml': `helmCharts: [{name: app, ${options}}]`,
    'charts/app/Chart.yaml': 'apiVersion: v2\nname: app\nversion: 1.0.0\n',
    'charts/app/templates/a.yaml': `{{ $v := .Capabilities.KubeVersion }}
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}}
data: {told: "{{ $v.Version }} {{ $v }} {{ $v.Minor }}"}`,
  });
  const made = documents.find(({ target }) => target === '.');
  expect([made?.name, made?.written.data.told]).toEqual([name, told]);
});

test('an edit to a patch leaves the other objects the very same', () => {
  const renderer = createKustomizeRenderer();
  const files = filesOf(
    withProd('namePrefix: a-\npatches: [{path: p.yaml}]', {
      'prod/p.yaml': `${PATCH_HEAD}spec: {replicas: 2}`,
    }),
  );
  const before = render(files, renderer);
  expect(render([...files], renderer)).toBe(before);
  const after = render(
    files.with(-1, { name: 'prod/p.yaml', text: `${PATCH_HEAD}spec: {replicas: 3}` }),
    renderer,
  );
  expect(after.objects[0].value).toBe(before.objects[0].value);
  expect(after.objects[1].value.spec.replicas).toBe(3);
  const rebased = render(
    files.with(1, { name: 'base/web.yaml', text: WEB.replace('1.27', '1.28') }),
    renderer,
  );
  expect(rebased.objects[1].value.spec.template.spec.containers[0].image).toBe('nginx:1.28');
});

const levels = (count, make) =>
  Object.fromEntries(Array.from({ length: count }, (_none, level) => make(level)).flat());
const doubling = (op) =>
  `patches: [{target: {name: web}, patch: '${JSON.stringify(Array(600).fill(op))}'}]`;

test.each([
  [
    'objects that double at each level',
    {
      [PROD]: 'resources: [../0]',
      '40/kustomization.yaml': 'configMapGenerator: [{name: a}]',
      ...levels(40, (n) => [
        [`${n}/kustomization.yaml`, `resources: [../a${n}, ../b${n}]`],
        ...['a', 'b'].map((side) => [
          `${side}${n}/kustomization.yaml`,
          `{resources: [../${n + 1}], namePrefix: ${side}}`,
        ]),
      ]),
    },
  ],
  [
    'components that double at each level',
    {
      [PROD]: 'components: [../0]',
      '40/kustomization.yaml': '{kind: Component, namePrefix: a}',
      ...levels(40, (n) => [
        [`${n}/kustomization.yaml`, `{kind: Component, components: [../${n + 1}, ../${n + 1}]}`],
      ]),
    },
  ],
  [
    'a long chain',
    {
      [PROD]: 'resources: [../0]',
      ...levels(200, (n) => [[`${n}/kustomization.yaml`, `resources: [../${n + 1}]`]]),
    },
  ],
  [
    'a value that doubles',
    withProd(
      doubling({
        op: 'copy',
        from: '/spec/template/spec/containers',
        path: '/spec/template/spec/containers/-',
      }),
    ),
  ],
  [
    'a value that deepens',
    withProd(doubling({ op: 'copy', from: '/spec/selector', path: '/spec/selector/a' })),
  ],
])('%s stop at a limit', (_name, texts) => {
  const { objects, findings } = render(filesOf(texts));
  expect([objects, findings.map(({ source, reason }) => `${source} ${reason}`)]).toEqual([
    [],
    ['unchecked Limit'],
  ]);
});
