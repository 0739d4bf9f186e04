import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyze, createAnalyzer } from '../../pipeline/analyzer.ts';
import { applyIntents } from '../../yaml/edit.ts';
import {
  ALL,
  applying,
  cpu,
  DENIED,
  origin,
  reading,
  REFUSED,
  run,
  taint,
  tolerate,
  tolerating,
} from './fixtures/run.ts';
import {
  configMap,
  containerWith,
  labelling,
  pod,
  policy,
  template,
  textOf,
  workload,
} from './fixtures/workspace.ts';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';
const RESOURCES = 'spec.containers.0.resources';
const sized = (resources) => pod(containerWith(resources));
const [a, b, c] = ['a', 'b', 'c'].map((key) => taint(key));
const term = (key) => ({ matchExpressions: [{ key, operator: 'Exists' }] });
const nodes = (...keys) => ({
  nodeAffinity: { [REQUIRED]: { nodeSelectorTerms: keys.map(term) } },
});
const near = (...keys) => keys.map((topologyKey) => ({ topologyKey, labelSelector: {} }));
const liking = (...keys) => ({
  podAffinity: {
    [PREFERRED]: near(...keys).map((podAffinityTerm) => ({ weight: 1, podAffinityTerm })),
  },
});
const avoiding = (...keys) => ({ podAntiAffinity: { [REQUIRED]: near(...keys) } });
const bothLists = (key) => ({
  podAffinity: { ...liking(key).podAffinity, [REQUIRED]: near(key) },
});
const spread = (topologyKey) => ({ topologyKey, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' });
const affine = (operation, affinity) => template('affinity', operation, { affinity });
const oversell = (resourcesOversell, operation = 'add') =>
  template('resourcesOversell', operation, { resourcesOversell });
const patching = (op, path, value?) => ({ plaintext: [{ op, path, value }] });
const constant = (value) => template('annotations', 'add', { path: 'k', value });
const labelled = pod({}, { labels: { a: '1', b: '2' } });

// Each row: the object, the rule, a place in the stored object, its value, and the finding on the rule.
// The outcomes of templates are those of upstream's own on CUE 0.4.3.
// oxfmt-ignore
const ROWS = {
  'labels: add': [labelled, labelling('a', 'x'), 'metadata.labels', { a: 'x', b: '2' }],
  'labels: replace creates': [pod(), template('labels', 'replace', { value: { stringMap: { a: '1', constructor: '2' } } }), 'metadata.labels', { a: '1', constructor: '2' }],
  'labels: remove': [labelled, template('labels', 'remove', { path: 'a', value: { stringMap: { b: '2' } } }), 'metadata.labels', { b: '2' }],
  'labels: remove what is absent': [labelled, template('labels', 'remove', { path: 'z' }), 'metadata.labels', { a: '1', b: '2' }],
  'labels: never the pod template': [workload(), labelling('k', 'v'), 'spec.template.metadata.labels', { app: 'web' }],
  'labels: no value': [pod(), template('labels', 'add', { path: 'k' }), 'metadata.labels.k', undefined, 'PolicyNoEffect'],
  'value: the first counts': [pod(), constant({ integer: 0, boolean: true }), 'metadata.annotations.k', '0'],
  'value: a slice': [pod(), constant({ stringSlice: ['a', 'b'] }), 'metadata.annotations.k', '[a b]'],
  'value: beats a reference': [pod(), template('labels', 'add', { path: 'k', value: { boolean: false }, valueRef: { from: 'current', path: 'kind' } }), 'metadata.labels.k', 'false'],
  'reference: with slashes': [pod(), reading({ from: 'current', path: '/spec/containers/0/name' }), 'metadata.annotations.k', 'app'],
  'reference: dotted': [pod(), reading({ from: 'current', path: 'spec.containers[0].image' }), 'metadata.annotations.k', 'app:1'],
  'reference: missing': [pod(), reading({ from: 'old', path: 'kind' }), 'metadata.annotations.k', undefined],
  'reference: not text': [workload(), reading({ from: 'current', path: 'spec.replicas' }), 'kind', DENIED, 'PolicyDenies'],
  'reference: no owner': [pod(), reading({ from: 'owner', path: 'kind' }), 'kind', DENIED, 'PolicyDenies'],
  'resources: a Pod': [pod(), template('resources', 'add', { resources: { requests: { memory: '1Gi' } } }), `${RESOURCES}.requests`, { memory: '1073741824' }],
  'resources: a workload': [workload(), template('resources', 'replace', { resources: { limits: cpu(2) } }), `spec.template.${RESOURCES}.limits`, cpu('2')],
  'resources: remove': [sized({ requests: { cpu: 1, memory: '1Mi' } }), template('resources', 'remove', { resources: { requests: cpu(9), limits: cpu(9) } }), `${RESOURCES}.requests`, { memory: '1Mi' }],
  'resources: a slash': [pod(), template('resources', 'add', { resources: { limits: { 'x.io/gpu': 1 } } }), 'kind', DENIED, 'PolicyDenies'],
  'oversell: halves round up': [sized({ limits: cpu('5m') }), oversell({ cpuFactor: '0.5' }), `${RESOURCES}.requests.cpu`, '3m'],
  'oversell: exact decimals': [sized({ limits: cpu(0.05) }), oversell({ cpuFactor: '0.29' }), `${RESOURCES}.requests.cpu`, '15m'],
  'oversell: a zero request': [sized({ limits: cpu(2), requests: cpu(0) }), oversell({ cpuFactor: '0.5' }), `${RESOURCES}.requests.cpu`, '0'],
  'oversell: no CPU limit': [pod(), oversell({ cpuFactor: '0.5' }), `${RESOURCES}.requests.cpu`, '0', 'PolicyOversellNoLimit'],
  'oversell: memory': [sized({ limits: { memory: '1.5Gi' } }), oversell({ memoryFactor: '0.5' }), `${RESOURCES}.requests.memory`, '805306368'],
  'oversell: no memory limit': [pod(), oversell({ memoryFactor: '0.5' }, 'replace'), 'kind', DENIED, 'PolicyOversellNoLimit'],
  'oversell: disk': [sized({ limits: { 'ephemeral-storage': '2G' } }), oversell({ diskFactor: '0.5' }), `${RESOURCES}.requests.ephemeral-storage`, '1G'],
  'oversell: no disk limit': [pod(), oversell({ diskFactor: '0.5' }), `${RESOURCES}.requests.ephemeral-storage`, undefined],
  'oversell: remove': [sized({ requests: { cpu: 1, 'ephemeral-storage': '1G' } }), oversell({ cpuFactor: '0.5', diskFactor: '0.5' }, 'remove'), `${RESOURCES}.requests`, { 'ephemeral-storage': '1G' }],
  'tolerations: set': [pod(), tolerate('add', a), 'spec.tolerations', [a]],
  'tolerations: replace sets': [pod(), tolerate('replace', a), 'spec.tolerations', [a], 'PolicyReplacesNothing'],
  'tolerations: nothing to remove': [pod(), tolerate('remove', a), 'spec.tolerations', DENIED, 'PolicyRemoval'],
  'tolerations: insert first': [tolerating(b, a), tolerate('add', a), 'spec.tolerations', [a, b, a]],
  'tolerations: replace in place': [tolerating(a, b), tolerate('replace', taint('b', { effect: 'NoSchedule' }), c), 'spec.tolerations', [a, taint('b', { effect: 'NoSchedule' })]],
  'tolerations: Equal compares values': [tolerating({ key: 'a', value: '1' }, { key: 'a', value: '2' }), tolerate('remove', { key: 'a', operator: 'Equal', value: '2' }), 'spec.tolerations', [{ key: 'a', value: '1' }]],
  'tolerations: no value to compare': [tolerating(a, b), tolerate('remove', { key: 'a', operator: 'Equal', value: '1' }), 'spec.tolerations', DENIED, 'PolicyTolerationValue'],
  'tolerations: an empty list': [tolerating(a), tolerate('add'), 'spec.tolerations', [a], 'PolicyNoEffect'],
  'affinity: set': [pod(), affine('replace', nodes('a')), 'spec.affinity', nodes('a')],
  'affinity: nothing to remove': [pod(), affine('remove', nodes('a')), 'spec.affinity', undefined],
  'affinity: set a section': [pod({ affinity: nodes('a') }), affine('add', avoiding('x')), 'spec.affinity', { ...nodes('a'), ...avoiding('x') }],
  'affinity: add a term': [pod({ affinity: nodes('a') }), affine('add', nodes('b')), 'spec.affinity', nodes('b', 'a'), 'PolicyLoosensAffinity'],
  'affinity: replace a list': [pod({ affinity: nodes('a') }), affine('replace', nodes('b')), 'spec.affinity', nodes('b')],
  'affinity: remove a whole list': [pod({ affinity: nodes('a') }), affine('remove', nodes('b')), 'spec.affinity', { nodeAffinity: {} }],
  'affinity: remove an absent list': [pod({ affinity: { nodeAffinity: {} } }), affine('remove', nodes('b')), 'kind', DENIED, 'PolicyRemoval'],
  'skipped: no resources': [pod(), template('resources', 'add'), RESOURCES, { requests: {}, limits: {} }, 'PolicySkipped'],
  'skipped: no factor in range': [sized({ limits: cpu(2), requests: cpu(1) }), oversell({ cpuFactor: '1' }), `${RESOURCES}.requests.cpu`, '1', 'PolicySkipped'],
  'skipped: no node condition': [pod(), affine('add', { nodeAffinity: { [REQUIRED]: { nodeSelectorTerms: [{}] } } }), 'spec.affinity', undefined, 'PolicySkipped'],
  'skipped: no pod term': [pod(), affine('add', avoiding()), 'spec.affinity', undefined, 'PolicySkipped'],
  'skipped: no type': [pod(), { template: { path: 'k' } }, 'metadata.labels', undefined, 'PolicySkipped'],
  'plaintext: after the template': [pod(), { ...labelling('k', 'a'), ...patching('replace', '/metadata/labels/k', 'b') }, 'metadata.labels.k', 'b'],
  'plaintext: replace creates': [pod(), patching('replace', '/spec/hostname', 'h'), 'spec.hostname', 'h'],
  'plaintext: append': [tolerating(a), patching('add', '/spec/tolerations/-', b), 'spec.tolerations', [a, b]],
  'plaintext: a missing parent': [pod(), patching('add', '/metadata/labels/k', 'v'), 'kind', DENIED, 'PolicyDenies'],
  'plaintext: no prototype': [pod(), patching('add', '/__proto__/x', 'v'), 'kind', DENIED, 'PolicyDenies'],
  'plaintext: remove a missing key': [pod(), patching('remove', '/spec/hostname'), 'kind', DENIED, 'PolicyDenies'],
  'plaintext: a wrong type': [pod(), patching('add', '/spec/hostname', 1), 'kind', DENIED, 'PolicyDenies'],
  'plaintext: an unknown field': [pod(), patching('add', '/spec/host', 'h'), 'spec.host', undefined, 'PolicyNoEffect'],
  'origin: merge': [labelled, origin('labels', 'replace', { labels: { a: 'x' } }), 'metadata.labels', { a: 'x', b: '2' }],
  'origin: remove keys': [labelled, origin('labels', 'remove', { labels: { a: '' } }), 'metadata.labels', { b: '2' }],
  'origin: the whole map': [labelled, origin('labels', 'remove', { replace: true, labels: { c: '3' } }), 'metadata.labels', { c: '3' }],
  'origin: a Deployment': [workload(), origin('nodeSelector', 'add', { nodeSelector: { a: '1' } }), 'spec.template.spec.nodeSelector', { a: '1' }],
  'origin: another kind': [workload('DaemonSet'), origin('nodeSelector', 'add'), 'kind', DENIED, 'PolicyWrongKind'],
  'origin: tolerations': [tolerating(a, b), origin('tolerations', 'add', { tolerations: [b, c] }), 'spec.tolerations', [b, c, a]],
  'origin: remove tolerations': [tolerating(a, b), origin('tolerations', 'remove', { tolerations: [a, taint('b', { effect: 'NoSchedule' })] }), 'spec.tolerations', [b]],
  'origin: overwrite': [pod({ affinity: avoiding('x') }), origin('affinity', 'replace', { affinity: nodes('a') }), 'spec.affinity', nodes('a')],
  'origin: resources': [sized({ limits: cpu(1) }), origin('resourceRequirements', 'replace', { resourceRequirements: { requests: cpu('500m') } }), RESOURCES, { requests: cpu('500m') }],
  'origin: annotations': [pod({}, { annotations: { a: '1' } }), origin('annotations', 'add', { annotations: { b: '2' } }), 'metadata.annotations', { a: '1', b: '2' }],
  'origin: a scheduler': [pod(), origin('schedulerName', 'replace', { schedulerName: 'batch' }), 'spec.schedulerName', 'batch'],
  'origin: spread': [pod({ topologySpreadConstraints: [spread('a')] }), origin('topologySpreadConstraints', 'replace', { topologySpreadConstraints: [spread('b')] }), 'spec.topologySpreadConstraints', [spread('b')]],
  'origin: add fails': [pod(), origin('hostNetwork', 'add', { hostNetwork: true }), 'kind', DENIED, 'PolicyDenies'],
  'origin: oversell truncates': [sized({ requests: { cpu: '5m', memory: '1Gi' } }), origin('resourceOversell', 'replace', { resourcesOversell: { requests: { cpu: '0.5', memory: '0.5' } } }), `${RESOURCES}.requests`, { cpu: '2m', memory: '512Mi' }],
  'origin: no such container': [pod(), origin('resourceOversell', 'replace', { containerCount: 1 }), 'kind', DENIED, 'PolicyDenies'],
  'trap: tolerations on a workload': [workload(), tolerate('add', a), 'spec.template.spec.tolerations', undefined, 'PolicyWrongKind'],
  'trap: tolerations on a CloneSet': [{ ...workload('CloneSet'), apiVersion: 'apps.kruise.io/v1alpha1' }, tolerate('add', a), 'spec.tolerations', undefined, 'PolicyWrongKind'],
  'trap: affinity with no spec': [configMap(), affine('add', nodes('a')), 'kind', DENIED, 'PolicyDenies'],
  'trap: resources with no containers': [configMap(), template('resources', 'add', { resources: { limits: cpu(1) } }), 'kind', DENIED, 'PolicyWrongKind'],
  'trap: resources on a CronJob': [{ ...workload('CronJob'), apiVersion: 'batch/v1', spec: { schedule: '@daily', jobTemplate: { spec: { template: { spec: { ...containerWith(), restartPolicy: 'Never' } } } } } }, template('resources', 'add', { resources: { limits: cpu(1) } }), 'kind', DENIED, 'PolicyWrongKind'],
  'trap: both lists of a section': [pod({ affinity: bothLists('x') }), affine('replace', bothLists('y')), 'spec.affinity', REFUSED],
  'trap: a disk limit of 0': [sized({ limits: { 'ephemeral-storage': '0' } }), oversell({ diskFactor: '0.5' }), `${RESOURCES}.requests.ephemeral-storage`, DENIED, 'PolicyOversellNoLimit'],
  'trap: rounding up': [pod(), template('resources', 'add', { resources: { requests: cpu('500m') } }), `${RESOURCES}.requests.cpu`, '1', 'PolicyRoundsUp'],
  'trap: origin beside plaintext': [pod(), { ...origin('labels', 'add'), ...patching('add', '/spec/hostname', 'h') }, 'spec.hostname', undefined, 'PolicyNoEffect'],
  'trap: the last origin wins': [pod(), { origin: ['a', 'b'].map((key) => ({ type: 'labels', operation: 'add', labels: { [key]: '1' } })) }, 'metadata.labels', { b: '1' }, 'PolicyLastWins'],
  'trap: a slash': [pod(), labelling('x.io/name', 'v'), 'metadata.labels', { 'x.io.name': 'v' }, 'PolicySlash'],
  'trap: a slash and a dash': [pod(), labelling('x.io/part-of', 'v'), 'metadata.labels', REFUSED],
  'trap: ~1 works': [pod(), labelling('x.io~1name', 'v'), 'metadata.labels', { 'x.io/name': 'v' }],
  'trap: except to remove': [pod({}, { labels: { 'x.io/n': 'v' } }), template('labels', 'remove', { path: 'x.io~1n' }), 'metadata.labels', { 'x.io/n': 'v' }, 'PolicySlash'],
  'trap: a slash in a map': [pod(), constant({ stringMap: { 'x.io/n': 'v' } }), 'kind', DENIED, 'PolicyDenies'],
  'trap: a quote': [pod(), constant({ string: '{"a": "b"}\n' }), 'metadata.annotations.k', REFUSED],
  'trap: an escape': [pod(), constant({ string: 'C:\\new' }), 'metadata.annotations.k', 'C:\new'],
  'trap: an unknown escape': [pod(), constant({ string: '\\d+' }), 'metadata.annotations.k', REFUSED],
  'trap: an empty constant': [pod(), constant({}), 'metadata.annotations.k', '<no value>', 'PolicyNoValue'],
  'trap: no operation': [pod(), { template: { type: 'labels', path: 'k', value: { string: 'v' } } }, 'metadata.labels', DENIED, 'PolicyNoOperation'],
  'trap: removing a map': [labelled, template('labels', 'remove', { value: { stringMap: { a: '', z: '' } } }), 'metadata.labels', REFUSED],
  'trap: a dash in a dotted reference': [pod({}, { labels: { 'my-k': 'v' } }), reading({ from: 'current', path: 'metadata.labels.my-k' }), 'metadata.annotations.k', REFUSED],
  'trap: a slash in a reference': [pod({}, { labels: { 'x.io/n': 'v' } }), reading({ from: 'current', path: '/metadata/labels/x.io~1n' }), 'metadata.annotations.k', REFUSED],
  'trap: a dotted index': [pod(), reading({ from: 'current', path: 'spec.containers.0.name' }), 'metadata.annotations.k', REFUSED],
  'trap: a reference from nowhere': [pod(), reading({ path: 'kind' }), 'metadata.annotations.k', REFUSED],
  'trap: a patch into an empty map': [pod({}, { annotations: {} }), patching('add', '/metadata/annotations/k', 'v'), 'kind', DENIED, 'PolicyDenies'],
  'trap: a patch without its first slash': [pod(), patching('add', 'spec/hostname', 'h'), 'spec.hostname', undefined, 'PolicyNoEffect'],
  'trap: two tolerations': [tolerating(a), tolerate('add', b, c), 'spec.tolerations', REFUSED],
  'trap: two node terms': [pod(), affine('add', nodes('a', 'b')), 'spec.affinity', REFUSED],
  'trap: two anti-affinity terms': [pod({ affinity: avoiding('x') }), affine('add', avoiding('y', 'z')), 'spec.affinity', DENIED, 'PolicyOneEach'],
  'trap: two that agree': [pod({ affinity: avoiding('x') }), affine('add', avoiding('y', 'y')), 'spec.affinity', avoiding('y', 'x'), 'PolicyOneEach'],
  'trap: preferred pod affinity': [pod({ affinity: liking('x') }), affine('add', liking('y')), 'spec.affinity', DENIED, 'PolicyWrongList'],
  'trap: also with node terms in the same rule': [pod({ affinity: liking('x') }), affine('add', { ...liking('y'), nodeAffinity: { [PREFERRED]: [{ weight: 1, preference: term('a') }] } }), 'kind', DENIED, 'PolicyWrongList'],
  'trap: stale indexes': [tolerating(a, b, c), tolerate('remove', a, b), 'spec.tolerations', [b], 'PolicyRemoval'],
  'trap: no operator': [tolerating({ key: 'a', value: '1' }, b), tolerate('remove', { key: 'a', value: '1' }), 'spec.tolerations', DENIED, 'PolicyNoOperator'],
  'trap: nothing to compare': [tolerating({ operator: 'Exists' }, b), tolerate('remove', b), 'spec.tolerations', DENIED, 'PolicyDenies'],
  'trap: an unread unit': [sized({ limits: { memory: '500k' } }), oversell({ memoryFactor: '0.5' }), `${RESOURCES}.requests.memory`, '0', 'PolicyOversellNoLimit'],
  'trap: a factor out of range': [sized({ limits: { cpu: 1, memory: '1Mi' } }), oversell({ cpuFactor: '2', memoryFactor: '0.5' }), `${RESOURCES}.requests.cpu`, '2', 'PolicyFactorRange'],
};

test.each(Object.entries(ROWS))('%s', async (_name, [object, rule, path, value, reason]) => {
  const { at, reasons } = await applying(object, rule);
  expect(at(path)).toEqual(value);
  const expected = [
    rule.origin && 'PolicyUnreleased',
    value === REFUSED ? 'FieldValueInvalid' : reason,
  ];
  expect(reasons).toEqual(expected.filter(Boolean));
});

// oxfmt-ignore
test.each([
  ['trap: both lists of a section', bothLists('y')],
  ['trap: a slash and a dash', { 'x.io/part-of': 'v' }],
  ['trap: a quote', '{"a": "b"}\n'],
  ['trap: an unknown escape', '\\d+'],
  ['trap: no operation', { k: 'v' }],
  ['trap: removing a map', { b: '2' }],
  ['trap: a dash in a dotted reference', 'v'],
  ['trap: a slash in a reference', 'v'],
  ['trap: a dotted index', 'app'],
  ['trap: a reference from nowhere', 'Pod'],
  ['trap: two node terms', nodes('a', 'b')],
  ['trap: two anti-affinity terms', avoiding('y', 'z', 'x')],
  ['trap: preferred pod affinity', liking('y')],
  ['trap: stale indexes', [c]],
  ['trap: no operator', [b]],
  ['tolerations: nothing to remove', []],
  ['tolerations: no value to compare', [b]],
  ['affinity: remove an absent list', 'Pod'],
  ['oversell: no memory limit', 'Pod'],
  ['trap: rounding up', '500m'],
  ['trap: origin beside plaintext', 'h'],
  ['trap: the last origin wins', { a: '1', b: '1' }],
  ['trap: a slash', { 'x.io/name': 'v' }],
  ['trap: except to remove', {}],
  ['trap: a slash in a map', 'Pod'],
  ['trap: two tolerations', [b, c, a]],
  ['resources: a slash', 'Pod'],
])('the fix for “%s” works', async (name, value) => {
  const [object, rule, path] = ROWS[name];
  const { advice, documents } = await applying(object, rule);
  const [fix] = advice.find(({ fixes }) => fixes).fixes;
  const { at } = await run([object, applyIntents(documents[1].written, fix.intents)]);
  expect(at(path)).toEqual(value);
});

test('tolerations for a workload reach its pods beside their own, or overwrite them if told so', async () => {
  const object = workload('DaemonSet', { tolerations: [b] });
  const { advice, documents } = await applying(object, tolerate('add', a));
  const [toPods, asPatch] = advice[0].fixes;
  const fixed = ({ intents }) => run([object, applyIntents(documents[1].written, intents)]);
  expect((await fixed(toPods)).documents[0].pod.spec.tolerations).toEqual([a, b]);
  expect(asPatch.title).toContain('overwrites');
  expect((await fixed(asPatch)).at('spec.template.spec.tolerations')).toEqual([a]);
});

test('a damaged policy never throws, and a kept answer equals a fresh one', async () => {
  const analyzer = createAnalyzer();
  const pathsIn = (value, path) =>
    typeof value === 'object'
      ? [
          path,
          ...Object.entries(value).flatMap(([key, child]) =>
            pathsIn(child, [...path, Array.isArray(value) ? Number(key) : key]),
          ),
        ]
      : [path];
  const junk = fc.constantFrom(
    null,
    '',
    '/',
    '/metadata',
    '/spec/containers/0',
    '1e99',
    'remove',
    -1,
    true,
    [],
    {},
    [null],
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.values(ROWS)),
    fc.nat(),
    junk,
    async ([object, rule], pick, value) => {
      const written = JSON.parse(JSON.stringify(policy([rule], { selectors: [] })));
      const paths = pathsIn(written.spec, ['spec']);
      const text = textOf(
        object,
        workload('Deployment', {}, 'other'),
        applyIntents(written, [{ op: 'set', path: paths[pick % paths.length], value }]),
      );
      expect(await analyzer.analyze([{ name: '', text }], ALL)).toEqual(await analyze(text, ALL));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
}, 30_000);
