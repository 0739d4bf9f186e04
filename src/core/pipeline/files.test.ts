import { expect, test } from 'vitest';
import { findOtherFiles } from './files.ts';

const CONFIG_MAP = 'apiVersion: v1\nkind: ConfigMap\n';

test.each([
  ['kustomization.yaml', 'resources: []', 'Kustomization'],
  [
    'a.yaml',
    '\uFEFFapiVersion: kustomize.config.k8s.io/v1alpha1\r\nkind: Component',
    'Kustomization',
  ],
  [
    'kustomization.yaml',
    'apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization',
    undefined,
  ],
  [
    'a.yaml',
    `apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n---\n${CONFIG_MAP}`,
    undefined,
  ],
  ['web/Chart.yaml', 'apiVersion: v2\nname: web', 'Helm chart'],
  ['web/values-prod.yaml', 'kind: Deployment\nreplicas: 1', 'Helm values'],
  ['prod.values.yml', '# none', 'Helm values'],
  ['values.yaml', CONFIG_MAP, undefined],
  ['values.yaml', `${CONFIG_MAP}data: [`, undefined],
  ['web.yaml', 'metadata: {}', undefined],
])('%s holding %j is %s', (name, text, expected) => {
  expect(findOtherFiles([{ name, text }]).get(name)).toBe(expected);
});

test('a patch is known by the kustomization that names it', () => {
  const text =
    'resources: [a.yaml]\npatches: [{path: ./b.yaml}]\npatchesStrategicMerge: [../c.yaml]';
  const files = ['x/a.yaml', 'x/b.yaml', 'c.yaml'].map((name) => ({ name, text: CONFIG_MAP }));
  const found = findOtherFiles([...files, { name: 'x/kustomization.yaml', text }]);
  expect([...found.keys()]).toEqual(['x/b.yaml', 'c.yaml', 'x/kustomization.yaml']);
});
