import { expect, test } from 'vitest';
import { analyze, createAnalyzer } from '../../index.ts';
import { applyIntents } from '../../yaml/edit.ts';
import { stringify } from '../../yaml/write.ts';

// The server's answers to random applies are in tools/oracle/server-side.

const configMap = (data, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'web', ...metadata },
  data,
});

const owning = (manager, operation, keys, more = {}) => ({
  manager,
  operation,
  fieldsV1: { 'f:data': Object.fromEntries(keys.map((key) => [`f:${key}`, {}])), ...more },
});

const live = (data, managedFields, metadata = {}) =>
  configMap(data, { uid: '1', namespace: 'default', managedFields, ...metadata });

const source = (kind, apiVersion, spec) =>
  stringify({ apiVersion, kind, metadata: { name: 'web' }, spec });
const chart = (text) => ({
  'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'web/templates/web.yaml': text,
});
const overlay = (text) => ({
  'web/kustomization.yaml': 'resources: [web.yaml]\n',
  'web/web.yaml': text,
});
const argo = (syncOptions) => ({
  'app.yaml': source('Application', 'argoproj.io/v1alpha1', {
    source: { path: 'web' },
    syncPolicy: { syncOptions },
  }),
});

const inCrds = (text) => ({ ...chart(''), 'web/crds/web.yaml': text });

const WORKSPACES = {
  plain: (text) => ({ 'web.yaml': text }),
  overlay,
  helm: chart,
  'crds/ of a chart': inCrds,
  'crds/ under argo': (text) => ({ ...inCrds(text), ...argo([]) }),
  flux: (text) => ({
    ...overlay(text),
    'flux.yaml': source('Kustomization', 'kustomize.toolkit.fluxcd.io/v1', { path: './web' }),
  }),
  argo: (text) => ({ ...chart(text), ...argo([]) }),
  'argo, server-side': (text) => ({ ...overlay(text), ...argo(['ServerSideApply=true']) }),
};

async function applied(by, manifest, options = {}) {
  const files = Object.entries(WORKSPACES[by](stringify(manifest))).map(([name, text]) => ({
    name,
    text,
  }));
  const { documents, diagnostics } = await createAnalyzer().analyze(files, options);
  const index = documents.findLastIndex(({ kind }) => kind === manifest.kind);
  const found = diagnostics.filter(({ document, hint }) => document === index && !hint);
  return { ...documents[index], found, reasons: found.map(({ reason }) => reason) };
}

const large = configMap({ text: 'x'.repeat(300_000) });
const repeating = configMap({}, { finalizers: ['a.io/b', 'a.io/b'] });

test.each([
  ['plain', undefined, ['TooLargeToApply'], []],
  ['overlay', undefined, ['TooLargeToApply'], []],
  ['argo', undefined, ['TooLargeToApply'], []],
  ['helm', undefined, [], ['RepeatedListKey']],
  ['crds/ of a chart', undefined, [], ['RepeatedListKey']],
  ['crds/ under argo', undefined, ['TooLargeToApply'], []],
  ['flux', undefined, [], ['RepeatedListKey']],
  ['argo, server-side', undefined, [], ['RepeatedListKey']],
  ['plain', 'server-side', [], ['RepeatedListKey']],
  ['flux', 'apply', ['TooLargeToApply'], []],
  ['helm', 'apply', [], []],
])('%s with the mode %s', async (by, update, ofLarge, ofRepeating) => {
  expect((await applied(by, large, { update })).reasons).toEqual(ofLarge);
  const { errors } = await applied(by, repeating, { update });
  expect(errors.map(({ reason }) => reason)).toEqual(ofRepeating);
});

test('an object may ask Argo CD for server-side apply', async () => {
  const annotations = { 'argocd.argoproj.io/sync-options': 'Prune=false,ServerSideApply=true' };
  expect((await applied('argo', configMap(large.data, { annotations }))).verdict).toBe('accepted');
});

test('a conflict is on the item that was written, names its manager, and can be fixed', async () => {
  const pod = (containers, metadata = {}) => ({
    apiVersion: 'v1',
    kind: 'PodTemplate',
    metadata: { name: 'web', ...metadata },
    template: { spec: { containers } },
  });
  const image = {
    'f:template': { 'f:spec': { 'f:containers': { 'k:{"name":"app"}': { 'f:image': {} } } } },
  };
  const managedFields = [{ manager: 'kubectl-set', operation: 'Update', fieldsV1: image }];
  const held = [
    { name: 'proxy', image: 'envoy:1' },
    { name: 'app', image: 'app:2' },
  ];
  const options = {
    update: 'server-side',
    baselines: [stringify(pod(held, { uid: '1', managedFields }))],
  };
  const manifest = pod([{ name: 'app', image: 'app:1' }]);
  const { errors, found } = await applied('plain', manifest, options);
  expect(errors).toEqual([
    { field: '.template.spec.containers[name="app"].image', reason: 'FieldManagerConflict' },
  ]);
  expect(found[0].path).toEqual(['template', 'spec', 'containers', 0, 'image']);
  expect(found[0].message).toContain('kubectl-set');
  expect(found[0].fixes).toHaveLength(2);
  for (const { intents } of found[0].fixes)
    expect((await applied('plain', applyIntents(manifest, intents), options)).errors).toEqual([]);
});

test('Flux overwrites another manager, undoes kubectl, and keeps its own labels', async () => {
  const labels = { 'kustomize.toolkit.fluxcd.io/name': 'web' };
  const ownLabels = { 'f:metadata': { 'f:labels': { 'f:kustomize.toolkit.fluxcd.io/name': {} } } };
  const managers = [
    owning('kustomize-controller', 'Apply', ['old'], ownLabels),
    owning('kubectl-edit', 'Update', ['edited']),
    owning('operator', 'Update', ['a', 'theirs']),
  ];
  const baseline = live({ a: '2', old: '1', edited: '1', theirs: '1' }, managers, { labels });
  const { verdict, reasons, stored } = await applied('flux', configMap({ a: '1' }), {
    baselines: [stringify(baseline)],
  });
  expect([verdict, reasons]).toEqual(['accepted', ['FieldTakenOver']]);
  expect([stored.data, stored.metadata.labels]).toEqual([{ a: '1', theirs: '1' }, labels]);
});

test('Helm takes over what it applied from the client side', async () => {
  const baselines = [stringify(live({ a: 'b', c: 'd' }, [owning('helm', 'Update', ['a', 'c'])]))];
  const { verdict, stored } = await applied('helm', configMap({ a: 'z' }), { baselines });
  expect([verdict, stored.data]).toEqual(['accepted', { a: 'z' }]);
});

test.each([
  ['a manifest', configMap({ a: '1', b: '1' }), 'accepted', { a: '2' }],
  [
    'a stored object without managedFields',
    live({ a: '1', b: '1' }),
    'unchecked',
    { a: '2', b: '1' },
  ],
  ['one whose values stay', live({ a: '2' }), 'accepted', { a: '2' }],
])('over %s', async (_name, baseline, verdict, data) => {
  const options = { update: 'server-side', baselines: [stringify(baseline)] };
  const [document] = (await analyze(stringify(configMap({ a: '2' })), options)).documents;
  expect([document.verdict, document.stored.data]).toEqual([verdict, data]);
});

test.each([{ name: undefined, generateName: 'web-' }, { uid: 'a1' }, { managedFields: [] }])(
  'a new object with %o is refused',
  async (metadata) => {
    const { errors } = await applied('plain', configMap({}, metadata), { update: 'server-side' });
    expect(errors).toEqual([
      { field: `metadata.${Object.keys(metadata).at(-1)}`, reason: 'CannotApply' },
    ]);
  },
);
