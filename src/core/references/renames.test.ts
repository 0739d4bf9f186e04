import { expect, test } from 'vitest';
import { readDocument } from '../yaml/read.ts';
import { edited } from '../yaml/fixtures/edited.ts';
import { findStranded } from './former-names.ts';
import { TargetHistory } from './history.ts';
import { indexOf } from './reference-index.ts';
import { updateFor } from './updates.ts';

const read = (text) => readDocument(text).objects[0].value;

/** `«old|new»` is the edit, and `‹old|new›` is what must follow it. All else must stay. */
const side = (text, marks, which) =>
  text.replace(new RegExp(`${marks[0]}(.*?)\\|(.*?)${marks[1]}`, 'g'), `$${which}`);

function expectFollowed(...documents) {
  const texts = documents.map((text) => side(side(text, '«»', 2), '‹›', 1));
  const all = texts.map(read);
  const before = read(side(side(documents[0], '«»', 1), '‹›', 1));
  const [history, index] = [new TargetHistory(), indexOf(all)];
  history.advance(indexOf(all.with(0, before)), false);
  history.advance(index, false);
  const strandedIn = findStranded(index, history.formers);
  const updated = texts.map((text, at) =>
    edited(text, strandedIn(index.members[at]).flatMap(updateFor)),
  );
  expect(updated).toEqual(documents.map((text) => side(side(text, '«»', 2), '‹›', 2)));
}

const object = (kind, metadata, rest = '') => `kind: ${kind}\nmetadata: {${metadata}}\n${rest}\n`;
const pod = (spec, metadata = 'name: p') => object('Pod', metadata, `spec: {${spec}}`);
const service = (spec) => object('Service', 'name: s', `spec: {${spec}}`);
const ingress = (name, port) =>
  object(
    'Ingress',
    'name: i',
    `spec: {defaultBackend: {service: {name: ${name}, port: {${port}}}}}`,
  );

test.each([
  ['ConfigMap', 'volumes: [{name: a, configMap: {name: ‹a|b›}}, {secret: {secretName: a}}]'],
  ['Secret', 'containers: [{envFrom: [{secretRef: {name: ‹a|b›}}, {configMapRef: {name: a}}]}]'],
  ['PersistentVolumeClaim', 'volumes: [{persistentVolumeClaim: {claimName: ‹a|b›}}]'],
  ['ServiceAccount', 'serviceAccountName: ‹a|b›'],
])('a renamed %s is followed in its own namespace only', (kind, spec) => {
  const elsewhere = pod(side(spec, '‹›', 1), 'namespace: other');
  expectFollowed(object(kind, 'name: «a|b»'), pod(spec, 'namespace: default'), elsewhere);
});

test('references stay with a copy that keeps the old name', () => {
  const [renamed, copy] = [
    object('ServiceAccount', 'name: «a|b»'),
    object('ServiceAccount', 'name: a'),
  ];
  expectFollowed(renamed, copy, pod('serviceAccountName: a'));
});

test('a subject follows its ServiceAccount, and its Namespace, from anywhere', () => {
  const binding = (name, namespace) =>
    object(
      'ClusterRoleBinding',
      'name: x',
      `subjects: [{kind: ServiceAccount, name: ${name}, namespace: ${namespace}}, {kind: User, name: a}]`,
    );
  expectFollowed(object('ServiceAccount', 'name: «a|b», namespace: ns'), binding('‹a|b›', 'ns'));
  expectFollowed(
    object('Namespace', 'name: «a|b»'),
    binding('a', '‹a|b›'),
    pod('', 'name: a, namespace: ‹a|b›'),
  );
});

test('an autoscaler follows its workload, and not a namesake of Kruise’s', () => {
  const scaling = (apiVersion, name) =>
    object(
      'HorizontalPodAutoscaler',
      'name: a',
      `spec: {scaleTargetRef: {apiVersion: ${apiVersion}, kind: StatefulSet, name: ${name}}}`,
    );
  expectFollowed(
    object('StatefulSet', 'name: «a|b»', 'apiVersion: apps/v1'),
    scaling('apps/v1', '‹a|b›'),
    scaling('apps.kruise.io/v1beta1', 'a'),
  );
});

test('a Service’s name and ports are followed together', () => {
  expectFollowed(
    object('Service', 'name: «a|b»', 'spec: {ports: [{name: «http|web», port: «80|81»}]}'),
    ingress('‹a|b›', 'name: ‹http|web›'),
    ingress('‹a|b›', 'number: ‹80|81›'),
    ingress('other', 'number: 80'),
    object('StatefulSet', 'name: a', 'spec: {serviceName: ‹a|b›}'),
  );
});

test('a key of a Secret is followed', () => {
  const env = (name, key) => `{valueFrom: {secretKeyRef: {name: ${name}, key: ${key}}}}`;
  expectFollowed(
    object('Secret', 'name: a', 'stringData: {user: x, «pass|word»: x}'),
    pod(`containers: [{env: [${env('a', '‹pass|word›')}, ${env('b', 'pass')}]}]`),
    pod('volumes: [{secret: {secretName: a, items: [{key: ‹pass|word›, path: pass}]}}]'),
    pod(
      'volumes: [{name: all, secret: {secretName: a}}, {name: other, secret: {secretName: b}}], containers: [{volumeMounts: [{name: all, subPath: ‹pass|word›}, {name: other, subPath: pass}]}]',
    ),
    pod(
      'volumes: [{name: v, secret: {secretName: a, items: [{key: user, path: pass}]}}], containers: [{volumeMounts: [{name: v, subPath: pass}]}]',
    ),
  );
});

test('a pod’s port is followed by its probes, and by what selects it', () => {
  const container =
    '{ports: [{name: «http|web», containerPort: «80|81»}], livenessProbe: {grpc: {port: ‹80|81›}}}';
  expectFollowed(
    pod(`containers: [${container}]`, 'labels: {app: a}'),
    service('selector: {app: a}, ports: [{port: 80, targetPort: ‹http|web›}]'),
    service('selector: {app: a}, ports: [{port: 80‹|, targetPort: 81›}]'),
    service('selector: {app: b}, ports: [{port: 80, targetPort: http}]'),
    service('ports: [{port: 80, targetPort: http}]'),
    object(
      'NetworkPolicy',
      'name: n',
      'spec: {podSelector: {matchLabels: {app: a}}, ingress: [{ports: [{port: ‹http|web›}]}]}',
    ),
  );
});

test('a Service that other pods still answer is left alone', () => {
  const labelled = (label, port) =>
    pod(`containers: [{ports: [{name: ${port}}]}]`, `labels: {app: ${label}}`);
  expectFollowed(
    labelled('«a|b»', '«http|web»'),
    labelled('a', 'http'),
    service('selector: {app: a}, ports: [{targetPort: http}]'),
  );
});

test('selectors follow a pod’s label, by key or by value', () => {
  const spread = 'topologySpreadConstraints: [{labelSelector: {matchLabels: {app: ‹a|b›}}}]';
  const peer = (more, value) => `{${more}podSelector: {matchLabels: {app: ${value}}}}`;
  expectFollowed(
    pod(spread, 'labels: {app: «a|b», «tier|part»: x}'),
    object(
      'PodDisruptionBudget',
      'name: e',
      'spec: {selector: {matchExpressions: [{key: app, operator: In, values: [z, ‹a|b›]}]}}',
    ),
    service('selector: {app: ‹a|b›, ‹tier|part›: x}'),
    service('selector: {app: a, tier: z}'),
    object('PodDisruptionBudget', 'name: d', 'spec: {selector: {matchLabels: {app: ‹a|b›}}}'),
    object(
      'NetworkPolicy',
      'name: n',
      `spec: {ingress: [{from: [${peer('', '‹a|b›')}, ${peer('namespaceSelector: {matchLabels: {team: x}}, ', 'a')}]}]}`,
    ),
  );
});

test('mounts follow their volume', () => {
  expectFollowed(
    pod('volumes: [{name: «a|b»}], containers: [{name: a, volumeMounts: [{name: ‹a|b›}]}]'),
    pod('containers: [{volumeMounts: [{name: a}]}]'),
  );
});

test.each(['{b: x}', '{b: x, a: x}', '{c: x, a: x, b: x}'])(
  'changing data to %s renames no key',
  (data) => {
    expectFollowed(
      object('Secret', 'name: a', `data: «{a: x, b: x}|${data}»`),
      pod('volumes: [{secret: {secretName: a, items: [{key: a}, {key: b}]}}]'),
    );
  },
);

test.each([
  ['PriorityClass', pod('priorityClassName: ‹a|b›', 'namespace: ns')],
  ['RuntimeClass', pod('runtimeClassName: ‹a|b›', 'namespace: ns')],
  ['IngressClass', object('Ingress', 'namespace: ns', 'spec: {ingressClassName: ‹a|b›}')],
  ['StorageClass', object('PersistentVolumeClaim', 'name: c', 'spec: {storageClassName: ‹a|b›}')],
])('a renamed %s is followed from any namespace', (kind, user) => {
  expectFollowed(object(kind, 'name: «a|b»'), user);
});

test('a kind of another group is not the one that is meant', () => {
  const knative = object('Service', 'name: «a|b»', 'apiVersion: serving.knative.dev/v1');
  expectFollowed(knative, ingress('a', 'number: 80'));
});

test('a port is followed by every network policy that reaches it', () => {
  const policy = (spec) => object('NetworkPolicy', 'name: p', `spec: {${spec}}`);
  const [follows, stays] = ['ports: [{port: ‹http|web›}]', 'ports: [{port: http}]'];
  const among = (values) => `{matchExpressions: [{key: app, operator: In, values: [${values}]}]}`;
  const inNamespace = (name) => `{matchLabels: {kubernetes.io/metadata.name: ${name}}}`;
  expectFollowed(
    pod('containers: [{ports: [{name: «http|web»}]}]', 'labels: {app: a}'),
    policy(`podSelector: {}, ingress: [{${follows}}]`),
    policy(`podSelector: ${among('z, a')}, ingress: [{${follows}}]`),
    policy(`podSelector: ${among('z')}, ingress: [{${stays}, from: [{podSelector: {}}]}]`),
    policy(`egress: [{${follows}}, {${follows}, to: [{podSelector: ${among('a')}}]}]`),
    policy(`egress: [{${stays}, to: [{podSelector: ${among('z')}}, {ipBlock: {cidr: x}}]}]`),
    policy(`egress: [{${follows}, to: [{namespaceSelector: ${inNamespace('default')}}]}]`),
    policy(`egress: [{${stays}, to: [{namespaceSelector: ${inNamespace('z')}}]}]`),
  );
});

test('a port that one of two workloads renames is reached in both', () => {
  const listening = (name, port) =>
    pod(
      `containers: [{ports: [{name: ${port}, containerPort: 81}]}]`,
      `name: ${name}, labels: {app: a}`,
    );
  expectFollowed(
    listening('blue', '«http|web»'),
    listening('green', 'http'),
    service('selector: {app: a}, ports: [{port: 80, targetPort: ‹http|81›}]'),
    object(
      'NetworkPolicy',
      'name: p',
      'spec: {podSelector: {}, ingress: [{ports: [{port: http}‹|, {port: web}›]}]}',
    ),
  );
});

test('a container is followed by its variables and its autoscaler', () => {
  const env = 'env: [{valueFrom: {resourceFieldRef: {containerName: ‹a|b›}}}]';
  const metrics = 'metrics: [{containerResource: {container: ‹a|b›}}]';
  expectFollowed(
    object(
      'Deployment',
      'name: «a|b»',
      `spec: {template: {spec: {containers: [{name: «a|b», ${env}}]}}}`,
    ),
    object(
      'HorizontalPodAutoscaler',
      'name: h',
      `spec: {scaleTargetRef: {kind: Deployment, name: ‹a|b›}, ${metrics}}`,
    ),
  );
});
