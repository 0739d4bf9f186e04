import { expect, test } from 'vitest';
import { patched, readBases } from '../../../tools/oracle/manifests.ts';
import { formatPath } from '../base/path.ts';
import { createInspector } from '../pipeline/analyzer.ts';
import { describeUpdate } from './describe.ts';

const bases = readBases();
// The rules of most kinds load only for a workspace that has one of them.
const text = 'apiVersion: apps/v1\nkind: StatefulSet';
const tryOut = await createInspector().tryOutIn([{ name: '', text }]);

function describe(base, previous, set) {
  const baseline = patched(bases.get(base), previous);
  return describeUpdate(patched(baseline, set), baseline, tryOut);
}

const summary = ({ changes }) =>
  changes.map(({ origin, type, trail }) => `${origin} ${type} ${trail.slice(-2).join('.')}`);

test('spelling out defaults and respelling amounts changes nothing', () => {
  const { changes } = describe(
    'Deployment',
    { 'container.resources.limits.cpu': 1 },
    { 'container.resources.limits.cpu': '1000m', 'spec.replicas': 1, 'pod.volumes': [] },
  );
  expect(changes).toEqual([]);
});

test('defaults inside a new block show apart from it', () => {
  const update = describe('Deployment', {}, { 'container.ports': [{ containerPort: 80 }] });
  expect(summary(update)).toEqual(['edit added app.ports', 'default added 80.protocol']);
  expect(update.changes[0].after).toEqual([{ containerPort: 80 }]);
});

test('what the server puts back or takes away is a default', () => {
  const set = { 'spec.replicas': null, 'spec.strategy.type': 'Recreate' };
  expect(summary(describe('Deployment', { 'spec.replicas': 3 }, set)).sort()).toEqual([
    'default changed spec.replicas',
    'default removed strategy.rollingUpdate',
    'edit changed strategy.type',
  ]);
});

test('list items are followed by name', () => {
  const [a, b, c, d] = ['A', 'B', 'C', 'D'].map((name) => ({ name, value: 'old' }));
  const env = [d, c, { ...a, value: 'new' }];
  const update = describe('Deployment', { 'container.env': [a, b, c] }, { 'container.env': env });
  expect(summary(update)).toEqual([
    'edit reordered app.env',
    'edit added env.D',
    'edit changed A.value',
    'edit removed env.B',
  ]);
  expect(formatPath(update.changes[2].path)).toBe('spec.template.spec.containers[0].env[2].value');
});

test('names every frozen field where the server only says spec', () => {
  const set = {
    'container.image': 'nginx:1.28',
    'spec.serviceName': 'other',
    'spec.minReadySeconds': -1,
    'spec.volumeClaimTemplates[0].spec.resources.requests.storage': '2Gi',
  };
  const frozen = describe('full StatefulSet', {}, set).changes.filter((change) => change.frozen);
  expect(frozen.map(({ trail }) => trail.join('.')).sort()).toEqual([
    'spec.serviceName',
    'spec.volumeClaimTemplates.data.spec.resources.requests.storage',
  ]);
});

const image = { 'container.image': 'nginx:1.28' };
const init = (restartPolicy?) => ({
  'pod.initContainers': [{ name: 'proxy', image: 'envoy:1', restartPolicy }],
});
const initImage = { 'pod.initContainers[0].image': 'envoy:2' };
const scaled = (replicas) => ({ 'spec.replicas': replicas });
const onDelete = { 'spec.updateStrategy.type': 'OnDelete' };
const partition = (value) => ({ 'spec.updateStrategy.rollingUpdate.partition': value });

test.each([
  ['Deployment', { 'spec.replicas': 10 }, image, 'yes', '3 extra and 2 unavailable'],
  ['Deployment', { 'spec.strategy.type': 'Recreate' }, image, 'yes', 'Every pod stops'],
  ['Deployment', { 'spec.paused': true }, image, 'later', 'paused'],
  ['Deployment', { 'spec.paused': true }, { 'spec.paused': false }, 'unknown', 'earlier one'],
  ['Deployment', {}, { 'spec.replicas': 3 }, 'no', 'adds 2 pods'],
  ['Deployment', {}, { 'metadata.labels.tier': 'front' }, 'no', 'template is the same'],
  ['Deployment', { 'spec.replicas': 0 }, image, 'no', 'no replicas'],
  ['Deployment', scaled(3), { ...image, ...scaled(0) }, 'yes', 'removes all 3 pods.'],
  ['Deployment', scaled(3), { ...image, ...scaled(1) }, 'yes', 'removes 2 of 3 pods. A rolling'],
  ['Deployment', scaled(3), scaled(null), 'yes', 'removes 2 of 3 pods.'],
  ['Deployment', scaled(0), { ...image, ...scaled(2) }, 'no', 'adds 2 pods'],
  ['ReplicaSet', scaled(3), { ...image, ...scaled(2) }, 'yes', 'removes 1 of 3 pods.'],
  ['StatefulSet', scaled(3), { ...image, ...scaled(1) }, 'yes', ': web-2 and web-1. web-0 is'],
  ['StatefulSet', scaled(3), { ...image, ...scaled(0) }, 'yes', ': web-2 down to web-0.'],
  ['full StatefulSet', {}, image, 'yes', 'from web-3 down to web-2'],
  ['StatefulSet', partition(1), image, 'later', 'holds back every pod'],
  ['StatefulSet', onDelete, image, 'later', 'OnDelete'],
  ['DaemonSet', {}, image, 'yes', 'at most 1 node'],
  ['full DaemonSet', {}, image, 'yes', '10% of the nodes'],
  ['ReplicaSet', {}, image, 'later', 'from now on'],
  ['CronJob', {}, image, 'later', 'next Job'],
  ['Job', {}, { 'spec.suspend': true }, 'yes', 'deletes its running pods'],
  ['Pod', {}, image, 'yes', 'starts app again'],
  ['Pod', {}, { 'metadata.labels.tier': 'front' }, 'no', 'No container'],
  ['Pod', init('Always'), initImage, 'yes', 'starts proxy again'],
  ['Pod', init(), initImage, 'no', 'No container'],
  ['ConfigMap', {}, { 'data.a': 'b' }, 'no', 'Mounted files'],
])('%s %j then %j: restart %s', (base, previous, set, restart, detail) => {
  expect(describe(base, previous, set).rollout).toMatchObject({
    restart,
    detail: expect.stringContaining(detail),
  });
});

test('says when apply keeps what the manifest leaves out', () => {
  const manifest = bases.get('ConfigMap');
  const created = patched(manifest, { 'metadata.uid': '1', 'data.a': 'b' });
  expect(describeUpdate(manifest, created, tryOut)).toMatchObject({
    changes: [],
    keepsOmitted: true,
  });
  expect(describeUpdate(created, created, tryOut).keepsOmitted).toBe(false);
});

test('a value that did not decode does not read as removed', () => {
  const memory = 'container.resources.limits.memory';
  expect(describe('Deployment', { [memory]: '1Gi' }, { [memory]: '512MB' })).toBeUndefined();
});

test('says when the baseline could not exist', () => {
  expect(describe('Deployment', { 'spec.replicas': -1 }, {}).isBaselineRejected).toBe(true);
  expect(describe('Deployment', {}, { 'spec.replicas': -1 }).isBaselineRejected).toBe(false);
});
