import { describe, expect, test } from 'vitest';
import { reviewed, sample } from '../../../../tools/kruise/samples.ts';
import { analyze, applyFix, place, readCluster } from '../../index.ts';
import { tracedChild } from '../../origins/trace.ts';
import { createInspector } from '../../pipeline/analyzer.ts';

const C = 'containers.0';
const set = (changes = {}) => sample('SidecarSet', { '/metadata.name': 'logs', ...changes });
const box = (name, more = {}) => ({ name, image: `${name}:1`, ...more });
const names = (list) => list?.map(({ name }) => name);
const namespace = (labels) =>
  `apiVersion: v1\nkind: Namespace\nmetadata: {name: default, labels: ${JSON.stringify(labels)}}\n`;

async function injected(podChanges, others, options?) {
  const { stored, errors } = await reviewed([sample('Pod', podChanges), ...[others].flat()], {
    defaultAdmission: false,
    ...options,
  });
  expect(errors).toEqual([]);
  return Object.assign(stored.spec, { annotations: stored.metadata.annotations });
}

describe('injection into a Pod', () => {
  const byTeam = { 'namespaceSelector.matchLabels.team': 'a' };
  // oxfmt-ignore
  test.each([
    [true, [set()]],
    [false, [set({ 'selector.matchLabels.app': 'db' })]],
    [false, [set({ 'injectionStrategy.paused': true })]],
    [false, [set({ [`${C}.image`]: undefined })]],
    [false, [set({ namespace: 'other' })]],
    [true, [set({ namespace: 'default', ...byTeam })]],
    [true, [set(byTeam), namespace({ team: 'a' })]],
    [false, [set(byTeam), namespace({ team: 'b' })]],
  ])('is %s for case %#', async (isInjected, others) => {
    expect(names((await injected({}, others)).containers)).toEqual(isInjected ? ['log', 'web'] : ['web']);
  });

  test('reads unchecked where it depends on a Namespace that is not here', async () => {
    expect((await reviewed([sample('Pod'), set(byTeam)])).verdict).toBe('unchecked');
  });

  test('does not happen on an update', async () => {
    const running = sample('Pod', { '/metadata.uid': '1', '/metadata.resourceVersion': '1' });
    expect(names((await injected({}, set(), { baselines: [running] })).containers)).toEqual([
      'web',
    ]);
  });

  test('puts containers in order, pinned sets first, and replaces a namesake', async () => {
    const after = { podInjectPolicy: 'AfterAppContainer' };
    const others = [
      set({
        containers: [box('z'), box('y', after), box('b'), box('own', after)],
        initContainers: [box('i2'), box('i1')],
      }),
      set({ '/metadata.name': 'a-pinned', namespace: 'default', containers: [box('p')] }),
    ];
    const own = {
      containers: [{ name: 'own', image: 'old:1' }, box('web')],
      initContainers: [box('setup')],
    };
    const pod = await injected(own, others);
    expect(names(pod.containers)).toEqual(['p', 'z', 'b', 'own', 'web', 'y']);
    expect(pod.containers[3].image).toBe('own:1');
    expect(names(pod.initContainers)).toEqual(['setup', 'i1', 'i2']);
    expect(pod.annotations['kruise.io/sidecarset-injected-list']).toBe('a-pinned,logs');
    const sorted = await injected(own, others, {
      kruiseGates: { EnableSortSidecarContainerByName: true },
    });
    expect(names(sorted.containers)).toEqual(['b', 'p', 'z', 'own', 'web', 'y']);
  });

  test('patches annotations', async () => {
    const patchPodMetadata = [
      { annotations: { kept: 'new', added: 'new' } },
      { patchPolicy: 'Overwrite', annotations: { replaced: 'new' } },
      { patchPolicy: 'MergePatchJson', annotations: { json: '{"b": null, "c": {"e": 2}}' } },
    ];
    const annotations = { kept: 'old', replaced: 'old', json: '{"c": {"d": 1}, "b": 1, "a": 1}' };
    const pod = await injected({ '/metadata.annotations': annotations }, set({ patchPodMetadata }));
    expect(pod.annotations).toMatchObject({
      kept: 'old',
      added: 'new',
      replaced: 'new',
      json: '{"a":1,"c":{"d":1,"e":2}}',
    });
  });

  test('shares mounts, devices and variables, and adds only the volumes in use', async () => {
    const env = ['DIR', 'B', 'A', 'OWN'].map((name) => ({ name, value: 'app' }));
    const app = box('web', {
      env,
      volumeMounts: [
        { name: 'data', mountPath: '/data', subPathExpr: '$(DIR)/x' },
        { name: 'data', mountPath: '/taken' },
      ],
      volumeDevices: [{ name: 'disk', devicePath: '/dev/x' }],
    });
    const sidecar = box('log', {
      env: [{ name: 'OWN', value: 'sidecar' }],
      volumeMounts: [
        { name: 'buffer', mountPath: '/taken' },
        { name: 'data', mountPath: '/own' },
      ],
      shareVolumePolicy: { type: 'enabled' },
      shareVolumeDevicePolicy: { type: 'enabled' },
      transferEnv: [
        {
          sourceContainerName: 'other',
          sourceContainerNameFrom: { fieldRef: { fieldPath: "metadata.labels['app']" } },
          envName: 'B',
          envNames: ['OWN', 'MISSING', 'A'],
        },
      ],
    });
    const pod = await injected(
      {
        containers: [app],
        volumes: [
          { name: 'data', emptyDir: { medium: 'Memory' } },
          { name: 'disk', persistentVolumeClaim: { claimName: 'disk' } },
        ],
        imagePullSecrets: [{ name: 'a' }],
      },
      set({
        containers: [sidecar],
        volumes: [{ name: 'unused' }, { name: 'data' }, { name: 'buffer' }],
        imagePullSecrets: [{ name: 'b' }, { name: 'a' }],
      }),
    );
    const [log] = pod.containers;
    expect(log.env.map(({ name, value }) => `${name}=${value}`)).toEqual([
      'OWN=sidecar',
      'IS_INJECTED=true',
      'A=app',
      'B=app',
      'DIR=app',
    ]);
    expect(log.volumeMounts.map(({ mountPath }) => mountPath)).toEqual(['/taken', '/own', '/data']);
    expect(log.volumeDevices).toEqual(app.volumeDevices);
    expect(names(pod.volumes)).toEqual(['data', 'disk', 'buffer']);
    expect(pod.volumes[0].emptyDir).toEqual({ medium: 'Memory' });
    expect(names(pod.imagePullSecrets)).toEqual(['a', 'b']);
  });

  test('makes a pair for a hot upgrade', async () => {
    const pod = await injected(
      {},
      set({
        [`${C}.upgradeStrategy`]: { upgradeType: 'HotUpgrade', hotUpgradeEmptyImage: 'empty:1' },
      }),
    );
    expect(pod.containers.map(({ name, image }) => `${name} ${image}`)).toEqual([
      'log-1 fluent-bit:3',
      'log-2 empty:1',
      'web nginx:1.27',
    ]);
    expect(
      pod.containers[1].env
        .slice(1)
        .map(({ name, valueFrom }) => `${name} ${valueFrom.fieldRef.fieldPath}`),
    ).toEqual([
      "SIDECARSET_VERSION metadata.annotations['version.sidecarset.kruise.io/log-2']",
      "SIDECARSET_VERSION_ALT metadata.annotations['versionalt.sidecarset.kruise.io/log-2']",
    ]);
    const version = (prefix, twin) => pod.annotations[`${prefix}.sidecarset.kruise.io/log-${twin}`];
    expect([
      version('version', 1),
      version('versionalt', 1),
      version('version', 2),
      version('versionalt', 2),
    ]).toEqual(['1', '0', '0', '1']);
  });

  const sizedBy = (targetContainersMode, targetContainersNameRegex) => {
    const resourcesExpr = {
      limits: { cpu: 'max(cpu*50%, 50m)', memory: 'memory/4 + 10Mi' },
      requests: { cpu: '10m', memory: '1Mi' },
    };
    return set({
      [`${C}.resourcesPolicy`]: { targetContainersMode, targetContainersNameRegex, resourcesExpr },
    });
  };
  const limited = (name, limits) => box(name, { resources: { limits } });
  const APPS = {
    containers: [
      limited('web', { cpu: '400m', memory: '400Mi' }),
      limited('api', { cpu: '200m', memory: '200Mi' }),
      limited('x', { cpu: '20m' }),
    ],
  };
  test.each([
    ['sum', '^(web|api)$', { cpu: '300m', memory: '160Mi' }],
    ['max', 'web|api', { cpu: '200m', memory: '110Mi' }],
    ['sum', '^x', { cpu: '50m' }],
  ])('sizes a sidecar by the %s of %s', async (mode, pattern, limits) => {
    expect((await injected(APPS, sizedBy(mode, pattern))).containers[0].resources).toEqual({
      limits,
      requests: { cpu: '10m', memory: '1Mi' },
    });
  });

  test('refuses a pod with no container to size the sidecar by', async () => {
    const { findings } = await reviewed([sample('Pod'), sizedBy('sum', '^db$')]);
    expect(findings).toMatchObject([{ source: 'error', by: { label: 'SidecarSet logs' } }]);
  });

  test('keeps findings and hints on the pod’s own tokens', async () => {
    const { findings, diagnostics } = await reviewed([
      sample('Pod', { [`${C}.ports`]: [{ containerPort: 70000 }] }),
      set(),
    ]);
    expect(findings).toMatchObject([
      { field: 'spec.containers[1].ports[0].containerPort', token: '70000' },
    ]);
    expect(findings[0].by).toBeUndefined();
    expect(diagnostics.find(({ reason }) => reason === 'NoRequests').path).toEqual([
      'spec',
      'containers',
      0,
      'name',
    ]);
  });
});

describe('the pods of a workload', () => {
  const PORT = { [`${C}.ports`]: [{ name: 'metrics', containerPort: 2020, hostPort: 2020 }] };

  test.each([
    'Deployment',
    'CloneSet',
    'StatefulSet',
    'DaemonSet',
    'BroadcastJob',
    'UnitedDeployment',
  ])('of a %s get the sidecar, and its template does not', async (kind) => {
    const { stored, pod, findings } = await reviewed([sample(kind), set()]);
    expect(names(pod.spec.containers)).toEqual(['log', 'web']);
    expect(JSON.stringify(stored)).not.toContain('fluent-bit');
    expect(findings).toEqual([]);
  });

  test('that a set spoils name that set', async () => {
    const clash = sample('CloneSet', {
      'container.ports': [{ containerPort: 80, hostPort: 2020 }],
    });
    const { verdict, findings } = await reviewed([clash, set(PORT)]);
    expect(verdict).toBe('accepted');
    expect(findings).toMatchObject([
      { reason: 'PodsRefused', token: '2020', message: expect.stringContaining('SidecarSet logs') },
    ]);
  });

  test('meet Pod Security with the sidecar', async () => {
    const { findings } = await reviewed(
      [sample('Deployment'), set({ [`${C}.securityContext.privileged`]: true })],
      { podSecurity: 'baseline' },
    );
    expect(findings).toMatchObject([
      {
        reason: 'PodsRefused',
        by: { label: 'SidecarSet logs' },
        message: expect.stringContaining('Pod Security'),
      },
    ]);
  });

  test('offer the sidecar’s ports to a Service', async () => {
    const service =
      'apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {selector: {app: web}, ports: [{port: 80, targetPort: metrics}]}\n';
    expect((await reviewed([service, sample('CloneSet')])).findings).toMatchObject([
      { reason: 'UnknownTargetPort' },
    ]);
    expect((await reviewed([service, sample('CloneSet'), set(PORT)])).findings).toEqual([]);
  });

  test.each(['CloneSet', 'BroadcastJob', 'UnitedDeployment'])(
    'of a %s are placed with the sidecar’s requests',
    async (kind) => {
      const node = (name, cpu) =>
        `apiVersion: v1\nkind: Node\nmetadata: {name: ${name}}\nstatus: {allocatable: {cpu: ${cpu}, memory: 8Gi, pods: 110}}\n`;
      const { documents } = await analyze(
        [sample(kind), set({ [`${C}.resources.requests.cpu`]: 2 })].join('---\n'),
      );
      const placement = place(
        documents,
        readCluster([node('small', 1), node('large', 16)].join('---\n')),
      );
      expect(placement.workloads).toHaveLength(kind === 'UnitedDeployment' ? 2 : 1);
      expect(
        JSON.stringify(placement.explain(0, 0).find(({ node: name }) => name === 'small').reasons),
      ).toMatch(/cpu/i);
    },
  );

  test('of a subset are placed with its patch', async () => {
    const patch = { spec: { containers: [{ name: 'web', resources: { requests: { cpu: 2 } } }] } };
    const { documents } = await analyze(sample('UnitedDeployment', { 'subsets.1.patch': patch }));
    const node =
      'apiVersion: v1\nkind: Node\nmetadata: {name: n1}\nstatus: {allocatable: {cpu: 1, memory: 8Gi, pods: 110}}\n';
    const placement = place(documents, readCluster(node));
    expect([0, 1].map((subset) => placement.explain(subset, 0)[0].reasons.length)).toEqual([0, 1]);
  });

  test('credit each value to Kruise or to its set', async () => {
    const files = [
      {
        name: '',
        text: [
          sample('CloneSet'),
          set(),
          set({ '/metadata.name': 'mesh', containers: [box('proxy')] }),
        ].join('---\n'),
      },
    ];
    const analyzer = createInspector();
    const { object, pod } = await analyzer.originsIn(
      files,
      {},
      (await analyzer.analyze(files)).documents[0],
    );
    const author = ({ root }, ...path) => path.reduce(tracedChild, root).origin.label;
    expect(author(object, 'spec', 'replicas')).toBe('Kruise default');
    expect([0, 1].map((index) => author(pod, 'spec', 'containers', index, 'image'))).toEqual([
      'SidecarSet logs',
      'SidecarSet mesh',
    ]);
    expect(author(pod, 'spec', 'containers', 2, 'imagePullPolicy')).toBe('Kruise default');
  });
});

test('a set that lists its namespaces by name is injected first', async () => {
  const named = [{ key: 'kubernetes.io/metadata.name', operator: 'In', values: ['default', 'b'] }];
  const listing = set({
    '/metadata.name': 'z',
    'namespaceSelector.matchExpressions': named,
    containers: [box('first')],
  });
  expect(names((await injected({}, [set(), listing])).containers)).toEqual(['first', 'log', 'web']);
});

describe('a launch order', () => {
  const ordered = { 'apps.kruise.io/container-launch-priority': 'Ordered' };
  const priority = (value) => ({ [`${C}.env`]: [{ name: 'KRUISE_CONTAINER_PRIORITY', value }] });
  const barriers = ({ containers }) =>
    containers.map(
      ({ env }) =>
        env?.find(({ name }) => name === 'KRUISE_CONTAINER_BARRIER')?.valueFrom.configMapKeyRef,
    );
  const keys = (...all) => all.map((key) => key && { name: 'web-barrier', key });

  // oxfmt-ignore
  test.each([
    [{ '/metadata.annotations': ordered }, {}, keys('p_0', 'p_-1')],
    [{ '/metadata.annotations': ordered }, { 'selector.matchLabels.app': 'db' }, keys(undefined)],
    [{}, priority('5'), keys('p_5', 'p_0')],
    [priority('5'), priority('5'), keys(undefined, undefined)],
  ])('of a pod with %j and a set with %j', async (pod, changes, expected) => {
    expect(barriers(await injected(pod, set(changes)))).toEqual(expected);
  });

  test('reaches a workload’s pods without any set', async () => {
    const changes = { 'template.metadata.annotations': ordered, 'pod.containers.1': box('b') };
    const { pod, findings } = await reviewed(sample('CloneSet', changes));
    expect([barriers(pod.spec).map(({ key }) => key), findings]).toEqual([['p_0', 'p_-1'], []]);
  });

  test('that is no number refuses the pod', async () => {
    expect((await reviewed([sample('Pod'), set(priority('high'))])).verdict).toBe('rejected');
  });
});

describe('a sidecar that breaks Pod Security', () => {
  const hardened = {
    'container.securityContext': {
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
      runAsNonRoot: true,
      seccompProfile: { type: 'RuntimeDefault' },
    },
  };

  test('is marked in its set, with a fix that lets the pods in', async () => {
    const options = { podSecurity: 'restricted' } as const;
    const texts = [set({ 'containers.1': box('proxy') }), sample('Deployment', hardened)];
    const { findings } = await reviewed(texts, options);
    const fields = [
      'allowPrivilegeEscalation',
      'capabilities.drop',
      'runAsNonRoot',
      'seccompProfile',
    ];
    expect(findings.map(({ field }) => field).sort()).toEqual(
      [0, 1].flatMap((index) =>
        fields.map((field) => `spec.containers[${index}].securityContext.${field}`),
      ),
    );
    expect(findings[0].message).toContain('Deployment web');

    let text = texts.join('---\n');
    for (let sidecars = 2; sidecars > 0; sidecars--) {
      const object = await reviewed(text, options);
      text = applyFix(text, object, object.findings[0].fixes.at(-1));
    }
    expect((await reviewed(text, options)).diagnostics.filter(({ hint }) => !hint)).toEqual([]);
  });

  test('is left alone where no pod meets the standard', async () => {
    const risky = set({
      [`${C}.securityContext.privileged`]: true,
      'selector.matchLabels.app': 'db',
    });
    expect((await reviewed([risky, sample('Pod')], { podSecurity: 'baseline' })).findings).toEqual(
      [],
    );
  });
});

test('a hot upgrade with no idle image is flagged before any pod meets it', async () => {
  const { findings } = await reviewed(set({ [`${C}.upgradeStrategy.upgradeType`]: 'HotUpgrade' }));
  expect(findings).toMatchObject([
    { source: 'advice', reason: 'PodsRefused', token: 'HotUpgrade' },
  ]);
});

test('a set may select a label that the controller adds', async () => {
  const byJob = set({ 'selector.matchLabels': { 'broadcastjob-name': 'web' } });
  const { pod } = await reviewed([sample('BroadcastJob'), byJob]);
  expect(names(pod.spec.containers)).toEqual(['log', 'web']);
});
