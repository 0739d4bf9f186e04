// No server of 1.35 to 1.37 can be asked, so these expectations come from upstream's source.
import { expect, test } from 'vitest';
import { analyze } from '../index.ts';

const spec = (settings = '', container = '') =>
  `{containers: [{name: app, image: x, ${container}}], ${settings}}`;
const object = (apiVersion, kind, body) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: a}\nspec: ${body}\n`;
const pod = (settings, container = '') => object('v1', 'Pod', spec(settings, container));
const withInit = (fields) => pod(`initContainers: [{name: init, image: x, ${fields}}]`);
const withVolume = (source) => pod(`volumes: [{name: v, ${source}}]`);
const service = (fields) => object('v1', 'Service', `{ports: [{port: 80}], ${fields}}`);
const statefulSet = (fields = '', podSpec = spec()) =>
  object(
    'apps/v1',
    'StatefulSet',
    `{selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: ${podSpec}}, ${fields}}`,
  );
const job = (fields, settings = '', container = '') =>
  object(
    'batch/v1',
    'Job',
    `{template: {spec: ${spec(`restartPolicy: Never, ${settings}`, container)}}, ${fields}}`,
  );

async function check(text, version, options = {}) {
  return (await analyze(text, { version, ...options })).documents[0];
}

async function answer(text, version, options = {}) {
  const { verdict, errors, warnings } = await check(text, version, options);
  const causes = [...errors, ...warnings].map(
    ({ field, reason }) => `${field} ${reason.replace('FieldValue', '')}`,
  );
  return causes.join(', ') || verdict;
}

const rule = (action) => `{action: ${action}, exitCodes: {operator: In, values: [1]}}`;
const restartRules = (...actions) => `restartPolicyRules: [${actions.map(rule).join()}]`;
const [CONTAINER, INIT] = ['spec.containers[0]', 'spec.initContainers[0]'];

test.each([
  [
    '1.35',
    service('trafficDistribution: PreferClose'),
    'accepted',
    'spec.trafficDistribution Warning',
  ],
  ['1.36', service('externalIPs: [192.0.2.1]'), 'accepted', 'spec.externalIPs Warning'],
  ['1.36', service('').replace('name: a', 'name: 1a'), 'metadata.name Invalid', 'accepted'],
  [
    '1.36',
    pod('hostAliases: [{ip: 010.0.0.1}]'),
    'spec.hostAliases[0].ip Warning',
    'spec.hostAliases[0].ip Invalid',
  ],
  [
    '1.36',
    pod('', `restartPolicy: Never, ${restartRules('RestartAllContainers')}`),
    `${CONTAINER}.restartPolicyRules[0].action NotSupported`,
    'accepted',
  ],
  [
    '1.36',
    withInit(`restartPolicy: Always, ${restartRules('Restart')}`),
    `${INIT}.restartPolicyRules Forbidden`,
    'accepted',
  ],
  [
    '1.36',
    pod('', `restartPolicy: Never, ${restartRules(...Array(21).fill('Restart'))}`),
    `${CONTAINER}.restartPolicyRules TooLong`,
    `${CONTAINER}.restartPolicyRules TooMany`,
  ],
  [
    '1.36',
    withInit('resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]'),
    'accepted',
    `${INIT}.resizePolicy[0].restartPolicy Invalid`,
  ],
  ['1.37', withInit(restartRules('Restart')), 'accepted', `${INIT}.restartPolicy Required`],
  [
    '1.37',
    pod('hostPID: true, shareProcessNamespace: true'),
    'spec.securityContext.shareProcessNamespace Invalid',
    'spec.shareProcessNamespace Invalid',
  ],
  [
    '1.37',
    pod('securityContext: {seLinuxChangePolicy: MountOption}'),
    'spec.securityContext.seLinuxChangePolicy NotSupported',
    'accepted',
  ],
  [
    '1.37',
    job('', 'volumes: [{name: v, image: {}}]'),
    'accepted',
    'spec.template.spec.volumes[0].image.reference Required',
  ],
])('what %s changed (%#)', async (version, text, before, after) => {
  const earlier = `1.${Number(version.slice(2)) - 1}`;
  expect([await answer(text, earlier), await answer(text, version)]).toEqual([before, after]);
});

const tolerating = (value) => pod(`tolerations: [{key: a, operator: Gt, value: "${value}"}]`);
const probing = (action) => pod('', `readinessProbe: {${action}}`);
const mounting = (options) =>
  pod(
    'volumes: [{name: v}]',
    `volumeMounts: [{name: v, mountPath: /v, bindMountOptions: [${options}]}]`,
  );
const NO_OPERATOR = 'spec.tolerations[0].operator NotSupported';
const [PROBE, VOLUME] = [`${CONTAINER}.readinessProbe`, 'spec.volumes[0]'];

test.each([
  ['TaintTolerationComparisonOperators', tolerating('-5'), NO_OPERATOR, 'accepted'],
  [
    'TaintTolerationComparisonOperators',
    tolerating('05'),
    NO_OPERATOR,
    'spec.tolerations[0].value Invalid',
  ],
  [
    'TaintTolerationComparisonOperators',
    tolerating(2n ** 63n),
    NO_OPERATOR,
    'spec.tolerations[0].value Invalid',
  ],
  [
    'UserNamespacesHostNetworkSupport',
    pod('hostUsers: false, hostNetwork: true'),
    'spec.hostNetwork Forbidden',
    'accepted',
  ],
  [
    'StatefulSetRecreateStrategy',
    statefulSet('updateStrategy: {type: Recreate}'),
    'spec.updateStrategy Invalid',
    'accepted',
  ],
  [
    'StatefulSetRecreateStrategy',
    statefulSet('updateStrategy: {type: Recreate, rollingUpdate: {}}'),
    'spec.updateStrategy Invalid',
    'spec.updateStrategy.rollingUpdate Invalid',
  ],
])('%s lifts a refusal (%#)', async (gate, text, off, on) => {
  expect(await answer(text, '1.37')).toBe(off);
  expect(await answer(text, '1.37', { gates: { [gate]: true } })).toBe(on);
});

test.each([
  ['EmptyDirVolumeMode', withVolume('emptyDir: {mode: 1023}'), 'accepted'],
  ['EmptyDirVolumeMode', withVolume('emptyDir: {mode: 1024}'), `${VOLUME}.emptyDir.mode Invalid`],
  [
    'AtomicWriteVolumeUserFields',
    withVolume('secret: {secretName: s, defaultUser: -1}'),
    `${VOLUME}.secret.defaultUser Invalid`,
  ],
  [
    'AtomicWriteVolumeUserFields',
    withVolume(
      'projected: {sources: [{configMap: {name: c, items: [{key: k, path: p, user: -1}]}}]}',
    ),
    `${VOLUME}.projected.sources[0].configMap.items[0].user Invalid`,
  ],
  ['VolumeBindMountOptions', mounting('noexec, nosuid'), 'accepted'],
  [
    'VolumeBindMountOptions',
    mounting('ro, nodev, nodev'),
    `${CONTAINER}.volumeMounts[0].bindMountOptions[0] NotSupported, ${CONTAINER}.volumeMounts[0].bindMountOptions[2] Duplicate`,
  ],
  ['H2CContainerProbe', probing('httpGet: {port: 80, protocol: HTTP2}'), 'accepted'],
  [
    'H2CContainerProbe',
    probing('httpGet: {port: 80, protocol: HTTP2, scheme: HTTPS}'),
    `${PROBE}.httpGet.protocol Invalid`,
  ],
  [
    'H2CContainerProbe',
    probing('httpGet: {port: 80, protocol: HTTP2, host: h}'),
    `${PROBE}.httpGet.host Invalid`,
  ],
  [
    'GRPCContainerProbeTLS',
    probing('grpc: {port: 80, mode: SSL}'),
    `${PROBE}.grpc.mode NotSupported`,
  ],
  ['GenericWorkload', pod('schedulingGroup: {podGroupName: g}'), 'accepted'],
  ['GenericWorkload', pod('schedulingGroup: {}'), 'spec.schedulingGroup.podGroupName Invalid'],
  ['EvictionRequestAPI', pod('evictionResponders: [{name: a.io/b, priority: 1000}]'), 'unchecked'],
  ['WorkloadWithJob', job('scheduling: {schedulingPolicy: {basic: {}}}'), 'unchecked'],
])('%s keeps a field that is otherwise dropped (%#)', async (gate, text, on) => {
  const { documents, diagnostics } = await analyze(text, { version: '1.37' });
  expect(documents[0].verdict).toBe('accepted');
  expect(diagnostics.filter(({ reason }) => reason === 'DroppedField')).toHaveLength(1);
  expect(await answer(text, '1.37', { gates: { [gate]: true } })).toBe(on);
});

test('workloadRef, which only 1.35 has, reads as unchecked once it is kept', async () => {
  const text = pod('workloadRef: {name: w, podGroup: g}');
  expect(await answer(text, '1.35')).toBe('accepted');
  expect(await answer(text, '1.35', { gates: { GenericWorkload: true } })).toBe('unchecked');
});

test.each([
  ['example.com/a', 'accepted'],
  ['a', `${VOLUME}.projected.sources[0].podCertificate.userAnnotations Invalid`],
])('a certificate’s annotation %s', async (key, expected) => {
  const certificate = `signerName: a.io/s, keyType: ED25519, keyPath: k, userAnnotations: {${key}: b}`;
  const text = withVolume(`projected: {sources: [{podCertificate: {${certificate}}}]}`);
  expect(await answer(text, '1.37')).toBe(expected);
});

test.each([
  ['1.36', '1', { requests: { cpu: '1' } }],
  ['1.37', '1', { requests: { cpu: '1', memory: '1Gi' }, limits: { cpu: '2' } }],
  ['1.37', '3', { requests: { cpu: '3', memory: '1Gi' }, limits: { cpu: '3' } }],
])('in %s, a Pod that requests %s cpu stores %j', async (version, cpu, resources) => {
  const text = pod(
    `resources: {requests: {cpu: ${cpu}}}`,
    'resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 2}}',
  );
  expect((await check(text, version)).stored.spec.resources).toEqual(resources);
});

test('an autoscaler counts generations from 1.37', async () => {
  const text = object(
    'autoscaling/v2',
    'HorizontalPodAutoscaler',
    '{maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}',
  );
  expect((await check(text, '1.36')).stored.metadata.generation).toBeUndefined();
  expect((await check(text, '1.37')).stored.metadata.generation).toBe(1);
});

const resized = job('suspend: true', '', 'resources: {requests: {cpu: 1}}');
const moved = job('suspend: true', 'nodeSelector: {a: b}');
const ranAndSuspended = (active) =>
  `${job('suspend: true')}status: {startTime: "2026-01-01T00:00:00Z", active: ${active}, conditions: [{type: Suspended, status: "True"}]}`;
const FROZEN = 'spec.template Invalid';

test.each([
  ['1.35', job('suspend: true'), resized, FROZEN],
  ['1.36', job('suspend: true'), resized, 'accepted'],
  ['1.36', job('suspend: false'), resized, FROZEN],
  [
    '1.36',
    job('suspend: true'),
    job('suspend: true', '', 'args: [a]'),
    'spec.template.spec Invalid',
  ],
  ['1.35', ranAndSuspended(0), moved, FROZEN],
  ['1.36', ranAndSuspended(0), moved, 'accepted'],
  ['1.36', ranAndSuspended(1), moved, FROZEN],
  ['1.36', statefulSet('serviceName: a'), statefulSet('serviceName: b'), 'spec Forbidden'],
  [
    '1.37',
    statefulSet('serviceName: a'),
    statefulSet('serviceName: b'),
    'spec.serviceName Invalid',
  ],
  ['1.37', tolerating('5'), tolerating('5'), 'accepted'],
  [
    '1.37',
    statefulSet('updateStrategy: {type: Recreate}'),
    statefulSet('updateStrategy: {type: Recreate}, replicas: 2'),
    'accepted',
  ],
])('an update in %s (%#)', async (version, baseline, text, expected) => {
  expect(await answer(text, version, { baselines: [baseline] })).toBe(expected);
});

test('a gate that is locked, or not there yet, cannot be switched', async () => {
  const text = service('').replace('name: a', 'name: 1a');
  const switched = (on) => ({ gates: { RelaxedServiceNameValidation: on } });
  expect(await answer(text, '1.33', switched(true))).toBe('metadata.name Invalid');
  expect(await answer(text, '1.36', switched(false))).toBe('metadata.name Invalid');
  expect(await answer(text, '1.37', switched(false))).toBe('accepted');
});

test.each([
  ['integer', 'int32', 2 ** 31 - 1, 'accepted'],
  ['integer', 'int32', 2 ** 31, 'rejected'],
  ['number', 'float', '3.4e+38', 'accepted'],
  ['number', 'float', '3.5e+38', 'rejected'],
])('from 1.36, a custom %s of format %s, %s, is %s', async (type, format, value, verdict) => {
  const schema = `{type: object, properties: {spec: {type: ${type}, format: ${format}}}}`;
  const versions = `[{name: v1, served: true, storage: true, schema: {openAPIV3Schema: ${schema}}}]`;
  const body = `{group: example.com, scope: Cluster, names: {kind: A, plural: as}, versions: ${versions}}`;
  const definition = object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', body);
  const text = `${object('example.com/v1', 'A', value)}---\n${definition.replace('name: a', 'name: as.example.com')}`;
  expect([(await check(text, '1.35')).verdict, (await check(text, '1.36')).verdict]).toEqual([
    'accepted',
    verdict,
  ]);
});
