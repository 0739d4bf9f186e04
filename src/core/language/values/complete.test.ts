import { expect, test } from 'vitest';
import { applySplices } from '../../base/text.ts';
import { valuesReference } from '../../helm/values/reference.ts';
import { treeOf } from '../../render/memory-tree.ts';
import { builtInSchema } from '../../schema/built-in.ts';
import { placeOf } from '../place.ts';
import { completeValuesOf } from './complete.ts';

const CHART = {
  'Chart.yaml':
    'apiVersion: v2\nname: web\nversion: 1.0.0\ndependencies: [{name: db, alias: store, version: 1.0.0, condition: store.enabled}]',
  'values.yaml': `# -- How many pods
replicas: 2
image: {tag: "1.10", pullPolicy: Always}
tolerations: []
podSecurityContext: {}
securityContext: {}
livenessProbe: {enabled: true}
store: {enabled: false}
`,
  'values.schema.json': JSON.stringify({
    properties: {
      image: { properties: { pullPolicy: { enum: ['Always', 'Never'] } } },
      hosts: { type: 'array', description: 'Served names', items: { properties: { path: {} } } },
    },
  }),
  'templates/a.yaml': '{{ .Values.nameOverride }}',
  'charts/db/Chart.yaml': 'apiVersion: v2\nname: db\nversion: 1.0.0',
  'charts/db/values.yaml': 'size: 8Gi',
};
const reference = valuesReference(
  '',
  treeOf(Object.entries(CHART).map(([name, text]) => ({ name, text }))),
);

/** `‸` is the cursor. */
const completions = (marked) =>
  completeValuesOf(placeOf(marked.replace('‸', ''), marked.indexOf('‸')), reference, builtInSchema);
const labels = (marked) => completions(marked).map(({ label }) => label);

test.each([
  ['image:\n  tag: a\n  ‸', ['pullPolicy']],
  ['image:\n  pullPolicy: ‸', ['Always', 'Never']],
  ['store:\n  ‸', ['enabled', 'size']],
  ['store:\n  enabled: ‸', ['true', 'false']],
  ['hosts:\n  - ‸', ['path']],
  ['livenessProbe:\n  ‸', ['enabled']],
  ['tolerations:\n  - effect: ‸', ['NoExecute', 'NoSchedule', 'PreferNoSchedule']],
  ['unknown:\n  ‸', []],
])('%j offers %j', (marked, expected) => {
  expect(labels(marked).sort()).toEqual(expected.sort());
});

test('the top has the keys of the defaults, the schema and the templates, with what is said of them', () => {
  const top = completions('store: {}\n‸');
  expect(top.map(({ label, detail, field }) => [label, detail, field.description])).toEqual(
    expect.arrayContaining([
      ['replicas', '2', 'How many pods'],
      ['hosts', 'list of object', 'Served names'],
      ['nameOverride', 'any value', undefined],
    ]),
  );
  expect(top.map(({ label }) => label)).not.toContain('store');
});

test('a key that is named for a part of a pod has its fields', () => {
  expect(labels('podSecurityContext:\n  ‸')).toContain('fsGroup');
  expect(labels('securityContext:\n  ‸')).toContain('readOnlyRootFilesystem');
});

test.each([
  ['tol‸', 'tolerations', 'tolerations:\n- $0'],
  ['image:\n  tag: ‸', '1.10', 'image:\n  tag: "1.10"'],
])('%j takes %s', (marked, label, expected) => {
  const { range, snippet } = completions(marked).find((one) => one.label === label);
  expect(applySplices(marked.replace('‸', ''), [{ ...range, text: snippet }])).toBe(expected);
});
