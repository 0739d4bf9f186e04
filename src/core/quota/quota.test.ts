// What each object counts for, and how many pods fit, are compared with a real cluster in tools/oracle/admission.
import { expect, test } from 'vitest';
import { checked, object, podSpec, workload } from '../admission/defaults/fixtures/manifests.ts';
import { analyze, createAnalyzer, readSnapshot } from '../index.ts';
import { partFor } from '../snapshot/part.ts';
import { objectsIn } from '../yaml/read.ts';

const quota = (hard) => object('v1', 'ResourceQuota', 'team', `spec: {hard: {${hard}}}`);
const CPU = quota('requests.cpu: 2');
const HALF = 'requests: {cpu: 500m}';
const pod = (name, resources = HALF) => object('v1', 'Pod', name, `spec: ${podSpec(resources)}`);
const app = (name, replicas, more = '') =>
  workload('Deployment', name, podSpec(HALF), `replicas: ${replicas}, ${more}`);
const RECREATE = 'strategy: {type: Recreate}';
const jobSpec = (count) =>
  `{parallelism: ${count}, template: {spec: ${podSpec(HALF, 'restartPolicy: Never')}}}`;
const job = (count) => object('batch/v1', 'Job', 'once', `spec: ${jobSpec(count)}`);
const cron = object(
  'batch/v1',
  'CronJob',
  'daily',
  `spec: {schedule: "@daily", jobTemplate: {spec: ${jobSpec(1)}}}`,
);
const autoscaler = (least, most) =>
  object(
    'autoscaling/v2',
    'HorizontalPodAutoscaler',
    'scaler',
    `spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, minReplicas: ${least}, maxReplicas: ${most}}`,
  );
const scaled = workload('Deployment', 'a', podSpec(HALF), RECREATE);

// oxfmt-ignore
test.each([
  ['all fit', [app('a', 3)], []],
  ['the later one goes short', [app('a', 3, RECREATE), app('b', 2)], ['b advice PodsRefused 2']],
  ['replicas crowd out a pod', [app('a', 4, RECREATE), pod('p')], ['p error ResourceQuota 500m']],
  ['a pod that is refused takes nothing', [pod('p', 'requests: {cpu: 3}'), app('a', 3)], ['p error ResourceQuota 3']],
  ['a container with no request', [workload('Deployment', 'a', podSpec())], ['a advice PodsRefused resources']],
  ['a value that did not decode', [workload('Deployment', 'a', podSpec('requests: {cpu: lots}'))], ['a error WrongType lots']],
  ['an object written twice counts once', [app('a', 3), app('a', 3)], ['a advice DuplicateObject a']],
  ['a rollout that is slowed', [app('a', 4)], ['a hint TightQuota 4']],
  ['a rollout that cannot start', [app('a', 3), pod('p')], ['a advice TightQuota 3']],
  ['an autoscaler that fits', [scaled, autoscaler(1, 4)], []],
  ['an autoscaler’s maximum', [scaled, autoscaler(1, 5)], ['scaler advice TightQuota 5']],
  ['an autoscaler’s minimum', [scaled, autoscaler(5, 6)], ['a advice PodsRefused spec']],
  ['a Job runs fewer at a time', [job(9)], ['once advice TightQuota 9']],
  ['a Job only delays others', [job(3), app('a', 3)], ['a advice TightQuota 3']],
  ['a Job that finds no room', [app('a', 4, RECREATE), job(2)], ['once advice PodsRefused 2']],
  ['a CronJob comes after all others', [cron, app('a', 4, RECREATE)], ['daily advice PodsRefused 1']],
])('%s', async (_name, objects, expected) => {
  expect((await checked([CPU, ...objects])).marks).toEqual(expected);
});

test('the quota’s status has what is used, and a workload how many of its pods fit', async () => {
  const { documents, found } = await checked([
    quota('requests.cpu: 2, configmaps: 5'),
    pod('p'),
    app('a', 5),
  ]);
  expect(documents[0].stored.status.used).toEqual({ 'requests.cpu': '2', configmaps: '1' });
  expect(documents[2]).toMatchObject({ verdict: 'accepted', podsRefused: true, podsThatFit: 3 });
  expect(found[0].message).toContain('Only 3 of its 5 pods');
});

test('what exists keeps its share, even of a quota that is too small for it', async () => {
  const [old, objects] = [pod('old', 'requests: {cpu: 3}'), [CPU, pod('new')]];
  const { marks } = await checked([...objects, old], { baselines: [old] });
  expect(marks).toEqual(['new error ResourceQuota 500m']);
});

test('a custom kind is counted under the plural of its definition', async () => {
  const definition = object(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    'mice.example.com',
    'spec: {group: example.com, scope: Namespaced, names: {kind: Mouse, plural: mice}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}',
  );
  const mice = ['a', 'b'].map((name) => object('example.com/v1', 'Mouse', name));
  const { marks } = await checked([definition, quota('count/mice.example.com: 1'), ...mice]);
  expect(marks).toEqual(['b error ResourceQuota b']);
});

test('an edit gives what a fresh check gives, and a new amount reviews no workload again', async () => {
  const analyzer = createAnalyzer();
  const pods = new Set();
  for (const [cpu, first] of [
    [2, 1],
    [1, 1],
    [1, 2],
    [9, 2],
    [2, 4],
    [2, 1],
  ]) {
    const text = [quota(`requests.cpu: ${cpu}`), app('a', first), app('b', 2), pod('p')].join(
      '---\n',
    );
    const analysis = await analyzer.analyze([{ name: '', text }]);
    expect(analysis).toEqual(await analyze(text));
    pods.add(analysis.documents[2].pod);
  }
  expect(pods.size).toBe(1);
});

/** A cluster whose quota is full with these pods of one controller. */
function fullWith(pods, kind, name, labels = '') {
  const metadata = `namespace: default, labels: {${labels}}, ownerReferences: [{kind: ${kind}, name: ${name}, controller: true}]`;
  const running = Array.from(
    { length: pods },
    (_, index) =>
      `apiVersion: v1\nkind: Pod\nmetadata: {name: pod-${index}, ${metadata}}\nspec: ${podSpec()}\n`,
  );
  const full = `apiVersion: v1
kind: ResourceQuota
metadata: {name: team, namespace: default}
spec: {hard: {pods: '${pods}'}}
status: {hard: {pods: '${pods}'}, used: {pods: '${pods}'}}
`;
  return readSnapshot([full, ...running].join('---\n'));
}

test.each([
  ['Deployment', '', 'rejected'],
  ['Deployment', 'replicas: 1', 'accepted'],
  ['DaemonSet', '', 'rejected'],
])('beside a running %s with {%s}, one more pod is %s', async (kind, spec, verdict) => {
  const snapshot =
    kind === 'DaemonSet'
      ? fullWith(3, kind, 'web')
      : fullWith(3, 'ReplicaSet', 'web-abc', 'pod-template-hash: abc');
  const text = `${workload(kind, 'web', podSpec(), spec)}\n---\n${pod('new')}`;
  expect((await analyze(text, { snapshot })).documents[1].verdict).toBe(verdict);
});

test('the running pods of a Rollout give way to those that it asks for', async () => {
  const snapshot = fullWith(1, 'ReplicaSet', 'web-abc', 'rollouts-pod-template-hash: abc');
  const rollout = workload('Rollout', 'web', podSpec()).replace('apps/v1', 'argoproj.io/v1alpha1');
  const isRefused = async (text, cluster) =>
    (await analyze(text, { snapshot: cluster })).documents[0].podsRefused;
  const part = partFor(snapshot, objectsIn(rollout));
  expect(await isRefused(rollout, snapshot)).toBe(false);
  expect(await isRefused(rollout, part)).toBe(false);
  expect(await isRefused(rollout.replace('name: web', 'name: other'), snapshot)).toBe(true);
});
