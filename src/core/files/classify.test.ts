import { expect, test } from 'vitest';
import { createAnalyzer } from '../index.ts';
import { classify } from './classify.ts';

const CONFIG_MAP = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n';
const filesOf = (texts) => Object.entries(texts).map(([name, text]) => ({ name, text }));
const rolesOf = (texts) =>
  Object.fromEntries([...classify(filesOf(texts))].map(([name, { role }]) => [name, role]));

test.each([
  ['kustomization.yaml', 'resources: []', 'kustomization'],
  ['kustomization.yaml', 'resources: [', 'kustomization'],
  ['kustomization.yaml', 'apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: K', 'manifest'],
  ['a.yaml', '\uFEFFapiVersion: kustomize.config.k8s.io/v1alpha1\r\nkind: Component', 'other'],
  ['a.yaml', `apiVersion: kubeadm.k8s.io/v1\nkind: Init\n---\n${CONFIG_MAP}`, 'manifest'],
  ['web/Chart.yaml', 'apiVersion: v2\nname: web', 'chart'],
  ['web/values-prod.yaml', 'kind: Deployment\nreplicas: 1', 'values'],
  ['prod.values.yml', '# none', 'values'],
  ['values.yaml', CONFIG_MAP, 'manifest'],
  ['values.yaml', `${CONFIG_MAP}data: [`, 'manifest'],
  ['templates/a.yaml', `${CONFIG_MAP}data: {{ toYaml .Values.data }}`, 'template'],
  ['templates/a.yaml', `${CONFIG_MAP}data: {a: '{{ $labels.pod }}'}`, 'manifest'],

  ['web.yaml', '', 'manifest'],
  ['web.yaml', '# web\napiVer', 'manifest'],
  ['web.yaml', 'apiVersion: example.com/v1\nkind: Widget', 'manifest'],
  ['web.yaml', 'metadata: {name: a}\nspec: {}', 'manifest'],
  ['web.yaml', 'apiVersion: v1\nkind: Pod\nmetdata: {}\nspce: {}', 'manifest'],
  ['web.yaml', 'apiversion: v1\nKind: Pod\nmetadata: {}\nimage: a', 'manifest'],
  ['web.yaml', '- apiVersion: v1\n  kind: Pod\n', 'manifest'],
  ['web.yaml', '$ cat web.yaml\n  apiVersion: v1\n  kind: Pod\n', 'manifest'],
  ['web.json', '{"apiVersion": "v1", "kind": "Pod", "metadata": {', 'manifest'],
  ['web.txt', CONFIG_MAP, 'manifest'],
  ['-', 'Error: no such chart\nUsage: helm', 'manifest'],

  ['skaffold.yaml', 'apiVersion: skaffold/v3\nkind: Config\nmetadata:\n  name: a', 'other'],
  ['FUNDING.yml', 'github: someone\n', 'other'],
  ['new.yaml', '# web\napiVer', 'manifest'],
  ['kind.yaml', 'kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\nnodes: []', 'other'],
  ['kubeconfig.yaml', 'apiVersion: v1\nkind: Config\nclusters: []', 'other'],
  ['tool.yaml', 'apiVersion: tool.example.com/v1\nkind: Settings\ncolour: red', 'other'],
  ['grafana.yaml', 'apiVersion: 1\nproviders:\n- name: a', 'other'],
  ['.drone.yml', 'kind: pipeline\nname: a\nsteps: []', 'other'],
  ['ci.yml', 'on: push\njobs:\n  kind:\n    steps: []', 'other'],
  ['play.yml', '- hosts: all\n  tasks:\n  - k8s: {kind: Pod}', 'other'],
  ['compose.yaml', 'services:\n  web: {image: nginx}', 'other'],
  ['api.yaml', 'openapi: 3.0.0\ncomponents: {apiVersion: {}, kind: {}}', 'other'],
  ['reply.json', '{"kind": "drive#fileList", "items": []}', 'other'],
  ['package.json', '{"name": "a"}', 'other'],
  ['README.md', `---\n${CONFIG_MAP}`, 'other'],
  ['Dockerfile', 'FROM a\nRUN b', 'other'],
])('%s holding %j is %s', (name, text, expected) => {
  expect(rolesOf({ [name]: text })[name]).toBe(expected);
});

const OVERLAY = {
  'x/kustomization.yaml': `
resources: [a.yaml]
patches: [{path: ./b.yaml}]
patchesStrategicMerge: [../c.yaml]
transformers: [t.yaml, ../more]
configurations: [names.yaml]
configMapGenerator: [{files: [key=app.conf]}]
secretGenerator: [{envs: [.env]}]`,
  'x/a.yaml': CONFIG_MAP,
  'x/b.yaml': CONFIG_MAP,
  'c.yaml': CONFIG_MAP,
  'x/t.yaml': 'apiVersion: builtin\nkind: PatchTransformer\npath: d.json',
  'x/d.json': '[]',
  'x/names.yaml': 'nameReference:\n- kind: Secret',
  'x/app.conf': 'a',
  'x/.env': 'A=b',
  'x/unlisted.yaml': CONFIG_MAP,
  'more/kustomization.yaml': 'resources: [plugin.yaml]',
  'more/plugin.yaml': 'apiVersion: example.com/v1\nkind: Plugin\nmetadata: {name: a}',
};

test('a file is what the kustomization that names it makes of it', () => {
  expect(Object.values(rolesOf(OVERLAY)).join(' ')).toBe(
    'kustomization resource patch patch transformer patch configuration source source manifest kustomization transformer',
  );
});

test('a file named as a patch is one, unless it is listed as something else', () => {
  const roles = {
    'kind/patches/etcd.yaml': 'patch',
    'x/image_patch.yaml': 'patch',
    'x/patches/job.yaml': 'resource',
    'x/dispatch.yaml': 'manifest',
    'os-patch.yaml': 'manifest',
  };
  const texts = Object.fromEntries(Object.keys(roles).map((name) => [name, CONFIG_MAP]));
  const kustomization = { 'x/kustomization.yaml': 'resources: [patches/job.yaml]' };
  expect(rolesOf({ ...texts, ...kustomization })).toMatchObject(roles);
});

test.each(['', '\n  broken: ['])('a Secret’s source is known with %j after it', (rest) => {
  const text = OVERLAY['x/kustomization.yaml'] + rest;
  const classes = classify(filesOf({ ...OVERLAY, 'x/kustomization.yaml': text }));
  expect(classes.get('x/.env')?.isSecret).toBe(true);
  expect(classes.get('x/unlisted.yaml')?.isSecret).toBeFalsy();
});

test.each(['', 'a/b/'])('a chart in %j claims all that is in its folder', (folder) => {
  const roles = {
    'Chart.yaml': 'chart',
    'values.yaml': 'values',
    'values.schema.json': 'chart-file',
    'ci/small.yaml': 'values',
    'templates/web/values.yaml': 'template',
    'templates/_helpers.tpl': 'helper',
    'templates/NOTES.txt': 'helper',
    'crds/widget.yaml': 'chart-crd',
    'files/a.yaml': 'chart-file',
    'charts/db-1.0.0.tgz': 'subchart',
    'charts/cache/Chart.yaml': 'subchart',
    'charts/cache/templates/a.yaml': 'template',
  };
  const texts = Object.fromEntries(Object.keys(roles).map((name) => [folder + name, 'a: b']));
  expect(Object.values(rolesOf(texts))).toEqual(Object.values(roles));
});

test('the answer stays the same object until an edit changes it', () => {
  const files = filesOf(OVERLAY);
  const edited = (name, text) => files.map((file) => (file.name === name ? { name, text } : file));
  const before = classify(files);
  expect(classify(edited('x/a.yaml', `${CONFIG_MAP}data: {}`))).toBe(before);
  expect(classify(edited('x/t.yaml', 'apiVersion: builtin')).get('x/d.json')?.role).toBe('other');
});

test('only whole objects are judged', async () => {
  const files = filesOf({ ...OVERLAY, 'skaffold.yaml': 'apiVersion: skaffold/v3\nkind: Config' });
  const { documents } = await createAnalyzer().analyze(files);
  expect(documents.filter(({ verdict }) => verdict === 'rejected')).toEqual([]);
  expect(documents.map(({ file }) => file)).not.toContain('skaffold.yaml');
});
