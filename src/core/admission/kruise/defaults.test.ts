import { describe, expect, test } from 'vitest';
import {
  KRUISE_KINDS,
  nested,
  pathOf,
  reviewed,
  sample,
} from '../../../../tools/kruise/samples.ts';
import { valueAt } from '../../base/json.ts';

const OLD = { kruise: '0.7' };
const ALPHA = { '/apiVersion': 'apps.kruise.io/v1alpha1' };
const BETA = { '/apiVersion': 'apps.kruise.io/v1beta1' };

/** `expected` holds whole values by their path; `undefined` means absent. */
async function expectStored(kind, changes, expected, options?) {
  const { stored } = await reviewed(sample(kind, changes), options);
  const actual = Object.keys(expected).map((path) => [path, valueAt(stored, pathOf(path))]);
  expect(stored).toBeDefined();
  expect(Object.fromEntries(actual)).toEqual(expected);
}

const STATEFUL_ROLLING = {
  partition: 0,
  maxUnavailable: 1,
  podUpdatePolicy: 'ReCreate',
  minReadySeconds: 0,
};
const RETAIN = { whenDeleted: 'Retain', whenScaled: 'Retain' };
const SURGING = {
  updateStrategy: { type: 'RollingUpdate', rollingUpdate: { rollingUpdateType: 'Surging' } },
};
const gate = (name, on = true) => ({ kruiseGates: { [name]: on } });

describe('defaults of each kind', () => {
  // oxfmt-ignore
  test.each([
    ['CloneSet', {}, { replicas: 1, revisionHistoryLimit: 10, scaleStrategy: {}, updateStrategy: { type: 'ReCreate', partition: 0, maxUnavailable: '20%', maxSurge: 0 } }],
    ['CloneSet', { replicas: 0, revisionHistoryLimit: null, 'updateStrategy.type': '' }, { replicas: 0, revisionHistoryLimit: 10, 'updateStrategy.type': 'ReCreate' }],
    ['CloneSet', { 'updateStrategy.type': 'InPlaceOnly' }, { 'updateStrategy.inPlaceUpdateStrategy': {} }],
    ['StatefulSet', {}, { replicas: 1, revisionHistoryLimit: 10, podManagementPolicy: 'OrderedReady', updateStrategy: { type: 'RollingUpdate', rollingUpdate: STATEFUL_ROLLING }, persistentVolumeClaimRetentionPolicy: RETAIN, volumeClaimUpdateStrategy: {} }],
    ['StatefulSet', { 'RU.partition': 2 }, { 'RU.partition': 2 }],
    ['StatefulSet', { 'RU.partition': 2 }, { RU: STATEFUL_ROLLING, persistentVolumeClaimRetentionPolicy: undefined }, OLD],
    ['StatefulSet', { 'updateStrategy.type': 'OnDelete' }, { RU: undefined }],
    ['StatefulSet', ALPHA, { persistentVolumeClaimRetentionPolicy: undefined }],
    ['StatefulSet', {}, { persistentVolumeClaimRetentionPolicy: undefined }, gate('StatefulSetAutoDeletePVC', false)],
    ['StatefulSet', {}, { 'volumeClaimUpdateStrategy.type': 'OnDelete' }, gate('StatefulSetAutoResizePVCGate')],
    ['BroadcastJob', { 'pod.restartPolicy': undefined }, { parallelism: 2147483647, 'completionPolicy.type': 'Always', 'failurePolicy.type': 'FailFast', 'pod.restartPolicy': 'Always' }],
    ['UnitedDeployment', { replicas: undefined }, { replicas: undefined, revisionHistoryLimit: 10, updateStrategy: { type: 'Manual', manualUpdate: {} } }],
    ['UnitedDeployment', { replicas: undefined }, { replicas: 1 }, OLD],
    ['UnitedDeployment', { 'subsets.0.maxReplicas': 2 }, { 'subsets.0.minReplicas': 0, 'subsets.1.minReplicas': 0 }],
    ['UnitedDeployment', { 'subsets.0.maxReplicas': 2, 'subsets.1.replicas': 2 }, { 'subsets.0.minReplicas': undefined }],
    ['DaemonSet', {}, { burstReplicas: 250, revisionHistoryLimit: 10, updateStrategy: { type: 'RollingUpdate', rollingUpdate: { rollingUpdateType: 'Standard', maxUnavailable: 1, maxSurge: 0 } } }],
    ['DaemonSet', { 'RU.maxSurge': 2 }, { RU: { rollingUpdateType: 'Standard', maxSurge: 2 } }],
    ['DaemonSet', { 'RU.maxSurge': 2 }, { RU: { rollingUpdateType: 'Standard', partition: 0, maxUnavailable: 1 } }, OLD],
    ['DaemonSet', SURGING, { RU: { rollingUpdateType: 'Surging', partition: 0, maxUnavailable: 1, maxSurge: 1 } }, OLD],
    ['DaemonSet', SURGING, { RU: { rollingUpdateType: 'Standard', maxUnavailable: 0, maxSurge: 1 } }],
    ['DaemonSet', { ...SURGING, ...BETA }, { 'RU.rollingUpdateType': 'Surging' }],
    ['SidecarSet', {}, { strategy: { rollingUpdate: { maxUnavailable: 1 } }, 'containers.0.podInjectPolicy': undefined }, OLD],
    ['SidecarSet', { 'updateStrategy.type': 'NotUpdate', patchPodMetadata: [{}] }, { revisionHistoryLimit: 10, updateStrategy: { type: 'NotUpdate', maxUnavailable: 1, partition: 0 }, 'patchPodMetadata.0.patchPolicy': 'Retain', injectionStrategy: {} }],
    ['SidecarSet', { initContainers: [{ name: 'i' }] }, { 'updateStrategy.type': 'RollingUpdate', 'containers.0.podInjectPolicy': 'BeforeAppContainer', 'initContainers.0.podInjectPolicy': 'AfterAppContainer', 'containers.0.upgradeStrategy.upgradeType': 'ColdUpgrade', 'initContainers.0.shareVolumePolicy.type': 'disabled' }],
    ['SidecarSet', { 'injectionStrategy.revision': {}, 'containers.0.transferEnv': [{ sourceContainerNameFrom: { fieldRef: {} } }], 'containers.0.resourcesPolicy': {} }, { 'injectionStrategy.revision.policy': 'Always', 'containers.0.transferEnv.0.sourceContainerNameFrom.fieldRef.apiVersion': 'v1', 'containers.0.resourcesPolicy.targetContainersNameRegex': '.*' }],
  ])('%s with %j', expectStored);
});

const PROBE = { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 };
const HTTP = { port: 80, path: '/', scheme: 'HTTP' };
const CLAIM = {
  volumeClaimTemplates: [
    { metadata: { name: 'data' }, spec: { resources: { requests: { storage: '100u' } } } },
  ],
};
const HOST = {
  'pod.hostNetwork': true,
  'container.ports': [{ containerPort: 80 }],
  'pod.initContainers': [{ name: 'i', ports: [{ containerPort: 81, hostPort: 0 }] }],
};
const DEBUG = { 'pod.ephemeralContainers': [{ name: 'd', ports: [{ containerPort: 1 }] }] };
const volume = (source) => ({ 'pod.volumes': [{ name: 'v', ...source }] });
const DISKS = volume({ iscsi: {}, rbd: {}, azureDisk: {}, scaleIO: {} });
const V = 'pod.volumes.0';

describe('pod and claim defaults', () => {
  // oxfmt-ignore
  test.each([
    [{}, { 'pod.dnsPolicy': 'ClusterFirst', 'pod.restartPolicy': 'Always', 'pod.securityContext': {}, 'pod.terminationGracePeriodSeconds': 30, 'pod.schedulerName': 'default-scheduler', 'pod.enableServiceLinks': undefined }],
    [HOST, { 'container.ports.0.hostPort': 80, 'pod.initContainers.0.ports.0.hostPort': 81 }, OLD],
    [HOST, { 'container.ports.0': { containerPort: 80, protocol: 'TCP' } }],
    [{}, { 'container.imagePullPolicy': 'Always', 'container.terminationMessagePath': '/dev/termination-log', 'container.terminationMessagePolicy': 'File', 'container.resources': {} }],
    [{ 'pod.initContainers': [{ name: 'a', image: 'a:1' }, { name: 'b', image: 'b' }] }, { 'pod.initContainers.0.imagePullPolicy': 'IfNotPresent', 'pod.initContainers.1.imagePullPolicy': 'Always' }],
    [{ 'container.env': [{ name: 'A', valueFrom: { fieldRef: {}, resourceFieldRef: {} } }] }, { 'container.env.0.valueFrom.fieldRef.apiVersion': 'v1', 'container.env.0.valueFrom.resourceFieldRef.divisor': '0' }],
    [{ 'container.resources.limits': { cpu: '100u', memory: '1.5Gi' } }, { 'container.resources': { limits: { cpu: '1m', memory: '1536Mi' } } }],
    [{ 'container.livenessProbe': { grpc: { port: 1 }, periodSeconds: 0 } }, { 'container.livenessProbe': { grpc: { port: 1 }, ...PROBE } }],
    [{ 'container.startupProbe.httpGet.port': 80 }, { 'container.startupProbe': { httpGet: HTTP, ...PROBE } }],
    [{ 'container.startupProbe.httpGet.port': 80 }, { 'container.startupProbe': { httpGet: { port: 80 } } }, OLD],
    [{ 'container.lifecycle.preStop.httpGet.port': 80 }, { 'container.lifecycle.preStop.httpGet': HTTP }],
    [DEBUG, { 'pod.ephemeralContainers.0': { name: 'd', resources: {}, ports: [{ containerPort: 1, protocol: 'TCP' }] } }],
    [DEBUG, { 'pod.ephemeralContainers.0.ports.0.protocol': undefined }, OLD],
    [{ 'pod.overhead.cpu': '100u' }, { 'pod.overhead.cpu': '1m' }],
    [{ 'pod.overhead.cpu': '100u' }, { 'pod.overhead.cpu': '100u' }, OLD],
    [volume({}), { [`${V}.emptyDir`]: {} }],
    [volume({ hostPath: { path: '/' }, secret: {}, configMap: {} }), { [`${V}.hostPath.type`]: '', [`${V}.secret.defaultMode`]: 420, [`${V}.configMap.defaultMode`]: 420 }],
    [volume({ downwardAPI: { items: [{ fieldRef: {} }] }, projected: { sources: [{ serviceAccountToken: {} }] } }), { [`${V}.downwardAPI.items.0.fieldRef.apiVersion`]: 'v1', [`${V}.projected.defaultMode`]: 420, [`${V}.projected.sources.0.serviceAccountToken.expirationSeconds`]: 3600 }],
    [DISKS, { [`${V}.iscsi.iscsiInterface`]: 'default', [`${V}.rbd.pool`]: 'rbd', [`${V}.azureDisk`]: { diskName: '', diskURI: '', cachingMode: 'ReadWrite', kind: 'Shared', fsType: 'ext4', readOnly: false }, [`${V}.scaleIO.fsType`]: 'xfs' }, OLD],
    [DISKS, { [`${V}.iscsi.iscsiInterface`]: undefined, [`${V}.rbd.pool`]: undefined, [`${V}.azureDisk`]: { diskName: '', diskURI: '' }, [`${V}.scaleIO.fsType`]: undefined }],
    [volume({ ephemeral: { volumeClaimTemplate: {} } }), { [`${V}.ephemeral.volumeClaimTemplate.spec.volumeMode`]: undefined }],
    [CLAIM, { 'volumeClaimTemplates.0.status.phase': 'Pending', 'volumeClaimTemplates.0.spec': { resources: { requests: { storage: '1m' } } } }],
    [CLAIM, { 'volumeClaimTemplates.0.spec.volumeMode': 'Filesystem' }, OLD],
    [{}, { replicas: 1, 'pod.dnsPolicy': undefined }, gate('TemplateNoDefaults')],
    [{ minReadySeconds: 0, 'updateStrategy.paused': false }, { minReadySeconds: undefined, 'updateStrategy.paused': undefined }],
  ])('a CloneSet with %j', (changes, expected, options) => expectStored('CloneSet', changes, expected, options));

  const SIDECAR = { volumes: [{ name: 'v' }], 'containers.0.startupProbe.httpGet.port': 80 };
  // oxfmt-ignore
  test.each([
    ['StatefulSet', CLAIM, { 'pod.dnsPolicy': 'ClusterFirst', 'volumeClaimTemplates.0.status.phase': 'Pending' }],
    ['DaemonSet', { 'RU.paused': false, 'container.resources.limits.cpu': 0.5 }, { 'pod.dnsPolicy': undefined, 'RU.paused': false, 'container.resources.limits.cpu': '500m' }],
    ['UnitedDeployment', {}, { 'template.statefulSetTemplate.spec.template.spec.dnsPolicy': 'ClusterFirst', 'template.statefulSetTemplate.spec.serviceName': '', 'subsets.0.nodeSelectorTerm': {}, 'topology.scheduleStrategy': {} }],
    ['UnitedDeployment', { template: { cloneSetTemplate: nested() } }, { 'template.cloneSetTemplate.spec.template.spec.dnsPolicy': undefined, 'template.cloneSetTemplate.spec.scaleStrategy': {} }],
    ['SidecarSet', SIDECAR, { 'containers.0.imagePullPolicy': 'IfNotPresent', 'containers.0.startupProbe': { httpGet: { port: 80 } }, 'volumes.0.emptyDir': {}, '/metadata.namespace': undefined }],
    ['SidecarSet', SIDECAR, { 'volumes.0.emptyDir': undefined }, OLD],
  ])('%s with %j', expectStored);

  test('1.9 keeps an object as it was sent when no default is missing', async () => {
    const rollingUpdate = { rollingUpdateType: 'Standard', maxUnavailable: 1, partition: 0 };
    const complete = {
      burstReplicas: 1,
      revisionHistoryLimit: 1,
      minReadySeconds: 0,
      updateStrategy: { type: 'RollingUpdate', rollingUpdate },
      'container.resources.limits.cpu': 0.5,
    };
    await expectStored('DaemonSet', complete, {
      minReadySeconds: 0,
      'container.resources.limits.cpu': 0.5,
    });
    await expectStored(
      'DaemonSet',
      complete,
      { minReadySeconds: undefined, 'container.resources.limits.cpu': '500m' },
      OLD,
    );
  });

  test.each([
    ['1.9', 'nginx:1.27', undefined],
    ['1.9', 'nginx:1.28', 'Pending'],
    ['0.7', 'nginx:1.27', 'Pending'],
  ])(
    'on an update in %s with the image %s, a new claim’s phase is %s',
    async (kruise, image, phase) => {
      const baseline = sample('CloneSet');
      const template = (await reviewed(baseline)).stored.spec.template;
      const changes = { template, 'container.image': image, ...CLAIM };
      await expectStored(
        'CloneSet',
        changes,
        { 'volumeClaimTemplates.0.status.phase': phase },
        { kruise, baselines: [baseline] },
      );
    },
  );
});

describe('what is served', () => {
  test.each(KRUISE_KINDS)('%s', async (kind) => {
    const verdict = async (changes, options?) =>
      (await reviewed(sample(kind, changes), options)).verdict;
    const hasBeta = kind !== 'CloneSet' && kind !== 'UnitedDeployment';
    expect(await verdict(ALPHA)).toBe('accepted');
    expect(await verdict(BETA)).toBe(hasBeta ? 'accepted' : 'rejected');
    expect(await verdict(ALPHA, OLD)).toBe('unchecked');
    expect(await verdict(BETA, OLD)).toBe(kind === 'StatefulSet' ? 'unchecked' : 'rejected');
  });

  test('an unknown field is refused among Kruise’s own, and dropped in the pod template', async () => {
    expect((await reviewed(sample('CloneSet', { replica: 2 }))).errors).toEqual([
      'spec.replica UnknownField',
    ]);
    const { verdict, findings, stored } = await reviewed(
      sample('CloneSet', { 'container.arg': ['x'] }),
    );
    expect(verdict).toBe('accepted');
    expect(findings).toMatchObject([
      { reason: 'IgnoredField', token: 'arg', message: expect.stringContaining('args') },
    ]);
    expect(stored.spec.template.spec.containers[0].arg).toBeUndefined();
  });
});
