import { describe, expect, test } from 'vitest';
import { nested, reviewed, sample } from '../../../../tools/kruise/samples.ts';

/** Rows of: what differs from a valid object, then the errors, each as a field under `spec` and a reason. */
function creates(kind, rows) {
  test.each(rows.map(([changes, ...errors]) => [changes, errors]))(
    `${kind} with %j`,
    async (changes, errors) => {
      const answer = await reviewed(sample(kind, changes));
      expect(answer.errors.map((error) => error.replace(/^spec\./, ''))).toEqual(errors.sort());
    },
  );
}

/** The same, with the baseline's changes first. The update makes its own on top of those. */
function updates(kind, rows, options?) {
  test.each(rows.map(([old, changes, ...errors]) => [old, changes, errors]))(
    `${kind} from %j to %j`,
    async (old, changes, errors) => {
      const answer = await reviewed(sample(kind, { ...old, ...changes }), {
        ...options,
        baselines: [sample(kind, old)],
        update: 'replace',
      });
      expect(answer.errors.map((error) => error.replace(/^spec\./, ''))).toEqual(errors.sort());
    },
  );
}

const NARROWER = { 'selector.matchExpressions': [{ key: 'app', operator: 'Exists' }] };
const weight = (value, matchSelector = { matchLabels: { a: 'b' } }) => ({
  weightPriority: [{ weight: value, matchSelector }],
});
const claim = (name, spec = {}) => ({ metadata: { name }, spec });

describe.each(['CloneSet', 'StatefulSet', 'DaemonSet'])('the shared rules', (kind) => {
  // oxfmt-ignore
  creates(kind, [
    [{ selector: undefined }, 'selector Required', 'template.metadata.labels Invalid'],
    [{ selector: {} }, 'selector Invalid'],
    [{ 'selector.matchLabels.app': 'other' }, 'template.metadata.labels Invalid'],
    [{ 'pod.restartPolicy': 'Never' }, 'template.spec.restartPolicy NotSupported'],
    [{ 'pod.activeDeadlineSeconds': 5 }, 'template.spec.activeDeadlineSeconds Forbidden'],
    [{ 'container.image': undefined }, ...(kind === 'StatefulSet' ? [] : ['template.spec.containers[0].image Required'])],
    [{ 'pod.securityContext.seLinuxChangePolicy': 'MountOption' }],
    [{ 'template.metadata.annotations': { 'controller.kubernetes.io/pod-deletion-cost': 'x' } }],
    [{ 'pod.volumes': [{ name: 'v', image: { reference: 'x' } }] }, ...(kind === 'StatefulSet' ? [] : ['template.spec.volumes[0].image.pullPolicy Required'])],
    [{ '/metadata.name': 'a.b' }, ...(kind === 'StatefulSet' ? ['metadata.name Invalid'] : [])],
  ]);
  updates(kind, [
    [{}, NARROWER, 'spec Forbidden'],
    [{}, { revisionHistoryLimit: 3, 'container.image': 'nginx:2' }],
  ]);
});

describe('CloneSet', () => {
  const only = { 'updateStrategy.type': 'InPlaceOnly' };
  // oxfmt-ignore
  creates('CloneSet', [
    [{ replicas: -1 }, 'replicas Invalid'],
    [{ volumeClaimTemplates: [claim('data')], 'container.volumeMounts': [{ name: 'data', mountPath: '/d' }] }],
    [{ volumeClaimTemplates: [claim('data')], 'pod.volumes': [{ name: 'data' }] }, 'template.spec.volumes[1].name Duplicate'],
    [{ 'updateStrategy.type': 'RollingUpdate' }, 'updateStrategy.type Invalid'],
    [{ 'updateStrategy.partition': '12.5%', 'updateStrategy.maxUnavailable': '0.1%' }],
    [{ 'updateStrategy.partition': -1 }, 'updateStrategy.partition Invalid'],
    [{ 'updateStrategy.maxSurge': '1' }, 'updateStrategy.maxSurge Invalid'],
    [{ 'updateStrategy.maxUnavailable': 0 }, 'updateStrategy.maxUnavailable Invalid'],
    [{ 'updateStrategy.maxUnavailable': 0, replicas: 0 }],
    [{ 'updateStrategy.maxUnavailable': 0, 'updateStrategy.maxSurge': '1%' }],
    [{ ...only, 'updateStrategy.maxSurge': 1 }, 'updateStrategy.maxSurge Invalid'],
    [{ 'updateStrategy.priorityStrategy': weight(100) }],
    ...[weight(101), weight(1, {}), weight(1, { matchLabels: { '-': 'b' } }), { orderPriority: [{}] }, { ...weight(0), orderPriority: [{ orderedKey: 'k' }] }]
      .map((priority) => [{ 'updateStrategy.priorityStrategy': priority }, 'updateStrategy.priorityStrategy Required']),
    [{ 'updateStrategy.scatterStrategy': [{ key: 'a', value: '1' }, { key: 'a', value: '2' }] }],
    [{ 'updateStrategy.scatterStrategy': [{ key: 'a' }, { key: 'a' }] }, 'updateStrategy.scatterStrategy Required'],
    [{ 'updateStrategy.scatterStrategy': [{ value: 'a' }] }, 'updateStrategy.scatterStrategy Required'],
    [{ 'scaleStrategy.podsToDelete': ['a', 'a'] }, 'scaleStrategy.podsToDelete Invalid'],
    [{ progressDeadlineSeconds: -1 }, 'progressDeadlineSeconds Invalid'],
    [{ progressDeadlineSeconds: 5, minReadySeconds: 5 }, 'progressDeadlineSeconds Invalid'],
    [{ progressDeadlineSeconds: 6, minReadySeconds: 5 }],
    [{ progressDeadlineSeconds: 2147483647, minReadySeconds: 2147483647 }],
  ]);
  // oxfmt-ignore
  updates('CloneSet', [
    [only, { 'container.image': 'nginx:2', 'template.metadata.labels.tier': 'a' }],
    [only, { 'container.imagePullPolicy': 'Never' }, 'spec Forbidden'],
    [only, { 'container.args': ['a'] }, 'spec Forbidden'],
  ]);
});

describe('Advanced StatefulSet', () => {
  const parallel = { podManagementPolicy: 'Parallel' };
  const only = {
    'RU.podUpdatePolicy': 'InPlaceOnly',
    'pod.readinessGates': [{ conditionType: 'InPlaceUpdateReady' }],
  };
  const RU = 'updateStrategy.rollingUpdate';
  // oxfmt-ignore
  creates('StatefulSet', [
    [{ replicas: -1, 'RU.partition': -1 }, 'replicas Invalid', `${RU}.partition Invalid`],
    [{ podManagementPolicy: 'Random' }, 'podManagementPolicy Invalid'],
    [{ reserveOrdinals: [0, '2-2', '3-5'] }],
    ...[-1, '5-3', '4'].map((ordinal) => [{ reserveOrdinals: [ordinal] }, 'spec Invalid']),
    [{ 'updateStrategy.type': 'ReCreate' }, 'updateStrategy Invalid'],
    [{ 'updateStrategy.type': 'OnDelete', RU: {} }, `${RU} Invalid`],
    [{ 'RU.minReadySeconds': 300 }],
    [{ 'RU.minReadySeconds': 301 }, `${RU}.minReadySeconds Invalid`],
    [{ 'RU.maxUnavailable': 2, 'scaleStrategy.maxUnavailable': '1%' }, `${RU}.maxUnavailable Invalid`, 'scaleStrategy.maxUnavailable Invalid'],
    [{ ...parallel, 'RU.maxUnavailable': 2, 'scaleStrategy.maxUnavailable': '1%' }],
    [{ ...parallel, 'RU.maxUnavailable': '0%' }, `${RU}.maxUnavailable Invalid`],
    [{ 'RU.podUpdatePolicy': 'InPlace' }, `${RU}.podUpdatePolicy Invalid`],
    [{ 'RU.podUpdatePolicy': 'InPlaceIfPossible' }, 'template.spec.readinessGates Invalid'],
    [{ 'RU.unorderedUpdate': {} }, `${RU}.unorderedUpdate Required`],
    [{ ...parallel, 'RU.unorderedUpdate.priorityStrategy': weight(-1) }, `${RU}.unorderedUpdate.priorityStrategy Required`],
    [{ 'persistentVolumeClaimRetentionPolicy.whenScaled': 'Keep' }, 'persistentVolumeClaimRetentionPolicy.whenScaled NotSupported'],
    [{ 'template.metadata.labels.tier': '-' }, 'template.labels Invalid'],
  ]);
  // oxfmt-ignore
  updates('StatefulSet', [
    [{}, { serviceName: 'other' }, 'spec Forbidden'],
    [{}, parallel, 'spec Forbidden'],
    [{}, { volumeClaimTemplates: [claim('data')] }],
    [only, { 'container.image': 'nginx:2', 'container.imagePullPolicy': 'Never' }],
    [only, { 'container.args': ['a'] }, 'spec Forbidden'],
  ]);
  updates('StatefulSet', [[only, { 'container.image': 'nginx:2' }, 'spec Forbidden']], {
    kruiseGates: { TemplateNoDefaults: true },
  });
  const resizing = {
    'volumeClaimUpdateStrategy.type': 'OnPodRollingUpdate',
    volumeClaimTemplates: [claim('data')],
  };
  // oxfmt-ignore
  updates('StatefulSet', [
    [resizing, { volumeClaimTemplates: [] }, 'volumeClaimTemplates Invalid'],
    [resizing, { volumeClaimTemplates: [claim('other')] }, 'volumeClaimTemplates[0].metadata.name Forbidden'],
    [resizing, { volumeClaimTemplates: [claim('data', { accessModes: ['ReadWriteMany'] })] }, 'volumeClaimTemplates[0].spec.accessModes Invalid'],
    [resizing, { volumeClaimTemplates: [claim('data', { storageClassName: 'fast' })] }, 'volumeClaimTemplates[0].spec.storageClassName Invalid'],
    [resizing, { volumeClaimTemplates: [claim('data', { resources: { requests: { storage: '2Gi' } } })] }],
  ], { kruiseGates: { StatefulSetAutoResizePVCGate: true } });

  test('a mistake in its pod is accepted, and advice says that the pods will be refused', async () => {
    const mounts = ['data', 'dtaa'].map((name) => ({ name, mountPath: `/${name}` }));
    const { verdict, findings } = await reviewed(
      sample('StatefulSet', {
        volumeClaimTemplates: [claim('data')],
        'container.volumeMounts': mounts,
      }),
    );
    expect(verdict).toBe('accepted');
    expect(findings).toMatchObject([{ source: 'advice', reason: 'PodsRefused', token: 'dtaa' }]);
  });
});

describe('Advanced DaemonSet', () => {
  const RU = 'updateStrategy.rollingUpdate';
  // oxfmt-ignore
  creates('DaemonSet', [
    [{ 'pod.restartPolicy': undefined }],
    [{ '/metadata.finalizers': ['mine'] }],
    [{ minReadySeconds: -1, revisionHistoryLimit: -1 }, 'minReadySeconds Invalid', 'revisionHistoryLimit Invalid'],
    [{ 'updateStrategy.type': 'ReCreate' }, 'updateStrategy NotSupported'],
    [{ 'updateStrategy.type': 'OnDelete', 'RU.maxSurge': -1 }],
    [{ 'RU.maxSurge': 1, 'RU.maxUnavailable': 1 }, `${RU}.maxSurge Invalid`],
    [{ 'RU.maxUnavailable': '0%' }, `${RU}.maxUnavailable Required`],
    [{ 'RU.maxSurge': '100%', 'RU.partition': '100%' }],
    [{ 'RU.maxSurge': '101%', 'RU.partition': '101%' }, `${RU}.maxSurge Invalid`, `${RU}.rollingUpdate.partition Invalid`],
    [{ 'RU.rollingUpdateType': 'Fast' }, `${RU}.rollingUpdate.type NotSupported`],
    [{ 'RU.rollingUpdateType': 'InPlaceIfPossible', 'RU.maxSurge': 1 }, `${RU}.maxSurge Required`],
    [{ 'lifecycle.inPlaceUpdate': {} }, 'lifecycle.inPlaceUpdate Forbidden'],
  ]);
  updates('DaemonSet', [
    [{}, { '/metadata.finalizers': ['mine'] }, 'metadata.finalizers[0] Invalid'],
  ]);
});

describe('BroadcastJob', () => {
  const limits = { ttlSecondsAfterFinished: 0, activeDeadlineSeconds: 1 };
  // oxfmt-ignore
  creates('BroadcastJob', [
    [{ 'pod.restartPolicy': undefined }, 'template.spec.restartPolicy Invalid'],
    [{ 'pod.restartPolicy': 'OnFailure', completionPolicy: limits }],
    [{ completionPolicy: { type: 'Never', ...limits } }, 'completionPolicy.ttlSecondsAfterFinished Invalid', 'completionPolicy.activeDeadlineSeconds Invalid'],
    [{ 'template.metadata.labels.broadcastjob-name': 'a' }, 'template.metadata.labels Invalid'],
    [{ 'template.metadata.labels.broadcastjob-controller-uid': '' }],
    [{ 'container.name': 'A' }, 'template.spec.containers[0].name Invalid'],
    [{ '/metadata.name': 'a.b' }, 'metadata.name Invalid'],
  ]);
  updates('BroadcastJob', [[{}, { 'container.args': ['a'] }]]);
});

describe('UnitedDeployment', () => {
  const S = 'template.statefulSetTemplate';
  const D = 'template.deploymentTemplate';
  const deployment = { template: { deploymentTemplate: nested() } };
  const sized = (a, b) => ({ 'subsets.0.replicas': a, 'subsets.1.replicas': b });
  const adaptive = {
    'topology.scheduleStrategy': { type: 'Adaptive', adaptive: { reserveUnschedulablePods: true } },
  };
  // oxfmt-ignore
  creates('UnitedDeployment', [
    [{ selector: undefined }, 'selector Required'],
    [{ selector: {} }, 'selector Invalid'],
    [{ replicas: -1 }, 'replicas Invalid'],
    [{ template: {} }, 'template Required'],
    [{ [D]: nested() }, 'template Invalid'],
    [{ template: { cloneSetTemplate: nested({ replicas: 3, template: {} }) } }],
    [{ template: { cloneSetTemplate: nested({ selector: undefined }) } }, 'template.cloneSetTemplate.spec.selector Required'],
    [{ [`${S}.metadata`]: {}, [`${S}.spec.template.metadata`]: {} }, `${S}.metadata.labels Invalid`, `${S}.spec.template.metadata.labels Invalid`],
    [{ [`${S}.spec.replicas`]: 1 }, `${S}.spec.replicas Invalid`],
    [{ [`${S}.spec.updateStrategy.rollingUpdate.partition`]: 1 }],
    [{ [`${S}.spec.updateStrategy`]: { type: 'RollingUpdate', rollingUpdate: { partition: 0 } } }, `${S}.spec.updateStrategy.rollingUpdate.partition Invalid`],
    [{ ...deployment, [`${D}.spec.template.spec`]: { restartPolicy: 'Never', activeDeadlineSeconds: 1 } }, `${D}.spec.template.spec.containers Required`, `${D}.spec.template.spec.restartPolicy NotSupported`, `${D}.spec.template.spec.activeDeadlineSeconds Forbidden`],
    [{ 'subsets.1.name': 'a' }, 'topology.subsets[1].name Invalid'],
    [{ 'subsets.1.name': 'a.b' }, 'topology.subsets[1].name Invalid'],
    [{ 'subsets.0.nodeSelectorTerm.matchExpressions': [{ key: 'zone', operator: 'In' }] }, 'topology.subsets[0].nodeSelectorTerm.matchExpressions[0].values Required'],
    [{ 'subsets.0.tolerations': [{ key: 'a', effect: 'Never' }] }, 'topology.subsets[0].tolerations[0].effect NotSupported'],
    [sized('60%', '40%')],
    [sized('63%', 2), 'topology.subsets Invalid'],
    [sized(1, 2), 'topology.subsets Invalid'],
    [sized(1, undefined)],
    [sized('101%', undefined), 'topology.subsets[0].replicas Invalid'],
    [sized(-1, undefined), 'topology.subsets[0].replicas Invalid'],
    [{ replicas: undefined, ...sized(1, 2) }],
    [{ replicas: undefined, ...sized(1, undefined) }, 'topology.subsets Invalid'],
    [{ replicas: undefined, ...sized(1, '50%') }, 'topology.subsets[1].replicas Invalid'],
    [{ 'subsets.0.minReplicas': 2, 'subsets.0.maxReplicas': '50%' }],
    [{ 'subsets.0.minReplicas': 3, 'subsets.0.maxReplicas': '50%' }, 'topology.subsets[0].minReplicas Invalid'],
    [{ 'subsets.0.minReplicas': 1, 'subsets.1.replicas': 1 }, 'topology.subsets Invalid'],
    [{ 'subsets.0.minReplicas': 1, replicas: undefined }, 'topology.subsets Invalid'],
    [{ 'subsets.0.maxReplicas': 9, 'subsets.1.maxReplicas': 9 }, 'topology.subsets Invalid'],
    [{ ...deployment, ...adaptive }],
    [{ ...deployment, ...adaptive, ...sized(1, undefined) }, 'topology.subsets[0].replicas Forbidden'],
    [adaptive, 'topology.scheduleStrategy Invalid'],
    [{ 'updateStrategy.manualUpdate.partitions': { a: 1, c: 1 } }, 'updateStrategy.partitions Invalid'],
  ]);
  // oxfmt-ignore
  updates('UnitedDeployment', [
    [{}, { 'subsets.0.tolerations': [{ operator: 'Exists' }], 'subsets.1.nodeSelectorTerm.matchExpressions': [{ key: 'a', operator: 'Exists' }] }, 'topology.subsets[0].tolerations Forbidden', 'topology.subsets[1].nodeSelectorTerm Forbidden'],
    [{}, { 'subsets.0': { name: 'c', tolerations: [{ operator: 'Exists' }] } }],
    [{}, { [`${S}.spec.serviceName`]: 'other' }, `${S}.spec Forbidden`],
    [{}, { [`${S}.spec.updateStrategy.type`]: 'OnDelete', [`${S}.spec.template.spec.hostname`]: 'a' }],
    [deployment, { [`${D}.spec.minReadySeconds`]: 5 }],
  ]);
});

describe('SidecarSet', () => {
  const C = 'containers.0';
  const source = (fieldPath) => ({
    [`${C}.transferEnv`]: [{ sourceContainerNameFrom: { fieldRef: { fieldPath } } }],
  });
  const policy = (limits, more = {}) => ({
    targetContainersMode: 'sum',
    resourcesExpr: { limits },
    ...more,
  });
  const P = 'containers[0].resourcesPolicy';
  const init = (more) => ({ initContainers: [{ name: 'i', image: 'i:1', ...more }] });
  // oxfmt-ignore
  creates('SidecarSet', [
    [{ selector: undefined }, 'selector Required'],
    [{ namespaceSelector: {} }, 'namespaceSelector Invalid'],
    [{ namespace: 'Bad_' }, 'namespaceSelector.matchLabels Invalid'],
    [{ namespace: 'A_b', namespaceSelector: {} }],
    [{ [`${C}.resources.limits`]: { cpu: 1, 'hugepages-2Mi': '3Mi' }, volumes: [{ name: 'v', image: { pullPolicy: 'Never' } }] }],
    [{ '/metadata.name': 'a.b' }, 'metadata.name Invalid'],
    [{ containers: undefined }, 'spec Required'],
    [{ containers: undefined, ...init({}) }],
    [{ [`${C}.volumeMounts`]: [{ name: 'logs', mountPath: '/l' }] }, 'containers[0].volumeMounts[0].name NotFound'],
    [{ [`${C}.startupProbe.httpGet.port`]: 80 }, 'containers[0].startupProbe.httpGet.path Required', 'containers[0].startupProbe.httpGet.scheme NotSupported', 'containers[0].startupProbe.successThreshold Invalid'],
    [{ [`${C}.startupProbe`]: { successThreshold: 1, httpGet: { port: 80, path: '/', scheme: 'HTTP' } } }],
    [{ [`${C}.podInjectPolicy`]: 'First', [`${C}.shareVolumePolicy.type`]: 'Enabled' }, 'container.podInjectPolicy Invalid', 'container.shareVolumePolicy Invalid'],
    [source("metadata.labels['app']")],
    [source('metadata.name'), 'containers[0].transferEnv[0].sourceContainerNameFrom.fieldRef.fieldPath Invalid'],
    [{ [`${C}.resourcesPolicy`]: policy({ cpu: 'max(CPU*50%, 50m)', memory: '-(1Mi - 2Mi) + memory/2' }) }],
    [{ [`${C}.resourcesPolicy`]: policy({ cpu: '1' }), [`${C}.resources.limits.cpu`]: 1 }, `${P} Invalid`],
    [{ [`${C}.resourcesPolicy`]: policy({}, { targetContainersNameRegex: '(?=a)' }) }, `${P}.targetContainersNameRegex Invalid`],
    [{ [`${C}.resourcesPolicy`]: policy({}, { targetContainersMode: 'min' }) }, `${P}.targetContainersMode NotSupported`],
    [{ [`${C}.resourcesPolicy`]: policy(undefined) }, `${P}.resourcesExpr Invalid`],
    ...['memory', 'cpu +', 'max(cpu)', '1m * 1m', 'cpu / 0', 'cpu - 2', '(cpu', 'cpu cpu', '1.2.3', '1Ei', 'cpu - 1.0001', '('.repeat(9000)]
      .map((cpu) => [{ [`${C}.resourcesPolicy`]: policy({ cpu }) }, `${P}.resourcesExpr.limits.cpu Invalid`]),
    [init({ resourcesPolicy: policy({ cpu: '1' }) }), 'initContainers[0].resourcesPolicy Invalid'],
    [init({ restartPolicy: 'Always' }), 'updateStrategy Required'],
    [{ ...init({ restartPolicy: 'Always' }), updateStrategy: { type: 'NotUpdate', partition: -1 } }],
    [{ updateStrategy: { partition: -1, maxUnavailable: '1.5%' } }, 'updateStrategy.partition Invalid', 'updateStrategy.maxUnavailable Invalid'],
    [{ 'updateStrategy.selector': {} }, 'updateStrategy.selector Invalid'],
    [{ updateStrategy: { selector: { matchLabels: { a: 'b' } }, partition: '0%' } }, 'updateStrategy Invalid'],
    [{ updateStrategy: { priorityStrategy: weight(101), scatterStrategy: [{}] } }, 'updateStrategy.priorityStrategy Required', 'updateStrategy.scatterStrategy Required'],
    [{ 'injectionStrategy.revision': {} }, 'revision Invalid'],
    [{ 'injectionStrategy.revision': { customVersion: '1', policy: 'Some' } }, 'injectionStrategy.revision.policy NotSupported'],
    [{ patchPodMetadata: [{}] }, 'patchPodMetadata Required'],
    [{ patchPodMetadata: [{ annotations: { '-': 'a' } }] }, 'patchPodMetadata.annotations Invalid'],
    [{ patchPodMetadata: [{ annotations: { a: '1' } }, { annotations: { a: '2' } }] }, 'patchPodMetadata Required'],
  ]);
  // oxfmt-ignore
  updates('SidecarSet', [
    [{}, { [`${C}.image`]: 'fluent-bit:4', ...init({}) }],
    [{}, { [`${C}.name`]: 'other' }, 'containers.name Invalid'],
    [{}, { [`${C}.upgradeStrategy.upgradeType`]: 'HotUpgrade' }, 'containers.upgradeStrategy.upgradeType Invalid'],
  ]);

  const renamed = { [`${C}.name`]: 'other' };
  const patch = (patchPolicy) => ({
    patchPodMetadata: [{ patchPolicy, annotations: { a: '{}' } }],
  });
  // oxfmt-ignore
  test.each([
    [{}, {}, ['spec.containers Invalid']],
    [{}, { 'selector.matchLabels.app': 'db' }, []],
    [{ namespace: 'a' }, { namespace: 'b' }, []],
    [{ volumes: [{ name: 'v' }] }, { ...renamed, volumes: [{ name: 'v', emptyDir: {} }] }, []],
    [{ volumes: [{ name: 'v' }] }, { ...renamed, volumes: [{ name: 'v', hostPath: { path: '/' } }] }, ['spec.volumes Invalid']],
    [patch('Overwrite'), { ...renamed, ...patch('MergePatchJson') }, ['spec.patchPodMetadata Invalid']],
    [patch('Overwrite'), { ...renamed, ...patch('Retain') }, []],
    [patch('MergePatchJson'), { ...renamed, ...patch('MergePatchJson') }, []],
  ])('%j beside a set with %j', async (own, other, errors) => {
    const sets = [sample('SidecarSet', own), sample('SidecarSet', { '/metadata.name': 'other', ...other })];
    expect((await reviewed(sets)).errors).toEqual(errors);
  });
});

test.each([
  ['CloneSet', { 'scaleStrategy.podsToDelete': ['web-a'] }],
  ['SidecarSet', { 'injectionStrategy.revision.customVersion': '1' }],
  ['SidecarSet', { patchPodMetadata: [{ annotations: { a: 'b' } }] }],
])('%s with %j takes a cluster, and reads unchecked', async (kind, changes) => {
  expect((await reviewed(sample(kind, changes))).verdict).toBe('unchecked');
});
