// Where findings land and what their fixes do. tools/oracle/cases holds the server's own answers.
import { describe, expect, test } from 'vitest';
import { formatPath } from '../base/path.ts';
import { analyze } from '../index.ts';
import { edited } from '../yaml/fixtures/edited.ts';

const app = (more = '') => `containers: [{name: app, image: "nginx:1.27", ${more}}]`;
const object = (apiVersion, kind, body, name = 'web') =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: ${name}}\n${body}\n`;
const pod = (spec) => object('v1', 'Pod', `spec: {${spec}}`);
const template = (spec) => object('v1', 'PodTemplate', `template: {spec: {${spec}}}`);
const workload = (kind, spec, podSpec = app()) =>
  object(
    'apps/v1',
    kind,
    `spec: {template: {metadata: {labels: {app: web}}, spec: {${podSpec}}}, ${spec}}`,
  );
const SELECTOR = 'selector: {matchLabels: {app: web}}';
const ENDING = `template: {spec: {restartPolicy: Never, ${app()}}}`;
const job = (spec, name) => object('batch/v1', 'Job', `spec: {${spec}}`, name);
const cronJob = (spec, name) =>
  object('batch/v1', 'CronJob', `spec: {jobTemplate: {spec: {${ENDING}}}, ${spec}}`, name);
const MOUNT = 'volumeMounts: [{name: data, mountPath: /data}]';
const IN_APP = 'spec.containers[0]';

async function problemsOf(text, options) {
  const { diagnostics } = await analyze(text, options);
  const ownAdvice = ['DroppedField', 'DecimalMode', 'ReplacedVolume'];
  return diagnostics.filter(
    ({ source, reason }) => source !== 'advice' || ownAdvice.includes(reason),
  );
}

const placesOf = (problems) => problems.map(({ source, path }) => `${source} ${formatPath(path)}`);

describe('one mistake is one problem, which its first fix mends', () => {
  test.each([
    [pod(app(MOUNT)), `error ${IN_APP}.volumeMounts[0].name`],
    [pod(`${app(MOUNT)}, volumes: [{name: date}]`), `error ${IN_APP}.volumeMounts[0].name`],
    [
      pod(`${app(MOUNT)}, volumes: [{name: data, secret: {secretName: a, defaultMode: 644}}]`),
      'error spec.volumes[0].secret.defaultMode',
    ],
    [
      pod(`${app()}, volumes: [{name: data, secret: {secretName: a, defaultMode: 400}}]`),
      'advice spec.volumes[0].secret.defaultMode',
    ],
    [
      pod(app('ports: [{containerPort: 80, name: http-remote-write}]')),
      `error ${IN_APP}.ports[0].name`,
    ],
    [pod('containers: [{name: My_App, image: a}]'), `error ${IN_APP}.name`],
    [pod(app('imagePullPolicy: always')), `error ${IN_APP}.imagePullPolicy`],
    [pod(app('restartPolicy: Never')), `advice ${IN_APP}.restartPolicy`],
    [pod(app('resources: {limits: {CPU: 1}}')), `error ${IN_APP}.resources.limits.CPU`],
    [pod(app('resources: {limits: {memory: 512m}}')), `warning ${IN_APP}.resources.limits.memory`],
    [
      pod(app('resources: {requests: {cpu: 2}, limits: {cpu: 1}}')),
      `error ${IN_APP}.resources.requests.cpu`,
    ],
    [
      pod(app('resources: {requests: {a.io/gpu: 1}}')),
      `error ${IN_APP}.resources.requests.a.io/gpu`,
    ],
    [
      pod(app('readinessProbe: {tcpSocket: {port: "80"}}')),
      `error ${IN_APP}.readinessProbe.tcpSocket.port`,
    ],
    [pod(`${app()}, os: {name: Linux}`), 'error spec.os.name'],
    [
      pod(`${app()}, runtimeClassName: kata, overhead: {Memory: 1Mi}`),
      'error spec.overhead.Memory',
    ],
    [
      pod(`${app()}, tolerations: [{key: a, operator: Exists, value: b}]`),
      'error spec.tolerations[0].value',
    ],
    [
      pod(`${app()}, nodeSelector: {beta.kubernetes.io/os: linux}`),
      'warning spec.nodeSelector.beta.kubernetes.io/os',
    ],
    [workload('Deployment', ''), 'error spec.selector'],
    [workload('DaemonSet', ''), 'error spec.selector'],
    [
      workload('Deployment', 'selector: {matchLabels: {app: wbe}}'),
      'error spec.selector.matchLabels.app',
    ],
    [
      workload('Deployment', 'selector: {matchLabels: {tier: a}}'),
      'error spec.selector.matchLabels.tier',
    ],
    [workload('Deployment', `${SELECTOR}, strategy: {type: recreate}`), 'error spec.strategy.type'],
    [
      workload('Deployment', SELECTOR, `${app()}, restartPolicy: never`),
      'error spec.template.spec.restartPolicy',
    ],
    [job(`template: {spec: {${app()}}}`), 'error spec.template.spec.restartPolicy'],
    [job(`${ENDING}, ${SELECTOR}`), 'error spec.selector'],
    [
      job(
        `selector: {matchLabels: {controller-uid: u}}, template: {metadata: {labels: {controller-uid: u, batch.kubernetes.io/controller-uid: u}}, spec: {restartPolicy: Never, ${app()}}}`,
      ),
      'error spec.selector',
    ],
    [job(ENDING, 'a'.repeat(64)), 'error metadata.name'],
    [cronJob('schedule: "@daily"', 'a'.repeat(53)), 'error metadata.name'],
    [cronJob('schedule: "TZ=Asia/Tokyo 0 3 * * *"'), 'error spec.schedule'],
    [cronJob('schedule: "@daily", timeZone: europe/paris'), 'error spec.timeZone'],
  ])('%#: %s', async (text, place) => {
    const problems = await problemsOf(text);
    expect(placesOf(problems)).toEqual([place]);
    expect(await problemsOf(edited(text, problems[0].fixes[0].intents))).toEqual([]);
  });
});

test('a dropped volume does not move the marks of those after it', async () => {
  const text = pod(`${app()}, volumes: [{name: a, image: {}}, {name: b, secret: {}}]`);
  const problems = await problemsOf(text);
  expect(placesOf(problems)).toEqual([
    'advice spec.volumes[0]',
    'error spec.volumes[1].secret.secretName',
  ]);
  expect(problems[1].field).toBe('spec.volumes[0].secret.secretName');
});

test('a bad label that the object takes from its template is one problem', async () => {
  const text = job(
    `template: {metadata: {labels: {a: b c}}, spec: {restartPolicy: Never, ${app()}}}`,
  );
  expect(placesOf(await problemsOf(text))).toEqual(['error spec.template.metadata.labels.a']);
});

describe('on an update', () => {
  const over = (baseline) => ({
    baselines: [baseline.replace('metadata: {', 'metadata: {uid: u, generation: 1, ')],
    update: 'replace',
  });
  const claim = (size) =>
    `${SELECTOR}, volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: ${size}}}}}]`;

  test.each([
    [pod(app('args: [a, b]')), pod(app('args: [a, c]')), [`${IN_APP}.args[1]`]],
    [
      pod(app('workingDir: a, tty: true')),
      pod(app('workingDir: b')),
      [`${IN_APP}.tty`, `${IN_APP}.workingDir`],
    ],
    [
      workload('StatefulSet', claim('1Gi')),
      workload('StatefulSet', `${claim('2Gi')}, serviceName: web`),
      ['spec.serviceName', 'spec.volumeClaimTemplates[0].spec.resources.requests.storage'],
    ],
  ])(
    'each frozen field is marked where the server only says spec: %#',
    async (before, after, paths) => {
      const problems = await problemsOf(after, over(before));
      expect(problems.map(({ path }) => formatPath(path)).sort()).toEqual(paths);
      expect(problems.map(({ field }) => field)).toEqual(paths.map(() => 'spec'));
    },
  );

  test('a gated field that is in use can change, but cannot come back', async () => {
    const named = (name) => template(`${app()}, hostnameOverride: ${name}`);
    const storedOver = async (before) =>
      (await analyze(named('b'), over(before))).documents[0].stored;
    expect((await storedOver(named('a'))).template.spec.hostnameOverride).toBe('b');
    expect((await storedOver(template(app()))).template.spec.hostnameOverride).toBeUndefined();
  });

  test.each([
    app('resources: {limits: {cpu: 1, hugepages-2Mi: 3Mi}}'),
    `${app()}, hostNetwork: true, securityContext: {sysctls: [{name: net.a, value: b}]}`,
    `${app()}, securityContext: {seLinuxChangePolicy: MountOption}`,
    `${app()}, volumes: [{name: a, projected: {sources: [{serviceAccountToken: {path: /a}}]}}]`,
    `${app()}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In, values: [b c]}]}]}}}`,
    `${app()}, topologySpreadConstraints: [{maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {a: b c}}}]`,
  ])('only a template that relies on a relaxation keeps it: %s', async (spec) => {
    const verdictOver = async (before) =>
      (await analyze(template(spec), over(before))).documents[0].verdict;
    expect(await verdictOver(template(spec))).toBe('accepted');
    expect(await verdictOver(template(app()))).toBe('rejected');
  });
});
