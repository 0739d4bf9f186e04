import { describe, expect, test } from 'vitest';
import { nested, sample } from '../../../tools/kruise/samples.ts';
import { createAnalyzer } from '../index.ts';
import { readDocument } from '../yaml/read.ts';
import { describeUpdate } from './describe.ts';
import { paceOf } from './pace.ts';

const C = 'containers.0';

describe('what an update does to pods', () => {
  const IMAGE = { 'container.image': 'nginx:2' };
  const inPlace = { 'updateStrategy.type': 'InPlaceIfPossible', replicas: 3 };
  const gated = {
    'RU.podUpdatePolicy': 'InPlaceIfPossible',
    'pod.readinessGates': [{ conditionType: 'InPlaceUpdateReady' }],
  };
  const united = {
    template: { cloneSetTemplate: nested({ updateStrategy: { type: 'InPlaceOnly' } }) },
  };
  // oxfmt-ignore
  test.each([
    ['CloneSet', {}, IMAGE, 'yes'],
    ['CloneSet', inPlace, IMAGE, 'in place'],
    ['CloneSet', inPlace, { 'template.metadata.labels.tier': 'a' }, 'in place'],
    ['CloneSet', inPlace, { ...IMAGE, 'container.args': ['a'] }, 'yes'],
    ['CloneSet', inPlace, { ...IMAGE, 'updateStrategy.partition': '100%' }, 'later'],
    ['CloneSet', inPlace, { ...IMAGE, 'updateStrategy.partition': '80%' }, 'in place'],
    ['CloneSet', inPlace, { ...IMAGE, 'updateStrategy.paused': true }, 'later'],
    ['CloneSet', { ...inPlace, 'updateStrategy.partition': 2 }, { 'updateStrategy.partition': 1 }, 'unknown'],
    ['CloneSet', {}, { replicas: 2 }, 'no'],
    ['StatefulSet', gated, IMAGE, 'in place'],
    ['StatefulSet', { 'updateStrategy.type': 'OnDelete' }, IMAGE, 'later'],
    ['DaemonSet', {}, IMAGE, 'yes'],
    ['DaemonSet', { 'RU.rollingUpdateType': 'InPlaceIfPossible' }, IMAGE, 'in place'],
    ['BroadcastJob', {}, IMAGE, 'later'],
    ['UnitedDeployment', united, { 'template.cloneSetTemplate.spec.template.spec.containers.0.image': 'nginx:2' }, 'in place'],
    ['UnitedDeployment', {}, { 'template.statefulSetTemplate.spec.template.spec.containers.0.image': 'nginx:2' }, 'yes'],
    ['SidecarSet', {}, { [`${C}.image`]: 'fluent-bit:4' }, 'in place'],
    ['SidecarSet', {}, { [`${C}.image`]: 'fluent-bit:4', [`${C}.args`]: ['a'] }, 'later'],
  ])('%s from %j to %j: %s', async (kind, old, changes, restart) => {
    const [before, after] = [sample(kind, old), sample(kind, { ...old, ...changes })];
    const tryOut = await createAnalyzer().tryOutIn([{ name: '', text: after }]);
    const [written, baseline] = [after, before].map((text) => readDocument(text).objects[0].value);
    expect(describeUpdate(written, baseline, tryOut)).toMatchObject({ isRejected: false, rollout: { restart } });
  });
});

test.each([
  ['CloneSet', 'partition', { partition: '80%' }, 2],
  ['CloneSet', 'partition', { partition: '100%' }, 3],
  ['CloneSet', 'maxUnavailable', { maxUnavailable: '20%' }, 1],
  ['CloneSet', 'maxUnavailable', { maxUnavailable: '20%', maxSurge: '1%' }, 0],
  ['StatefulSet', 'maxUnavailable', { maxUnavailable: '50%' }, 1],
])('in a %s of 3 pods, the %s of %j is %i', (kind, key, settings, pods) => {
  const text = sample(kind, { [kind === 'CloneSet' ? 'updateStrategy' : 'RU']: settings });
  expect(paceOf(readDocument(text).objects[0].value, 3)[key]).toBe(pods);
});
