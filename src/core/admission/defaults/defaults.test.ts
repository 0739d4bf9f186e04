// The decisions and stored objects are compared with a real server in tools/oracle/admission.
import { expect, test } from 'vitest';
import { analyze, applyFix, place, readCluster } from '../../index.ts';
import { listingOf } from '../../origins/listing.ts';
import { createInspector } from '../../pipeline/analyzer.ts';
import { checked, object, podSpec, workload } from './fixtures/manifests.ts';

const pod = (...parts) => object('v1', 'Pod', 'web', `spec: ${podSpec(...parts)}`);
const web = (...parts) => workload('Deployment', 'web', podSpec(...parts));
const range = (item) => object('v1', 'LimitRange', 'modest', `spec: {limits: [{${item}}]}`);
const MODEST = range('type: Container, default: {memory: 256Mi}, max: {memory: 2Gi}');
const SANDBOX = object(
  'node.k8s.io/v1',
  'RuntimeClass',
  'sandbox',
  'handler: runsc\nscheduling: {nodeSelector: {pool: sandbox}}',
);

test('a limit beyond the range is marked, names its bound, and is mended by the fix', async () => {
  const { text, marks, found, last } = await checked([
    MODEST,
    web('limits: {memory: 3Gi}, requests: {memory: 1Gi}'),
  ]);
  expect(marks).toEqual(['web advice PodsRefused 3Gi']);
  expect(found[0].by.place.path).toEqual(['spec', 'limits', 0, 'max', 'memory']);
  const { documents } = await analyze(applyFix(text, last, found[0].fixes[0]));
  expect(documents[1]).toMatchObject({ verdict: 'accepted', podsRefused: false });
});

test('a default limit below the request is blamed on its range', async () => {
  const { marks, found } = await checked([MODEST, pod('requests: {memory: 1Gi}')]);
  expect(marks).toEqual(['web error FieldValueInvalid 1Gi']);
  expect(found[0].message).toContain('After LimitRange modest');
});

const claims =
  'volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 9Gi}}}}]';
const template = object(
  'v1',
  'PodTemplate',
  'web',
  `template: {spec: ${podSpec('limits: {memory: 3Gi}')}}`,
);

// oxfmt-ignore
test.each([
  ['a priority with no class', true, [web('', 'priority: 5')]],
  ['an overhead with no class', true, [web('', 'overhead: {cpu: 1}')]],
  ['classes and an account that are not here', false, [web('', 'priority: 5, priorityClassName: a, runtimeClassName: b, overhead: {cpu: 1}, serviceAccountName: c')]],
  ['a selector against its runtime', true, [SANDBOX, web('', 'runtimeClassName: sandbox, nodeSelector: {pool: a}')]],
  ['a claim template beyond its range', true, [range('type: PersistentVolumeClaim, max: {storage: 1Gi}'), workload('StatefulSet', 'db', podSpec(), claims)]],
  ['a range in another namespace', false, [MODEST.replace('modest', 'modest, namespace: b'), web('limits: {memory: 3Gi}')]],
  ['a range that is itself refused', false, [range('type: Container, min: {memory: 4Gi}, max: {memory: 2Gi}'), web('limits: {memory: 3Gi}')]],
  ['a template that makes no pod', false, [MODEST, template], { podSecurity: 'restricted' }],
  ['Pod Security', true, [web()], { podSecurity: 'restricted' }],
  ['plugins that are off', false, [MODEST, web('limits: {memory: 3Gi}')], { defaultAdmission: false }],
  ['advice that is silenced', false, [MODEST, web('limits: {memory: 3Gi}')], { silence: ['PodsRefused:Deployment/web'] }],
])('with %s, that pods are refused is %s', async (_name, podsRefused, objects, options = {}) => {
  expect((await checked(objects, options)).last).toMatchObject({ verdict: 'accepted', podsRefused });
});

test('an injected sidecar gets the default limit and the token too', async () => {
  const sidecar = object(
    'apps.kruise.io/v1alpha1',
    'SidecarSet',
    'logs',
    'spec: {selector: {matchLabels: {app: web}}, containers: [{name: log, image: "log:1"}]}',
  );
  const { last } = await checked([MODEST, sidecar, web()]);
  expect(last.pod.spec.containers.find(({ name }) => name === 'log')).toMatchObject({
    resources: { limits: { memory: '256Mi' } },
    volumeMounts: [{ mountPath: '/var/run/secrets/kubernetes.io/serviceaccount' }],
  });
});

async function podOrigins(...objects) {
  const [inspector, files] = [createInspector(), [{ name: '', text: objects.join('---\n') }]];
  const { documents } = await inspector.analyze(files);
  const { pod: traced } = await inspector.originsIn(files, undefined, documents.at(-1));
  const { text, spans } = listingOf(traced.root);
  return spans.map(({ line, origin }) => `${text.split('\n')[line].trim()} ← ${origin.label}`);
}

test('each added value is credited, also where no verdict needs the pod', async () => {
  expect(await podOrigins(web())).toEqual(
    expect.arrayContaining([
      'serviceAccountName: default ← ServiceAccount admission',
      'priority: 0 ← Priority admission',
      'tolerationSeconds: 300 ← DefaultTolerationSeconds admission',
    ]),
  );
  expect(await podOrigins(MODEST, SANDBOX, web('', 'runtimeClassName: sandbox'))).toEqual(
    expect.arrayContaining([
      'memory: 256Mi ← LimitRange modest',
      'pool: sandbox ← RuntimeClass sandbox',
    ]),
  );
  const daemon = await podOrigins(workload('DaemonSet', 'agent', podSpec()));
  expect(daemon.join()).not.toContain('tolerationSeconds');
});

test('placement sees the requests of a range and the selector of a runtime', async () => {
  const node = (name, pool, memory) =>
    `apiVersion: v1\nkind: Node\nmetadata: {name: ${name}, labels: {pool: ${pool}}}\nstatus: {allocatable: {cpu: 1, memory: ${memory}, pods: 9}}\n`;
  const nodes = [node('a', 'sandbox', '1Gi'), node('b', 'sandbox', '200Mi'), node('c', 'x', '1Gi')];
  const { documents } = await checked([MODEST, SANDBOX, web('', 'runtimeClassName: sandbox')]);
  const verdicts = place(documents, readCluster(nodes.join('---\n'))).explain(0, 0);
  expect(verdicts.filter(({ reasons }) => reasons.length === 0)).toMatchObject([{ node: 'a' }]);
});
