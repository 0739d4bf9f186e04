import { expect, test } from 'vitest';
import { edit, findingsIn, SHOP, WEB } from '../fixtures/shop.ts';

const flux = (name, spec) =>
  `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata:\n  name: ${name}\nspec:\n${spec.replace(/^/gm, '  ')}\n`;
const argo = (source) =>
  `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: shop}\nspec:\n  destination: {namespace: shop}\n  source: ${source}\n`;
const TEMPLATE = WEB.replace('replicas: 1', 'replicas: ${COUNT}')
  .replace('nginx:1.27', 'nginx:${TAG:=1.27}')
  .replace('value: b', () => 'value: $${KEPT} $HOME')
  .replace('value: "1"', () => 'value: a$$b');

async function look(texts) {
  const { documents, targets, marks } = await findingsIn(texts);
  const web = documents.filter(({ kind }) => kind === 'Deployment');
  return {
    ids: targets.map(({ target }) => target.id),
    web,
    // These Flux and Argo objects lack the required fields that play no part in rendering.
    marks: marks.filter((mark) => !/Kustomization$|Application$|: spec$/.test(mark)),
  };
}

test('a Flux Kustomization takes the place of the bare target, with its own settings', async () => {
  const spec =
    'path: ./prod\ntargetNamespace: shop\nnamePrefix: a-\nimages: [{name: nginx, newTag: "2"}]\ncommonMetadata: {labels: {team: a}}\npatches:\n  - target: {name: web}\n    patch: |\n      - {op: replace, path: /spec/replicas, value: -1}';
  const { ids, web, marks } = await look({ ...SHOP, 'clusters/a.yaml': flux('shop', spec) });
  expect(ids).toEqual(['dev', 'prod (shop)']);
  expect(web[1].written.metadata).toEqual({
    name: 'a-web',
    namespace: 'shop',
    labels: { team: 'a' },
  });
  expect(web[1].written.spec.template.spec.containers[0].image).toBe('nginx:2');
  expect(marks).toEqual(['error clusters/a.yaml: -1']);
});

test('a path that exists only below the repository’s root is in another repository', async () => {
  const { ids } = await look({
    ...SHOP,
    'clusters/dev.yaml': flux('dev', 'path: ./dev'),
    'clusters/teams.yaml': flux('teams', 'path: ./teams/live'),
    'teams/live/team.yaml': flux('team', 'path: ./live'),
  });
  expect(ids.sort()).toEqual(['dev (dev)', 'prod', 'teams/live (teams)']);
});

test.each([
  ['git@example.com:fork/Shop.git', 'prod (shop)'],
  ['https://example.com/vendor/operator.git', 'prod'],
])('beside two objects for one repository, one for %s leaves %s', async (url, expected) => {
  const source = (name, address) =>
    `apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: ${name}}\nspec: {url: "${address}"}\n`;
  const from = (name) => `sourceRef: {kind: GitRepository, name: ${name}}`;
  const ours = {
    ...SHOP,
    'clusters/own.yaml': source('own', 'https://example.com/team/shop'),
    'clusters/a.yaml': flux('a', `path: ./dev\n${from('own')}`),
    'clusters/b.yaml': flux('b', `path: ./dev\n${from('own')}`),
  };
  for (const other of [
    argo(`{repoURL: "${url}", path: prod}`),
    `${source('other', url)}---\n${flux('shop', `path: ./prod\n${from('other')}`)}`,
  ]) {
    const { ids } = await look({ ...ours, 'clusters/other.yaml': other });
    expect(ids.sort()).toEqual(['dev (a)', 'dev (b)', expected]);
  }
});

test.each([
  ['substitute: {COUNT: "3"}', 'accepted', []],
  ['substitute: {COUNT: "-3"}', 'rejected', ['error clusters/a.yaml: "-3"']],
  ['substituteFrom: [{kind: ConfigMap, name: vars}]', 'accepted', []],
  [
    'substituteFrom: [{kind: Secret, name: elsewhere}]',
    'unchecked',
    ['unchecked apps/deep/web.yaml: ${COUNT}'],
  ],
])('in a folder with no kustomization, %s', async (postBuild, verdict, expected) => {
  const { web, marks } = await look({
    'apps/deep/web.yaml': TEMPLATE,
    'clusters/a.yaml': flux('apps', `path: apps\npostBuild: {${postBuild}}`),
    'clusters/vars.yaml':
      'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: vars}\ndata: {COUNT: "2"}',
  });
  expect([web.map((one) => one.verdict), marks]).toEqual([[verdict], expected]);
  expect(web[0].written.spec.template.spec.containers[0]).toMatchObject({
    image: 'nginx:1.27',
    env: [{ value: 'a$b' }, { value: '${KEPT} $HOME' }],
  });
});

test('a Kustomization counts as the one above it renders it, and Flux may apply itself', async () => {
  const patch =
    'patches:\n  - target: {name: apps}\n    patch: |\n      - {op: add, path: /spec/postBuild, value: {substitute: {COUNT: "4"}}}';
  const { ids, web } = await look({
    'repo/apps/web.yaml': TEMPLATE,
    'repo/cluster/apps.yaml': flux('apps', 'path: ./apps'),
    'repo/cluster/flux-system/kustomization.yaml': 'resources: [sync.yaml]',
    'repo/cluster/flux-system/sync.yaml': flux('flux-system', `path: ./cluster\n${patch}`),
  });
  expect(ids).toEqual(['repo/cluster (flux-system)', 'repo/apps (apps)']);
  expect(web.map(({ written }) => written.spec.replicas)).toEqual([4]);
});

test('a path in an artifact is followed into the repository, for each cluster', async () => {
  const cluster = (name, folder) => ({
    [`clusters/${name}/apps.yaml`]: flux(
      'shop',
      'path: ./live\nsourceRef: {kind: ExternalArtifact, name: apps}',
    ),
    [`clusters/${name}/artifacts.yaml`]: `apiVersion: source.extensions.fluxcd.io/v1beta1\nkind: ArtifactGenerator\nmetadata: {name: a}\nspec: {artifacts: [{name: apps, copy: [{from: "@git/${folder}/**", to: "@artifact/live/"}]}]}`,
  });
  const { ids } = await look({
    ...SHOP,
    ...cluster('a', 'dev'),
    ...cluster('b', 'prod'),
    ...cluster('c', 'prod'),
  });
  expect(ids).toEqual(['dev (shop)', 'prod (b: shop)', 'prod (c: shop)']);
});

test('an edit goes to the Flux object where two share a folder', async () => {
  const texts = { ...SHOP, 'a.yaml': flux('a', 'path: prod'), 'b.yaml': flux('b', 'path: prod') };
  const { changed } = await edit(texts, 'prod (a)', 'Deployment', [
    { op: 'set', path: ['spec', 'paused'], value: true },
  ]);
  const patch =
    'apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n  paused: true'.replace(
      /^/gm,
      '    ',
    );
  expect(changed).toEqual({ 'a.yaml': flux('a', `path: prod\npatches:\n- patch: |-\n${patch}`) });
});

test('an Argo CD Application brings its overrides and its namespace', async () => {
  const source =
    '{path: prod, kustomize: {nameSuffix: -a, images: ["nginx=mirror/nginx:2"], replicas: [{name: web, count: "3"}]}}';
  const { ids, web } = await look({ ...SHOP, 'app.yaml': argo(source) });
  expect(ids).toEqual(['dev', 'prod (shop)']);
  expect(web[1].written).toMatchObject({
    metadata: { name: 'web-a', namespace: 'shop' },
    spec: { replicas: 3, template: { spec: { containers: [{ image: 'mirror/nginx:2' }] } } },
  });
});

test('an Application of a folder takes the files that it includes, and one of elsewhere none', async () => {
  const files = { 'app/web.yaml': WEB, 'app/old/web.yaml': WEB };
  const targetsOf = async (source) =>
    (await look({ ...files, 'a.yaml': argo(source) })).web.map(({ target }) => target || 'plain');
  expect(await targetsOf('{path: app, directory: {recurse: true, exclude: "old/*"}}')).toEqual([
    'plain',
    'app (shop)',
  ]);
  expect(await targetsOf('{path: elsewhere}')).toEqual(['plain', 'plain']);
});
