import { expect, test } from 'vitest';
import { schemaForEditing } from '../admission/kruise/editing.ts';
import { reviewed, sample } from '../../../tools/kruise/samples.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { edited } from '../yaml/fixtures/edited.ts';
import { readDocument } from '../yaml/read.ts';
import { stringify } from '../yaml/write.ts';
import { analyze, place, readCluster } from '../index.ts';
import { convertKind } from './convert.ts';
import { keyOrder } from './key-order.ts';
import { newObject } from './new-object.ts';
import { titleOf, WORKLOAD_KINDS, workloadKindOf } from '../schema/kinds.ts';

const kruise = schemaForEditing();
const schema = {
  ...kruise,
  kind: (...id) => builtInSchema.kind(...id) ?? kruise.kind(...id),
};
const read = (text) => readDocument(text).objects[0].value;

function convert(text, title) {
  const to = WORKLOAD_KINDS.find((one) => titleOf(one) === title);
  const { intents, dropped } = convertKind(read(text), workloadKindOf(read(text)), to, schema);
  const converted = edited(text, intents, { order: keyOrder });
  return { text: converted, spec: read(converted).spec, dropped };
}

const KRUISE = [
  'CloneSet',
  'Advanced StatefulSet',
  'Advanced DaemonSet',
  'BroadcastJob',
  'UnitedDeployment',
];
const ALL = [...KRUISE, 'Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'CronJob', 'Pod'];
const PAIRS = ALL.flatMap((from) => ALL.map((to) => [from, to])).filter((pair) =>
  pair.some((one) => KRUISE.includes(one)),
);
const DEPLOYMENT = sample('Deployment', { replicas: 3 }).replace(
  'nginx:1.27',
  'nginx:1.27 # pinned',
);

test.each(PAIRS)('%s to %s is accepted, and keeps the pod as written', async (from, to) => {
  const { text } = convert(convert(DEPLOYMENT, from).text, to);
  expect(titleOf(workloadKindOf(read(text)))).toBe(to);
  expect(await reviewed(text)).toMatchObject({ verdict: 'accepted', findings: [] });
  expect(text).toContain('nginx:1.27 # pinned');
});

test('a rolling update keeps its pace in a CloneSet, and back', () => {
  const rollingUpdate = { maxSurge: 1, maxUnavailable: 0 };
  const cloneSet = convert(
    sample('Deployment', { strategy: { type: 'RollingUpdate', rollingUpdate } }),
    'CloneSet',
  );
  expect([cloneSet.spec.updateStrategy, cloneSet.spec.strategy, cloneSet.dropped]).toEqual([
    rollingUpdate,
    undefined,
    [],
  ]);
  expect(convert(cloneSet.text, 'Deployment').spec.strategy).toEqual({ rollingUpdate });
});

test('a namesake loses only the settings that it lacks', () => {
  const advanced = sample('StatefulSet', {
    RU: { partition: 2, podUpdatePolicy: 'ReCreate', minReadySeconds: 5 },
  });
  const { spec, dropped } = convert(advanced, 'StatefulSet');
  expect([spec.updateStrategy, spec.minReadySeconds, dropped]).toEqual([
    { rollingUpdate: { partition: 2 } },
    5,
    ['podUpdatePolicy'],
  ]);
});

test('a strategy of a type that the new kind lacks is dropped, and named', () => {
  expect(
    convert(sample('CloneSet', { 'updateStrategy.type': 'InPlaceOnly' }), 'StatefulSet').dropped,
  ).toEqual(['updateStrategy']);
});

test('a UnitedDeployment holds the kind that it was made from', () => {
  const { spec } = convert(
    sample('CloneSet', { replicas: 6, 'updateStrategy.type': 'InPlaceOnly' }),
    'UnitedDeployment',
  );
  expect([spec.replicas, spec.template.cloneSetTemplate.spec.updateStrategy]).toEqual([
    6,
    { type: 'InPlaceOnly' },
  ]);
});

test.each(kruise.kinds())('a new $kind in $apiVersion is accepted', async (id) => {
  const object = newObject(id, undefined, [], schema);
  expect(object).toMatchObject(id);
  expect(await reviewed(stringify(object))).toMatchObject({ verdict: 'accepted', findings: [] });
});

test('each new SidecarSet injects beside the others, and into no job', async () => {
  const existing = [
    sample('BroadcastJob', { 'template.metadata.labels.app': 'task' }),
    sample('Deployment'),
  ].map(read);
  const id = { apiVersion: 'apps.kruise.io/v1alpha1', kind: 'SidecarSet' };
  for (let sets = 0; sets < 2; sets++) existing.push(newObject(id, existing[0], existing, schema));
  const { pod, diagnostics } = await reviewed(existing.slice(1).map((one) => stringify(one)));
  expect(pod.spec.containers.map(({ name }) => name)).toEqual(['sidecar', 'sidecar-2', 'web']);
  expect(diagnostics.filter(({ hint }) => !hint)).toEqual([]);
});

test('a new UnitedDeployment runs on nodes whatever their zones are called', async () => {
  const object = newObject(
    { apiVersion: 'apps.kruise.io/v1alpha1', kind: 'UnitedDeployment' },
    undefined,
    [],
    schema,
  );
  const node =
    'apiVersion: v1\nkind: Node\nmetadata: {name: a}\nstatus: {allocatable: {cpu: 4, memory: 8Gi, pods: 110}}\n';
  const placement = place((await analyze(stringify(object))).documents, readCluster(node));
  expect(placement.explain(0, 0)).toMatchObject([{ reasons: [] }]);
});
