import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  configMap,
  labelling,
  pod,
  policy,
  template,
  textOf,
  workload,
} from '../admission/override-policies/fixtures/workspace.ts';
import { analyze, createAnalyzer } from './analyzer.ts';

const ALL = { policyScope: 'all' } as const;
const ENFORCE = 'pod-security.kubernetes.io/enforce';

const namespace = (labels = {}) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name: 'default', labels },
});
const sidecarSet = (name, app, image = 'logs:1', rest = {}) => ({
  apiVersion: 'apps.kruise.io/v1alpha1',
  kind: 'SidecarSet',
  metadata: { name },
  spec: { selector: { matchLabels: { app } }, containers: [{ name: 'logs', image }], ...rest },
});
const labeller = (name, value) =>
  policy([labelling('k', value)], {
    name,
    selectors: [{ apiVersion: 'apps/v1', kind: 'Deployment', name }],
  });
const definition = (kind, size = {}) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.example.com` },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: {
          openAPIV3Schema: { type: 'object', properties: { size: { type: 'integer', ...size } } },
        },
      },
    ],
  },
});
const custom = (kind, name) => ({
  apiVersion: 'example.com/v1',
  kind,
  metadata: { name },
  size: 3,
});

const k8s = { apiVersion: 'v1', kind: 'ConfigMap', name: 'settings', namespace: 'default' };
const reading = template('labels', 'add', {
  path: 'v',
  valueRef: { from: 'k8s', k8s, path: 'data.v' },
});

const SUBJECTS = [
  workload('Deployment', {}, 'web'),
  workload('Deployment', {}, 'db'),
  custom('Widget', 'widget'),
  custom('Gadget', 'gadget'),
];
const AROUND = {
  namespace: namespace(),
  webSet: sidecarSet('web-set', 'web'),
  dbSet: sidecarSet('db-set', 'db'),
  webPolicy: labeller('web', '1'),
  dbPolicy: labeller('db', '1'),
  reader: policy([reading], { selectors: [{ apiVersion: 'example.com/v1', kind: 'Widget' }] }),
  settings: configMap('settings', { v: '1' }),
  other: configMap('other'),
  widgets: definition('Widget'),
  gadgets: definition('Gadget'),
};

test.each([
  ['a policy', { webPolicy: labeller('web', '2') }, ['web']],
  ['a policy, so that it selects another', { webPolicy: labeller('other', '1') }, ['web']],
  ['a SidecarSet', { dbSet: sidecarSet('db-set', 'db', 'logs:2') }, ['db']],
  [
    'a SidecarSet, so that it conflicts',
    { dbSet: sidecarSet('db-set', 'web') },
    ['web', 'db', 'web-set'],
  ],
  ['what a policy reads', { settings: configMap('settings', { v: '2' }) }, ['widget']],
  ['another of that kind', { other: configMap('other', { v: '2' }) }, []],
  ['a definition', { gadgets: definition('Gadget', { maximum: 1 }) }, ['gadget']],
  ['a label that admission does not read', { namespace: namespace({ team: 'a' }) }, []],
  ['a namespace’s level', { namespace: namespace({ [ENFORCE]: 'baseline' }) }, ['web', 'db']],
])('editing %s reviews again only what that bears on', async (_name, edit, expected) => {
  const analyzer = createAnalyzer();
  const documentsWith = async (around) => {
    const text = textOf(...SUBJECTS, ...Object.values(around));
    return (await analyzer.analyze([{ name: '', text }], ALL)).documents;
  };
  const [before, after] = [
    await documentsWith(AROUND),
    await documentsWith({ ...AROUND, ...edit }),
  ];
  const again = after.filter(
    ({ written, stored }, i) => written === before[i].written && stored !== before[i].stored,
  );
  expect(again.map(({ name }) => name)).toEqual(expected);
});

test('whatever came before, a kept answer equals a fresh one', async () => {
  const containers = ['a', 'b'].map((name) => ({ name, image: 'app:1' }));
  const ordered = pod(
    { containers },
    { annotations: { 'apps.kruise.io/container-launch-priority': 'Ordered' } },
  );
  const mistyped = workload('Deployment', { priority: 'high' }, 'mistyped');
  const others = [
    ...Object.values(AROUND),
    namespace({ [ENFORCE]: 'restricted', team: 'a' }),
    sidecarSet('web-set', 'web', 'logs:2', { namespaceSelector: { matchLabels: { team: 'a' } } }),
    sidecarSet('rival', 'db'),
    labeller('mistyped', 'no good'),
    configMap('settings', { v: '2' }),
    definition('Widget', { 'x-kubernetes-validations': [{ rule: 'self < 2' }] }),
    definition('Gadgets'),
  ];
  const workspaces = fc.array(fc.subarray(others), { minLength: 2, maxLength: 4 });
  const property = fc.asyncProperty(workspaces, async (steps) => {
    const analyzer = createAnalyzer();
    for (const around of steps) {
      const text = textOf(...SUBJECTS, ordered, mistyped, ...around);
      expect(await analyzer.analyze([{ name: '', text }], ALL)).toEqual(await analyze(text, ALL));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
}, 30_000);

test('definitions serve all targets, and policies and namespaces only their own', async () => {
  const overlay = (name, ...objects) => [
    { name: `${name}/kustomization.yaml`, text: 'resources: [../base, own.yaml]\n' },
    { name: `${name}/own.yaml`, text: textOf(...objects) },
  ];
  const files = [
    { name: 'base/kustomization.yaml', text: 'resources: [app.yaml]\n' },
    { name: 'base/app.yaml', text: textOf(pod({ hostNetwork: true }), custom('Widget', 'widget')) },
    ...overlay('a', definition('Widget', { maximum: 1 }), namespace({ [ENFORCE]: 'baseline' })),
    ...overlay('b', definition('Widget', { maximum: 5 }), policy([labelling('k', 'v')])),
    ...overlay('c', configMap()),
  ];
  const { documents } = await createAnalyzer().analyze(files, ALL);
  const named = (wanted) => documents.filter(({ name }) => name === wanted);
  expect(named('web').map(({ verdict, stored }) => [verdict, stored.metadata.labels])).toEqual([
    ['rejected', undefined],
    ['accepted', { k: 'v' }],
    ['accepted', undefined],
  ]);
  expect(named('widget').map(({ verdict }) => verdict)).toEqual([
    'rejected',
    'accepted',
    'accepted',
  ]);
});

test('past the rules that are traced one by one, an error still names where to look', async () => {
  const rules = Array.from({ length: 300 }, (_, i) =>
    labelling(`k${i}`, i === 280 ? 'no good' : 'v'),
  );
  const { diagnostics } = await analyze(textOf(pod(), policy(rules)), ALL);
  const blamed = diagnostics.filter(({ source }) => source === 'error').map(({ by }) => by.label);
  expect(blamed).toEqual(['ClusterOverridePolicy p, rule 251 or a later rule']);
});
