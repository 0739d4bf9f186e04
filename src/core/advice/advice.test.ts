import { describe, expect, test } from 'vitest';
import { analyze, createAnalyzer } from '../index.ts';
import { edited } from '../yaml/fixtures/edited.ts';

const object = (apiVersion, kind, name, rest) => ({
  apiVersion,
  kind,
  metadata: { name },
  ...rest,
});
const inNamespace = (namespace, one) => ({ ...one, metadata: { ...one.metadata, namespace } });

const CONTAINER = {
  name: 'app',
  image: 'nginx:1.27',
  ports: [{ name: 'http', containerPort: 8080 }],
  resources: { requests: { cpu: '1' } },
  readinessProbe: { tcpSocket: { port: 8080 } },
};

function deployment({ name = 'shop', container = {}, pod = {}, spec = {} } = {}) {
  const labels = { app: name, tier: 'front' };
  const template = {
    metadata: { labels },
    spec: { containers: [{ ...CONTAINER, ...container }], ...pod },
  };
  return object('apps/v1', 'Deployment', name, {
    spec: { selector: { matchLabels: labels }, template, ...spec },
  });
}

const service = (selector, port = { targetPort: 'http' }, name = 'front') =>
  object('v1', 'Service', name, { spec: { selector, ports: [{ port: 80, ...port }] } });

const budget = (spec) =>
  object('policy/v1', 'PodDisruptionBudget', 'shop', {
    spec: { selector: { matchLabels: { app: 'shop' } }, ...spec },
  });

const autoscaler = (name, maxReplicas = 5) =>
  object('autoscaling/v2', 'HorizontalPodAutoscaler', 'shop', {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name }, maxReplicas },
  });

const ingress = (backend) =>
  object('networking.k8s.io/v1', 'Ingress', 'shop', {
    spec: { defaultBackend: { service: backend } },
  });

const settings = object('v1', 'ConfigMap', 'settings', { data: { LOG_LEVEL: 'info' } });
const reading = (configMapKeyRef) =>
  deployment({ container: { env: [{ name: 'A', valueFrom: { configMapKeyRef } }] } });

const filesOf = (objects) => objects.map((one, i) => ({ name: `${i}`, text: JSON.stringify(one) }));

/** Each piece of advice as `rule token`, with a question mark after a hint. */
async function adviceOn(objects, options) {
  const files = filesOf(objects);
  const { diagnostics } = await createAnalyzer().analyze(files, options);
  return diagnostics
    .filter(({ source }) => source === 'advice')
    .map(({ reason, hint, file, range }) => {
      const token = files[file].text.slice(range.start, range.end).replaceAll('"', '');
      return `${reason}${hint ? '?' : ''} ${token}`;
    });
}

const probing = (port, more) =>
  deployment({ container: { readinessProbe: { tcpSocket: { port } } }, ...more });
const secured = (host, ...rules) =>
  object('networking.k8s.io/v1', 'Ingress', 'shop', {
    spec: { tls: [{ hosts: [host] }], rules: rules.map((one) => ({ host: one })) },
  });
const scaling = (name, target) => {
  const { spec } = autoscaler('shop');
  Object.assign(spec.scaleTargetRef, target);
  return object('autoscaling/v2', 'HorizontalPodAutoscaler', name, { spec });
};
const sandbox = object('node.k8s.io/v1', 'RuntimeClass', 'sandboxed', { handler: 'runsc' });

const shop = deployment();
const rollout = { ...shop, apiVersion: 'example.com/v1', kind: 'Rollout' };

// prettier-ignore
const CASES = [
  ['a wired Service', [shop, service({ app: 'shop' })], []],
  ['a Service on its own', [service({ app: 'shop' })], []],
  ['a Service for an unknown kind with a pod template', [rollout, service({ app: 'shop' })], []],
  ['a label that a controller adds', [shop, service({ app: 'shop', 'pod-template-hash': 'x' })], []],
  ['a slip in a label value', [shop, service({ app: 'shopp' })], ['SelectsNothing shopp']],
  ['a namesake with another value', [shop, service({ app: 'store' }, undefined, 'shop')], ['SelectsNothing store']],
  ['a slip in a label key', [shop, service({ teir: 'front' }, undefined, 'shop')], ['SelectsNothing teir']],
  ['pods that may be elsewhere', [shop, service({ app: 'billing' })], ['SelectsNothing? selector']],
  ['pods in another namespace', [inNamespace('a', shop), deployment({ name: 'blog' }), service({ app: 'shop' })], ['SelectsNothing? selector']],
  ['one of a series', [deployment({ name: 'shop-1' }), service({ app: 'shop-2' })], ['SelectsNothing? selector']],
  ['an unknown port name', [shop, service({ app: 'shop' }, { targetPort: 'web' })], ['UnknownTargetPort web']],
  ['an undeclared port number', [shop, service({ app: 'shop' }, { targetPort: 81 })], ['UnknownTargetPort? 81']],
  ['a key that is there', [settings, reading({ name: 'settings', key: 'LOG_LEVEL' })], []],
  ['a missing key', [settings, reading({ name: 'settings', key: 'LOG_LEVL' })], ['MissingKey LOG_LEVL']],
  ['an optional key', [settings, reading({ name: 'settings', key: 'X', optional: true })], []],
  ['a ConfigMap that may be in the cluster', [settings, reading({ name: 'flags', key: 'X' })], []],
  ['a slip in a ConfigMap name', [settings, reading({ name: 'setings', key: 'LOG_LEVEL' })], ['NearMiss setings']],
  ['a slip in a backend', [service(), ingress({ name: 'fornt', port: { number: 80 } })], ['NearMiss fornt']],
  ['a port that the Service lacks', [service(), ingress({ name: 'front', port: { number: 8080 } })], ['UnknownServicePort 8080']],
  ['a scale target whose kind was changed', [{ ...shop, kind: 'StatefulSet' }, autoscaler('shop')], ['NearMiss Deployment']],
  ['a scale target beside a namesake of an unknown kind', [rollout, autoscaler('shop')], []],
  ['a scale target that became a Rollout of Argo', [{ ...rollout, apiVersion: 'argoproj.io/v1alpha1' }, autoscaler('shop')], ['NearMiss Deployment']],
  ['a slip in a scale target', [shop, autoscaler('shoop')], ['NearMiss shoop']],
  ['a slip in a role', [
    object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'reader'),
    inNamespace('a', object('rbac.authorization.k8s.io/v1', 'RoleBinding', 'b', { roleRef: { kind: 'ClusterRole', name: 'readr' } })),
  ], ['NearMiss readr']],
  ['the same object twice', [settings, settings], ['DuplicateObject settings']],
  ['namesakes in two namespaces', [settings, inNamespace('a', settings)], []],
  ['an autoscaler without replicas', [shop, autoscaler('shop')], []],
  ['replicas under an autoscaler', [deployment({ spec: { replicas: 3 } }), autoscaler('shop')], ['ReplicasUnderAutoscaler 3']],
  ['a budget with room', [deployment({ spec: { replicas: 3 } }), budget({ minAvailable: 2 })], []],
  ['a budget for the only pod', [shop, budget({ minAvailable: 1 })], ['BlocksEveryDrain 1']],
  ['a percentage that rounds up to all', [deployment({ spec: { replicas: 3 } }), budget({ minAvailable: '70%' })], ['BlocksEveryDrain 70%']],
  ['a budget that scaling can meet', [shop, autoscaler('shop'), budget({ minAvailable: 1 })], []],
  ['a budget of none down', [shop, budget({ maxUnavailable: 0 })], ['BlocksEveryDrain 0']],
  ['a probe on its container’s port', [probing('http')], []],
  ['a probe on a port that nothing names', [probing('web')], ['UnknownProbePort web']],
  ['a probe on the port of another container', [probing('http', { pod: { initContainers: [{ name: 'proxy', image: 'a:1', restartPolicy: 'Always', ports: [{ containerPort: 81 }], startupProbe: { tcpSocket: { port: 'http' } } }] } })], ['UnknownProbePort http']],
  ['a TLS host with no rule', [secured('a.example.com', 'b.example.com')], ['UnroutedTlsHost a.example.com']],
  ['a TLS host that covers a rule', [secured('*.example.com', 'b.example.com')], []],
  ['a TLS host that a rule covers', [secured('a.example.com', '*.example.com')], []],
  ['a TLS host that is too deep for a rule', [secured('a.b.example.com', '*.example.com')], ['UnroutedTlsHost a.b.example.com']],
  ['a TLS host beside a rule for any host', [secured('a.example.com', 'b.example.com', undefined)], []],
  ['two autoscalers for one target', [scaling('cpu'), scaling('memory')], ['RivalAutoscaler shop']],
  ['autoscalers for namesakes in two groups', [scaling('a', { kind: 'StatefulSet' }), scaling('b', { kind: 'StatefulSet', apiVersion: 'apps.kruise.io/v1beta1' })], []],
  ['a scale target in a removed version', [shop, scaling('a', { apiVersion: 'extensions/v1beta1' })], ['RemovedScaleTarget extensions/v1beta1']],
  ['a RuntimeClass by its name', [sandbox, deployment({ pod: { runtimeClassName: 'sandboxed' } })], []],
  ['a RuntimeClass by its handler', [sandbox, deployment({ pod: { runtimeClassName: 'runsc' } })], ['NearMiss runsc']],
  ['no requests', [deployment({ container: { resources: {} } })], ['NoRequests? app']],
  ['no readiness probe', [deployment({ container: { readinessProbe: undefined } })], ['NoReadinessProbe? app']],
  ['a floating tag', [deployment({ container: { image: 'nginx' } })], ['FloatingTag? nginx']],
  ['a digest', [deployment({ container: { image: `nginx:latest@sha256:${'0'.repeat(64)}` } })], []],
];

test.each(CASES)('%s', async (_name, objects, expected) => {
  expect(await adviceOn(objects)).toEqual(expected);
});

test('every offered fix makes its advice go away, and leaves the objects accepted', async () => {
  let fixed = 0;
  for (const [, objects] of CASES) {
    const files = filesOf(objects);
    const { diagnostics } = await createAnalyzer().analyze(files);
    for (const { fixes, file } of diagnostics.filter((one) => one.fixes)) {
      const { text } = files[file];
      const cured = edited(text, fixes[0].intents);
      const after = await createAnalyzer().analyze(files.with(file, { name: file, text: cured }));
      expect(after.diagnostics.filter(({ reason }) => reason !== 'SchemaOnly')).toEqual([]);
      fixed++;
    }
  }
  expect(fixed).toBeGreaterThan(15);
});

test('advice follows an edit to the other object', async () => {
  const analyzer = createAnalyzer();
  const reasons = async (workload) => {
    const { diagnostics } = await analyzer.analyze(filesOf([workload, service({ app: 'shop' })]));
    return diagnostics.map(({ reason }) => reason);
  };
  expect(await reasons(shop)).toEqual([]);
  expect(await reasons(deployment({ name: 'shoop' }))).toEqual(['SelectsNothing']);
  expect(await reasons(shop)).toEqual([]);
});

describe('silencing', () => {
  const floating = (name) => deployment({ name, container: { image: name } });
  const objects = [floating('shop'), inNamespace('a', floating('blog'))];

  test.each([
    [['FloatingTag'], []],
    [['FloatingTag:Deployment/shop'], ['FloatingTag? blog']],
    [['FloatingTag:Deployment/a/blog'], ['FloatingTag? shop']],
  ])('%j', async (silence, expected) => {
    expect(await adviceOn(objects, { silence })).toEqual(expected);
  });

  test("never hides the server's errors", async () => {
    const { diagnostics } = await analyze(
      '{apiVersion: v1, kind: ConfigMap, metadata: {name: A}}',
      {
        silence: ['FieldValueInvalid'],
      },
    );
    expect(diagnostics.map(({ source }) => source)).toEqual(['error']);
  });
});

test('a duplicate is advice within a folder, and a hint between folders', async () => {
  const text = JSON.stringify(settings);
  const files = ['dev/a.yaml', 'prod/a.yaml', 'prod/b.yaml'].map((name) => ({ name, text }));
  const { diagnostics } = await createAnalyzer().analyze(files);
  expect(diagnostics.map(({ file, reason, hint }) => [file, reason, hint])).toEqual([
    ['prod/a.yaml', 'DuplicateObject', true],
    ['prod/b.yaml', 'DuplicateObject', undefined],
  ]);
});
