import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyze, readSnapshot } from '../index.ts';
import { objectsIn } from '../yaml/read.ts';
import { printSnapshot } from './format.ts';
import { partFor } from './part.ts';

const object = (apiVersion, kind, metadata, rest = {}) => ({ apiVersion, kind, metadata, ...rest });
const textOf = (...objects) => objects.map((one) => JSON.stringify(one)).join('\n---\n');
const ADMISSION = 'admissionregistration.k8s.io/v1';
const podSpec = (more = {}) => ({ containers: [{ name: 'app', image: 'app:1' }], ...more });
const pod = (namespace, more) =>
  object('v1', 'Pod', { name: 'new', namespace }, { spec: podSpec(more) });
const deployment = (name, replicas, more) =>
  object(
    'apps/v1',
    'Deployment',
    { name, namespace: 'shop' },
    {
      spec: {
        replicas,
        selector: { matchLabels: { app: name } },
        template: { metadata: { labels: { app: name } }, spec: podSpec(more) },
      },
    },
  );
const running = (name) =>
  object(
    'v1',
    'Pod',
    {
      name,
      namespace: 'shop',
      labels: { app: 'web', 'pod-template-hash': 'abc' },
      ownerReferences: [{ kind: 'ReplicaSet', name: 'web-abc', controller: true }],
    },
    { spec: podSpec() },
  );
const hook = {
  name: 'guard.example.com',
  rules: [
    { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['configmaps'] },
  ],
  namespaceSelector: { matchLabels: { guarded: 'yes' } },
};
const schema = {
  type: 'object',
  properties: {
    spec: {
      type: 'object',
      properties: { description: { type: 'integer', description: 'A number' } },
    },
  },
};

const PASTE = readSnapshot(
  textOf(
    object('v1', 'Namespace', { name: 'shop', labels: { guarded: 'yes' } }),
    object('v1', 'Namespace', {
      name: 'vault',
      labels: { 'pod-security.kubernetes.io/enforce': 'baseline' },
    }),
    object('v1', 'Service', { name: 'web2', namespace: 'shop' }),
    object('scheduling.k8s.io/v1', 'PriorityClass', { name: 'high' }, { value: 9 }),
    object(
      'v1',
      'ResourceQuota',
      { name: 'all', namespace: 'shop' },
      { spec: { hard: { pods: '4' } }, status: { hard: { pods: '4' }, used: { pods: '3' } } },
    ),
    running('web-abc-1'),
    running('web-abc-2'),
    object(ADMISSION, 'ValidatingWebhookConfiguration', { name: 'guard' }, { webhooks: [hook] }),
    object(
      'kyverno.io/v1',
      'ClusterPolicy',
      { name: 'names' },
      { spec: { rules: [{ match: { any: [{ resources: { kinds: ['Secret'] } }] } }] } },
    ),
    object(
      'apiextensions.k8s.io/v1',
      'CustomResourceDefinition',
      { name: 'widgets.example.com' },
      {
        spec: {
          group: 'example.com',
          scope: 'Namespaced',
          names: { kind: 'Widget', plural: 'widgets' },
          conversion: { strategy: 'Webhook' },
          versions: [
            { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: schema } },
          ],
        },
      },
    ),
  ),
);
const WHOLE = {
  ...PASTE,
  version: 'v1.33.4-eks-1',
  apis: {
    v1: ['ConfigMap', 'Namespace', 'PersistentVolumeClaim', 'Pod', 'Secret', 'Service'],
    'apps/v1': ['Deployment'],
    'networking.k8s.io/v1': ['Ingress'],
    'example.com/v1': ['Widget'],
    'down.example.com/v1': null,
  },
  listed: [
    'APIs',
    'Namespace',
    'PersistentVolume',
    'PriorityClass',
    'ServiceAccount',
    'StorageClass',
  ],
};

async function answer(snapshot, ...objects) {
  const { documents, diagnostics } = await analyze(textOf(...objects), { snapshot });
  const { verdict, podsRefused } = documents.at(-1);
  const reasons = diagnostics.filter(({ hint }) => !hint).map(({ reason }) => reason);
  return [podsRefused ? 'no pods' : verdict, ...reasons].join(' ');
}

const named = (apiVersion, kind, rest, namespace = 'shop') =>
  object(apiVersion, kind, { name: 'a', namespace }, rest);
const claim = named('v1', 'PersistentVolumeClaim', {
  spec: {
    accessModes: ['ReadWriteOnce'],
    storageClassName: 'fast',
    resources: { requests: { storage: '1Gi' } },
  },
});
const service = named('v1', 'Service', { spec: { ports: [{ port: 80 }] } });
const ingress = named('networking.k8s.io/v1', 'Ingress', {
  spec: { defaultBackend: { service: { name: 'web2', port: { number: 80 } } } },
});

describe.each([
  ['a missing namespace', [pod('shpo')], 'rejected NamespaceLifecycle', 'accepted'],
  [
    'a namespace among the files',
    [object('v1', 'Namespace', { name: 'new' }), pod('new')],
    'accepted',
  ],
  ['a class that it has', [pod('shop', { priorityClassName: 'high' })], 'accepted'],
  [
    'a missing class',
    [pod('shop', { priorityClassName: 'hihg' })],
    'rejected Priority',
    'accepted',
  ],
  [
    'a workload’s missing account',
    [deployment('api', 1, { serviceAccountName: 'api' })],
    'no pods PodsRefused',
    'accepted TightQuota',
  ],
  ['a missing storage class', [claim], 'no pods PodsRefused', 'accepted'],
  [
    'labels that a manifest leaves alone',
    [object('v1', 'Namespace', { name: 'vault' }), pod('vault', { hostPID: true })],
    'rejected PodSecurity: host namespaces',
  ],
  ['the last pod of a quota', [deployment('api', 1)], 'accepted TightQuota'],
  ['one pod more', [deployment('api', 2)], 'no pods PodsRefused'],
  ['a workload that runs already', [deployment('web', 2)], 'accepted'],
  ['that workload, scaled too far', [deployment('web', 4)], 'no pods PodsRefused'],
  ['what a webhook sees', [named('v1', 'ConfigMap')], 'unchecked Webhook'],
  ['what it does not', [named('v1', 'ConfigMap', {}, 'vault')], 'accepted'],
  ['what Kyverno sees', [named('v1', 'Secret')], 'unchecked PolicyEngine'],
  ['a defined kind', [named('example.com/v1', 'Widget', { spec: { description: 1 } })], 'accepted'],
  [
    'a wrong value in it',
    [named('example.com/v1', 'Widget', { spec: { description: 'x' } })],
    'rejected FieldValueTypeInvalid',
  ],
  [
    'a kind that is not installed',
    [named('other.example.com/v1', 'Thing')],
    'rejected UnknownKind',
    'unchecked NoDefinition',
  ],
  ['an API that did not answer', [named('down.example.com/v1', 'Thing')], 'unchecked NoDefinition'],
  [
    'a name that is no slip',
    [{ ...service, metadata: { name: 'web', namespace: 'shop' } }, ingress],
    'accepted',
  ],
])('%s', (_title, objects, whole, pasted = whole) => {
  test('with a snapshot', async () => expect(await answer(WHOLE, ...objects)).toBe(whole));
  test('with a paste', async () => expect(await answer(PASTE, ...objects)).toBe(pasted));
  test('with the part in a link', async () =>
    expect(await answer(partFor(WHOLE, objects), ...objects)).toBe(whole));
});

test('an annotation that a snapshot did not look for is unknown, and not absent', async () => {
  const resourceRules = [
    { apiGroups: [''], apiVersions: ['v1'], operations: ['*'], resources: ['services'] },
  ];
  const expression = "namespaceObject.metadata.?annotations[?'owner'].hasValue()";
  const owned = (kind, spec) => object(ADMISSION, kind, { name: 'owned' }, { spec });
  const rules = [
    owned('ValidatingAdmissionPolicy', {
      matchConstraints: { resourceRules },
      validations: [{ expression }],
    }),
    owned('ValidatingAdmissionPolicyBinding', { policyName: 'owned', validationActions: ['Deny'] }),
  ];
  const shop = (annotations) => object('v1', 'Namespace', { name: 'shop', annotations });
  const clusterOf = (...objects) => readSnapshot(textOf(...objects));
  expect(await answer(clusterOf(shop({ owner: 'a' })), ...rules, service)).toBe(
    'unchecked AdmissionPolicyNotChecked',
  );
  expect(await answer(clusterOf(shop({ owner: 'a' }), ...rules), service)).toBe('accepted');
  expect(await answer(clusterOf(shop(), ...rules), service)).toBe('rejected AdmissionPolicyDenied');
});

test('as many ConfigMaps as a full quota has counted may be updates, and the rest are new', async () => {
  const hard = { configmaps: '3' };
  const where = { name: 'all', namespace: 'shop' };
  const full = object('v1', 'ResourceQuota', where, {
    spec: { hard },
    status: { hard, used: hard },
  });
  const maps = ['a', 'b', 'c'].map((name) => object('v1', 'ConfigMap', { ...where, name }));
  const { documents } = await analyze(textOf(...maps), { snapshot: readSnapshot(textOf(full)) });
  // The third that is counted is kube-root-ca.crt.
  expect(documents.map(({ verdict }) => verdict)).toEqual(['unchecked', 'unchecked', 'rejected']);
});

test('a link has nothing of other namespaces, and makes nothing else missing', async () => {
  const part = partFor(WHOLE, [named('v1', 'Service', {}, 'vault')]);
  expect(JSON.stringify(part.objects)).not.toMatch(/shop|Widget|high|guard/);
  expect(await answer(part, pod('shop', { priorityClassName: 'high' }))).toBe('accepted');
});

test('nothing that was planted in a cluster is kept', () => {
  const installed = fs.readFileSync('tools/oracle/snapshot/installed.yaml', 'utf8');
  const { metadata, spec } = objectsIn(installed).find(({ kind }) => kind === 'Deployment');
  const more = [
    object('v1', 'Pod', metadata, {
      spec: spec.template.spec,
      status: { message: 'planted-status' },
    }),
    object(
      'v1',
      'ConfigMap',
      { name: 'allowed', namespace: 'a' },
      { data: { types: 'ClusterIP' } },
    ),
    object(
      'v1',
      'ConfigMap',
      { name: 'allowed', namespace: 'b' },
      { data: { password: 'planted-Zq81x' } },
    ),
  ];
  const snapshot = readSnapshot(`${installed}---\n${textOf(...more)}`);
  expect(printSnapshot(snapshot).match(/planted\S*/g)).toBeNull();
  expect(snapshot.objects.ConfigMap).toEqual([more[1]]);
  expect(Object.keys(snapshot.leftOut)).toEqual(['ConfigMap b/allowed']);
});

test('the file reads back the same, in whatever order the objects came', () => {
  const all = Object.values(PASTE.objects).flat();
  const shuffled = fc.shuffledSubarray(all, { minLength: all.length });
  fc.assert(
    fc.property(shuffled, (objects) => {
      const text = printSnapshot({ ...WHOLE, objects: readSnapshot(textOf(...objects)).objects });
      expect(text).toBe(printSnapshot(WHOLE));
      expect(readSnapshot(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(WHOLE);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('a snapshot’s file is not checked as manifests', async () => {
  expect((await analyze(printSnapshot(WHOLE))).documents).toEqual([]);
});

test.each([
  [printSnapshot(WHOLE).slice(0, 900), 'damaged or cut short'],
  ['{"manifestDesignerCluster": 2}', 'newer Manifest Designer'],
  ['apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Node\n', 'looks cut off'],
  ['apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n', 'nothing that describes a cluster'],
  ['NAME STATUS\nshop Active\n', '-o yaml'],
])('refuses what will not do, %#', (text, message) => {
  expect(() => readSnapshot(text)).toThrow(message);
});

test('a class that is a policy’s parameter stays the default', async () => {
  const annotations = { 'storageclass.kubernetes.io/is-default-class': 'true' };
  const paramKind = { apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass' };
  const snapshot = readSnapshot(
    textOf(
      { ...paramKind, metadata: { name: 'disk', annotations }, provisioner: 'a.io' },
      object(ADMISSION, 'ValidatingAdmissionPolicy', { name: 'a' }, { spec: { paramKind } }),
      object(
        ADMISSION,
        'ValidatingAdmissionPolicyBinding',
        { name: 'a' },
        { spec: { policyName: 'a', paramRef: { name: 'disk' } } },
      ),
    ),
  );
  const classless = { ...claim, spec: { ...claim.spec, storageClassName: undefined } };
  const { documents } = await analyze(textOf(classless), { snapshot });
  expect(documents[0].stored.spec.storageClassName).toBe('disk');
});
