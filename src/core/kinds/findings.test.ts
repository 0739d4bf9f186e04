// What people see. Fields and reasons are compared with the real server in tools/oracle/cases.
import { describe, expect, test } from 'vitest';
import { analyze } from '../index.ts';
import { edited } from '../yaml/fixtures/edited.ts';

const manifest = (kind, body, apiVersion = 'v1') =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: web}\n${body}\n`;
const service = (spec) => manifest('Service', `spec: {ports: [{port: 80}], ${spec}}`);
const ingress = (rule) => manifest('Ingress', `spec: {rules: [${rule}]}`, 'networking.k8s.io/v1');
const limitRange = (item) => manifest('LimitRange', `spec: {limits: [{type: Container, ${item}}]}`);
const claim = (size, rest = '') =>
  manifest(
    'PersistentVolumeClaim',
    `spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: ${size}}}, ${rest}}`,
  );
const autoscaler = (version, spec) =>
  manifest(
    'HorizontalPodAutoscaler',
    `spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 3, ${spec}}`,
    `autoscaling/${version}`,
  );

async function marks(text, options?) {
  const { diagnostics } = await analyze(text, options);
  return diagnostics
    .filter(({ source, reason }) => source !== 'advice' || reason === 'DroppedField')
    .map(({ source, range }) => `${source} ${text.slice(range.start, range.end)}`);
}

describe('one mistake is one problem, on its token', () => {
  test.each([
    [manifest('Service', 'spec: {ports: [{port: 70000}]}'), '70000'],
    [service('type: NodePort, clusterIP: None'), 'None'],
    [service('type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.0/33]'), '10.0.0.0/33'],
    [
      manifest(
        'Service',
        'spec: {type: NodePort, ports: [{name: a, port: 1}, {name: b, port: 01}]}',
      ),
      '01',
    ],
    [manifest('Secret', 'stringData: {a/b: x}'), 'a/b'],
    [manifest('Secret', 'type: kubernetes.io/basic-auth\nstringData: {user: x}'), 'stringData'],
    [manifest('Namespace', '').replace('web', 'shop-'), 'shop-'],
    [autoscaler('v1', 'targetCPUUtilizationPercentage: -5'), '-5'],
    [limitRange('max: {cpu: 1}, min: {cpu: 2}'), '2'],
    [limitRange('max: {gpu: 1}'), 'gpu'],
    [manifest('ResourceQuota', 'spec: {scopes: [BestEffort], hard: {cpu: 1}}'), 'BestEffort'],
    [claim('-1Gi'), '-1Gi'],
  ])('%s', async (text, token) => {
    expect(await marks(text)).toEqual([`error ${token}`]);
  });

  test.each([
    [claim('1Gi', 'storageClassName: fast'), claim('1Gi', 'storageClassName: slow'), 'slow'],
    [claim('1Gi'), claim('1Gi', 'volumeMode: Block'), 'Block'],
    [claim('2Gi'), claim('1Gi'), '1Gi'],
    [service('clusterIP: 10.96.0.7'), service('clusterIP: 10.96.0.8'), '10.96.0.8'],
    [
      manifest('Secret', 'immutable: true\nstringData: {a: one, b: two}'),
      manifest('Secret', 'immutable: true\nstringData: {a: one, b: three}'),
      'three',
    ],
  ])('an update of %s', async (before, text, token) => {
    expect(await marks(text, { baselines: [before] })).toEqual([`error ${token}`]);
  });
});

test.each([
  manifest('Service', "spec: {ports: [{port: 80, targetPort: '8080'}]}"),
  manifest('Service', 'spec: {ports: [{port: 80}, {name: b, port: 81}]}'),
  manifest('Service', 'spec: {ports: [{port: 80, nodePort: 30080}]}'),
  service('clusterIP: none'),
  service('externalIPs: [192.000.2.1]'),
  service('type: LoadBalancer, loadBalancerSourceRanges: [192.0.2.1]'),
  service('type: LoadBalancer, loadBalancerSourceRanges: [192.0.2.1/24]'),
  ingress('{host: "https://Example.com/"}'),
  ingress('{http: {paths: [{path: /, backend: {service: {name: a, port: {number: 1}}}}]}}'),
  manifest('ResourceQuota', 'spec: {hard: {storage: 1Gi}}'),
  manifest('Role', 'rules: [{resources: [pods], verbs: [get]}]', 'rbac.authorization.k8s.io/v1'),
  autoscaler('v2', '').replace('apiVersion: apps/v1, ', ''),
])('each fix cures %s', async (text) => {
  const { diagnostics } = await analyze(text);
  const { fixes } = diagnostics.find(({ source }) => source !== 'advice');
  expect(fixes.length).toBeGreaterThan(0);
  for (const { intents } of fixes) {
    expect(await marks(edited(text, intents))).toEqual([]);
  }
});

test.each([
  [service('sessionAffinityConfig: {clientIP: {timeoutSeconds: 60}}'), 'sessionAffinityConfig'],
  [claim('1Gi', 'dataSource: {kind: VolumeSnapshot, name: old}'), 'dataSource'],
  [autoscaler('v2', 'behavior: {scaleUp: {tolerance: 0.05}}'), 'tolerance'],
  [manifest('Secret', 'data: {token: eA==}\nstringData: {token: z}'), 'token'],
  [manifest('ServiceAccount', 'secrets: [{name: a, namespace: shop}]'), 'namespace'],
])('advice says what the server drops from %s', async (text, token) => {
  expect(await marks(text)).toEqual([`advice ${token}`]);
});

describe('what depends on the cluster', () => {
  const ipv4 = { serviceRanges: ['172.20.0.0/16'] };
  const dualStack = { serviceRanges: ['fd00::/108', '172.20.0.0/16'] };
  const verdictOf = async (text, options?) => (await analyze(text, options)).documents[0].verdict;

  test.each([
    ['clusterIP: 172.20.0.7', 'accepted', 'accepted'],
    ['clusterIP: 10.96.0.7', 'rejected', 'rejected'],
    ['ipFamilies: [IPv6]', 'rejected', 'accepted'],
    ['ipFamilyPolicy: RequireDualStack', 'rejected', 'accepted'],
  ])('%s is unchecked until the ranges are known', async (spec, onIPv4, onDualStack) => {
    expect(await verdictOf(service(spec))).toBe('unchecked');
    expect(await verdictOf(service(spec), ipv4)).toBe(onIPv4);
    expect(await verdictOf(service(spec), dualStack)).toBe(onDualStack);
  });

  test.each([
    [29999, 'unchecked'],
    [30000, 'accepted'],
    [32767, 'accepted'],
    [32768, 'unchecked'],
  ])('node port %i is %s', async (nodePort, verdict) => {
    const spec = `spec: {type: NodePort, ports: [{port: 80, nodePort: ${nodePort}}]}`;
    expect(await verdictOf(manifest('Service', spec))).toBe(verdict);
  });

  test('a mistyped range is refused, not ignored', async () => {
    const serviceRanges = ['10.96.0.0'];
    await expect(analyze(service(''), { serviceRanges })).rejects.toThrow('not a Service range');
  });

  test('an update keeps what the cluster assigned', async () => {
    const spec = 'type: NodePort, ports: [{port: 80, nodePort: 8080}], clusterIP: 34.118.224.7';
    const baselines = [manifest('Service', `spec: {${spec}}`)];
    const { documents } = await analyze(service('type: NodePort'), {
      baselines,
      update: 'replace',
    });
    expect(documents[0]).toMatchObject({
      verdict: 'accepted',
      stored: { spec: { clusterIP: '34.118.224.7', ports: [{ nodePort: 8080 }] } },
    });
  });

  test('a claim whose baseline has no status may or may not grow', async () => {
    expect(await verdictOf(claim('2Gi'), { baselines: [claim('1Gi')] })).toBe('unchecked');
  });
});

test.each([
  ['ConfigMap', '[]'],
  ['Secret', 'data'],
])('a %s holds 1 MiB, counted in bytes', async (kind, field) => {
  const errorsWith = async (value) => {
    const text = manifest(kind, `${kind === 'Secret' ? 'stringData' : 'data'}: {a: ${value}}`);
    return (await analyze(text)).documents[0].errors;
  };
  const mebibyte = 'é'.repeat(512 * 1024);
  expect(await errorsWith(mebibyte)).toEqual([]);
  expect(await errorsWith(`${mebibyte}x`)).toEqual([{ field, reason: 'FieldValueTooLong' }]);
});

test.each([
  'type: kubernetes.io/dockerconfigjson\nstringData: {.dockerconfigjson: hunter2}',
  'type: kubernetes.io/tls\nstringData: {tls.crt: hunter2, tls.key: hunter2}',
  'data: {password: hunter2}',
  'stringData: {password: 20240612}',
])('no message or fix title repeats the secret in %s', async (body) => {
  const { diagnostics } = await analyze(manifest('Secret', body));
  const words = diagnostics.flatMap(({ message, fixes = [] }) => [
    message,
    ...fixes.map(({ title }) => title),
  ]);
  expect(words.length).toBeGreaterThan(0);
  expect(words.join()).not.toMatch(/hunter2|aHVudGVyMg|20240612/);
});
