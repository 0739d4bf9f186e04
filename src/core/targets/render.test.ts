import { expect, test } from 'vitest';
import { render } from '../index.ts';

const filesOf = (texts) => Object.entries<string>(texts).map(([name, text]) => ({ name, text }));

const OVERLAY = {
  'base/map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: web\n',
  'base/kustomization.yaml': 'resources: [map.yaml]\n',
  'prod/kustomization.yaml': 'resources: [../base]\nnamePrefix: prod-\n',
};

test('an overlay is printed as kustomize prints it, and its values lead to their sources', async () => {
  const { text, objects } = await render(filesOf(OVERLAY), './prod/');
  expect(text).toBe('apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: prod-web\n');
  expect(objects[0]?.locate(['metadata', 'name']).map(({ file }) => file)).toEqual([
    'prod/kustomization.yaml',
    'base/map.yaml',
  ]);
});

test('part of a target has no text, and a folder with no target is refused', async () => {
  const files = filesOf({ ...OVERLAY, 'base/kustomization.yaml': 'resources: [gone.yaml]\n' });
  expect(await render(files, 'prod')).toMatchObject({
    text: undefined,
    faults: [{ source: 'error', file: 'base/kustomization.yaml' }],
  });
  await expect(render(files, 'dev')).rejects.toThrow('There is no kustomization.yaml');
});

test('a chart with a made-up password has no text until a value sets it', async () => {
  const files = filesOf({
    'db/Chart.yaml': 'apiVersion: v2\nname: db\nversion: 1.0.0\n',
    'db/templates/secret.yaml': `apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}
stringData:
  password: {{ .Values.password | default (randAlpha 20) }}
`,
    'prod.yaml': 'password: chosen\n',
  });
  expect(await render(files, 'db')).toMatchObject({
    text: undefined,
    faults: [{ source: 'unchecked' }],
  });
  const { text } = await render(files, 'db', { values: ['prod.yaml'], release: 'shop' });
  expect(text).toContain('name: shop\nstringData:\n  password: chosen\n');
});
