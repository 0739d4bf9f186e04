import { describe, expect, test } from 'vitest';
import { isError } from '../base/finding.ts';
import { analyze, createAnalyzer } from '../index.ts';
import { edited } from '../yaml/fixtures/edited.ts';

const POD = `apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: app
      image: nginx:1.27
`;

const errorsIn = async (text, options) =>
  (await analyze(text, options)).diagnostics.filter(isError);

const fixed = (text, { fixes }) => edited(text, fixes[0].intents);

// kube-apiserver 1.34.3 cannot decode any of these, and accepts each once it is fixed.
test.each([
  ['      imagePullPolicey: Always\n', 'imagePullPolicey', '      imagePullPolicy: Always\n'],
  ['      WorkingDir: /app\n', 'WorkingDir', '      workingDir: /app\n'],
  ['      hostNetwork: true\n', 'hostNetwork', '  hostNetwork: true\n'],
  ['      env: [{name: A, value: 1.10}]\n', '1.10', '      env: [{name: A, value: "1.10"}]\n'],
  ['      env: [{name: A, value: yes}]\n', 'yes', '      env: [{name: A, value: "yes"}]\n'],
  ['      tty: "true"\n', '"true"', '      tty: true\n'],
  [
    '      resources: {limits: {memory: 512MB}}\n',
    '512MB',
    '      resources: {limits: {memory: 512M}}\n',
  ],
])('%j is marked on its token and fixed', async (line, token, corrected) => {
  const text = POD + line;
  const errors = await errorsIn(text);
  expect(errors.map(({ range }) => text.slice(range.start, range.end))).toEqual([token]);
  expect(fixed(text, errors[0])).toBe(POD + corrected);
  expect(await errorsIn(POD + corrected)).toEqual([]);
});

test('goes on after a decoding error, without reporting its consequences', async () => {
  const text = POD.replace('image:', 'imag:').replace('web', 'Web');
  expect((await errorsIn(text)).map(({ field }) => field)).toEqual([
    'metadata.name',
    'spec.containers[0].imag',
  ]);
});

test('a broken document does not hide the others', async () => {
  const { documents } = await analyze(`${POD}---\nkind: [Pod\n---\n${POD.replace('web', 'db')}`);
  expect(documents.map(({ verdict }) => verdict)).toEqual(['accepted', 'rejected', 'accepted']);
});

test.each([
  ['extensions/v1beta1', 'Ingress', '1.22', 'networking.k8s.io/v1'],
  ['batch/v1beta1', 'CronJob', '1.25', 'batch/v1'],
  ['autoscaling/v2beta2', 'HorizontalPodAutoscaler', '1.26', 'autoscaling/v2'],
])('%s %s names its successor', async (apiVersion, kind, removedIn, successor) => {
  const [{ message }] = await errorsIn(`apiVersion: ${apiVersion}\nkind: ${kind}\n`);
  expect(message).toContain(removedIn);
  expect(message).toContain(`Use ${successor} `);
});

test('what we cannot check in full is unchecked, not accepted', async () => {
  const node = 'apiVersion: storage.k8s.io/v1\nkind: CSINode\nmetadata: {name: a}\n';
  const custom = 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n';
  const { documents } = await analyze([node, custom, `${node}spek: {}\n`].join('---\n'));
  expect(documents.map(({ verdict }) => verdict)).toEqual(['unchecked', 'unchecked', 'rejected']);
});

test.each([
  ['kubectl', 'x\n'],
  ['http', 'x'],
])('a block that ends the file, sent by %s', async (client, stored) => {
  const text = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: |\n    x';
  const { documents } = await createAnalyzer({ client }).analyze([{ name: 'a', text }]);
  expect(documents[0].stored.data).toEqual({ a: stored });
});

describe('versions', () => {
  test.each([
    ['  resources: {}\n', '1.31', '1.32', 'added in Kubernetes 1.32'],
    ['  hostnameOverride: a\n', '1.33', '1.34', 'added in Kubernetes 1.34'],
    ['  schedulingGroup: {podGroupName: a}\n', '1.34', '1.36', 'added in Kubernetes 1.36'],
    ['  workloadRef: {name: a, podGroup: b}\n', '1.36', '1.35', 'removed after Kubernetes 1.35'],
  ])('%j is unknown to %s and known to %s', async (line, lacking, having, history) => {
    expect(await errorsIn(POD + line, { version: lacking })).toMatchObject([
      { reason: 'UnknownField', message: expect.stringContaining(history) },
    ]);
    expect(await errorsIn(POD + line, { version: having })).toEqual([]);
  });

  test('a kind from a newer version says which', async () => {
    const text = 'apiVersion: resource.k8s.io/v1\nkind: DeviceClass\nmetadata: {name: a}\n';
    const [{ message }] = await errorsIn(text, { version: '1.33' });
    expect(message).toContain('added in Kubernetes 1.34');
  });

  test('a release stands for its minor version, and an unknown version is refused', async () => {
    expect(await errorsIn(`${POD}  resources: {}\n`, { version: 'v1.31.4' })).toHaveLength(1);
    await expect(analyze(POD, { version: '1.30' })).rejects.toThrow('1.31 to 1.37');
  });
});
