// The expected answers follow the Kubernetes documentation of network policies and of DNS for Services.
import { describe, expect, test } from 'vitest';
import { analyze } from '../index.ts';
import { memberOf } from '../references/member.ts';
import { ReferenceIndex } from '../references/reference-index.ts';
import { applyIntents } from '../yaml/edit.ts';
import { callsIn } from './calls.ts';

const object = (apiVersion, kind, name, namespace, rest) => ({
  apiVersion,
  kind,
  metadata: { name, namespace },
  ...rest,
});

const workload = (name, namespace, container = {}, pod = {}) =>
  object('apps/v1', 'Deployment', name, namespace, {
    spec: {
      selector: { matchLabels: { app: name } },
      template: {
        metadata: { labels: { app: name } },
        spec: { containers: [{ name, image: 'app:1', ...container }], ...pod },
      },
    },
  });

const service = (namespace, spec = {}) =>
  object('v1', 'Service', 'orders', namespace, {
    spec: { selector: { app: 'orders' }, ports: [{ port: 80, targetPort: 'http' }], ...spec },
  });
const orders = (namespace) =>
  workload('orders', namespace, { ports: [{ name: 'http', containerPort: 8080 }] });
const calling = (value, name = 'ORDERS') => ({ env: [{ name, value }] });
const pods = (app) => ({ podSelector: { matchLabels: { app } } });
const policy = (spec, namespace = 'shop', name = 'rules') =>
  object('networking.k8s.io/v1', 'NetworkPolicy', name, namespace, {
    spec: { podSelector: {}, ...spec },
  });
const namespace = (name, labels) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name, labels },
});

const analyzed = (objects) => analyze(objects.map((one) => JSON.stringify(one)).join('\n---\n'));

async function calls(objects) {
  const { documents } = await analyzed(objects);
  expect(documents.filter(({ verdict }) => verdict === 'rejected')).toEqual([]);
  return callsIn(
    new ReferenceIndex(documents.map((one) => memberOf(one, one.written, one.stored))),
  );
}

async function advice(objects) {
  const { diagnostics, documents } = await analyzed(objects);
  return diagnostics
    .filter(({ source, hint }) => source === 'advice' && !hint)
    .map(({ document, reason, field, fixes }) => ({
      on: `${reason} ${documents[document].kind} ${field}`,
      fixed: objects.map((one, at) =>
        at === document && fixes ? applyIntents(one, fixes[0].intents) : one,
      ),
    }));
}

describe('web calls orders in shop, which listens on 8080', () => {
  const ingress = (...rules) => policy({ ...pods('orders'), ingress: rules });
  const egress = (...rules) => policy({ ...pods('web'), policyTypes: ['Egress'], egress: rules });
  const team = { namespaceSelector: { matchLabels: { team: 'front' } } };
  const labelled = namespace('front', { team: 'front' });
  const byName = { namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'front' } } };
  const amongTeams = { key: 'team', operator: 'In', values: ['front', 'back'] };
  const onPorts = (...ports) => ingress({ ports });

  test.each([
    ['pods are not isolated by default', 'shop', [], 'open open'],
    ['a policy isolates only the pods that it selects', 'shop', [policy(pods('db'))], 'open open'],
    ['and only in its own namespace', 'shop', [policy({}, 'front')], 'open open'],
    ['with no types, it is about ingress', 'shop', [policy({})], 'open blocked'],
    ['egress rules add that type', 'shop', [policy({ egress: [{}] })], 'allowed blocked'],
    ['deny all egress', 'shop', [policy({ policyTypes: ['Egress'] })], 'blocked open'],
    ['deny both', 'shop', [policy({ policyTypes: ['Ingress', 'Egress'] })], 'blocked blocked'],
    [
      'rules of a type that is not listed do nothing',
      'shop',
      [policy({ policyTypes: ['Egress'], egress: [{}], ingress: [{ from: [pods('db')] }] })],
      'allowed open',
    ],
    ['an empty rule allows all', 'front', [ingress({})], 'open allowed'],
    ['so do empty lists', 'front', [ingress({ from: [], ports: [] })], 'open allowed'],
    ['policies add up', 'shop', [ingress({}), policy({}, 'shop', 'deny')], 'open allowed'],
    ['rules add up', 'shop', [ingress({ from: [pods('db')] }, {})], 'open allowed'],
    ['both ends must allow', 'shop', [egress({}), policy({}, 'shop', 'deny')], 'allowed blocked'],
    ['a pod selector', 'shop', [ingress({ from: [pods('web')] })], 'open allowed'],
    ['another pod', 'shop', [ingress({ from: [pods('db')] })], 'open blocked'],
    ['means its own namespace', 'front', [ingress({ from: [pods('web')] })], 'open blocked'],
    ['also when empty', 'front', [ingress({ from: [{ podSelector: {} }] })], 'open blocked'],
    ['a namespace selector', 'front', [labelled, ingress({ from: [team] })], 'open allowed'],
    ['other labels', 'front', [namespace('front'), ingress({ from: [team] })], 'open blocked'],
    ['labels that are not here', 'front', [ingress({ from: [team] })], 'open unknown'],
    ['every namespace', 'front', [ingress({ from: [{ namespaceSelector: {} }] })], 'open allowed'],
    ['a namespace by its name', 'front', [ingress({ from: [byName] })], 'open allowed'],
    [
      'several namespaces by an expression',
      'front',
      [labelled, ingress({ from: [{ namespaceSelector: { matchExpressions: [amongTeams] } }] })],
      'open allowed',
    ],
    [
      'in one entry, both selectors must hold',
      'front',
      [labelled, ingress({ from: [{ ...team, ...pods('db') }] })],
      'open blocked',
    ],
    [
      'in two entries, either may',
      'front',
      [labelled, ingress({ from: [team, pods('db')] })],
      'open allowed',
    ],
    [
      'ranges are meant for addresses outside',
      'shop',
      [egress({ to: [{ ipBlock: { cidr: '10.0.0.0/8' } }] })],
      'unknown open',
    ],
    [
      'peer and port must hold in one rule',
      'shop',
      [ingress({ from: [pods('web')], ports: [{ port: 1 }] }, { from: [pods('db')] })],
      'open blocked',
    ],
    ['the port is the pod’s', 'shop', [onPorts({ port: 8080 })], 'open allowed'],
    ['not the Service’s', 'shop', [onPorts({ port: 80 })], 'open blocked'],
    ['nor for egress', 'shop', [egress({ ports: [{ port: 80 }] })], 'blocked open'],
    ['the protocol counts', 'shop', [onPorts({ port: 8080, protocol: 'UDP' })], 'open blocked'],
    ['no number means all', 'shop', [onPorts({ protocol: 'TCP' })], 'open allowed'],
    ['a range ends on its last', 'shop', [onPorts({ port: 8000, endPort: 8080 })], 'open allowed'],
    ['and not after', 'shop', [onPorts({ port: 8000, endPort: 8079 })], 'open blocked'],
    ['a name is the callee’s', 'shop', [egress({ ports: [{ port: 'http' }] })], 'allowed open'],
    ['another name', 'shop', [onPorts({ port: 'grpc' })], 'open blocked'],
  ])('%s', async (_rule, home, others, expected) => {
    const web = workload('web', home, calling('http://orders.shop'));
    const [{ backends }] = await calls([web, service('shop'), orders('shop'), ...others]);
    const [{ egress: out, ingress: into }] = backends.map(({ reach }) => reach);
    expect(`${out.outcome} ${into.outcome}`).toBe(expected);
  });

  test('for a pod on the host’s network, the answer is up to the plugin', async () => {
    const web = workload('web', 'shop', calling('orders:80'), { hostNetwork: true });
    const [call] = await calls([web, service('shop'), orders('shop'), policy({})]);
    expect(call.backends[0].reach.outcome).toBe('unknown');
  });
});

describe('addresses', () => {
  const app = (container, ...others) => [
    workload('web', 'shop', container),
    service('shop'),
    orders('shop'),
    ...others,
  ];
  const variable = 'Deployment spec.template.spec.containers[0].env[0].value';

  test.each([
    [calling('orders:80'), 1],
    [calling('http://user:pw@orders/path?a=b'), 1],
    [calling('jdbc:mysql://orders.shop:80/db'), 1],
    [calling('dns:///orders.shop.svc.cluster.local.:80'), 1],
    [calling('orders:80,orders.shop.svc:80'), 2],
    [calling('orders', 'ORDERS_HOST'), 1],
    [{ args: ['--upstream=orders:80'] }, 1],
    [{ args: ['--db-host', 'orders'] }, 1],
    [calling('orders', 'SERVICE_NAME'), 0],
    [calling('orders:80', 'SIDECAR_IMAGE'), 0],
    [calling('orders:7'), 0],
    [calling('https://orders.example.com'), 0],
    [calling('orders.other.svc:80'), 0],
  ])('%j names the Service %i times', async (container, times) => {
    const found = await calls(app(container));
    expect(found.filter(({ backends }) => backends.length === 1)).toHaveLength(times);
    expect(await advice(app(container))).toEqual([]);
  });

  test.each([
    [calling('oders:80'), `NearMiss ${variable}`],
    [calling('http://me:oders@oders.shop.svc/x'), `NearMiss ${variable}`],
    [calling('orders:8080'), `UnknownServicePort ${variable}`],
    [
      {
        env: [
          { name: 'DB_HOST', value: 'orders' },
          { name: 'DB_PORT', value: '81' },
        ],
      },
      `UnknownServicePort ${variable.replace('env[0]', 'env[1]')}`,
    ],
  ])('%j is a near miss, which its fix mends', async (container, expected) => {
    const found = await advice(app(container));
    expect(found.map(({ on }) => on)).toEqual([expected]);
    expect((await calls(found[0].fixed)).map(({ backends }) => backends.length)).toEqual([1]);
  });

  test('a variable from a ConfigMap is marked there', async () => {
    const map = object('v1', 'ConfigMap', 'env', 'shop', { data: { URL: 'http://oders' } });
    const found = await advice(app({ envFrom: [{ configMapRef: { name: 'env' } }] }, map));
    expect(found.map(({ on }) => on)).toEqual(['NearMiss ConfigMap data.URL']);
  });

  test('a headless Service leads to any port of its pods', async () => {
    const web = workload('web', 'shop', calling('orders-0.orders:9000'));
    const [call] = await calls([web, service('shop', { clusterIP: 'None' }), orders('shop')]);
    expect(call.backends.map(({ port }) => port.number)).toEqual([9000]);
  });

  test.each([
    [policy({ ingress: [{ from: [pods('db')] }] }), `BlockedByPolicy ${variable}`],
    [
      policy({ ingress: [{ from: [pods('web')], ports: [{ port: 80 }] }] }),
      'BlockedByPolicy NetworkPolicy spec.ingress[0].ports[0].port',
    ],
    [
      policy({ ...pods('web'), egress: [{ to: [pods('orders')] }] }),
      'EgressWithoutDns NetworkPolicy spec.egress',
    ],
  ])('a policy that stops a call is advice: %#', async (rules, expected) => {
    const found = await advice(app(calling('orders:80'), rules));
    expect(found.map(({ on }) => on)).toEqual([expected]);
    if (expected.includes('NetworkPolicy')) expect(await advice(found[0].fixed)).toEqual([]);
  });

  test('DNS may be allowed by another policy', async () => {
    const own = policy({ ...pods('web'), egress: [{ to: [pods('orders')] }] });
    const ports = [{ port: 53, protocol: 'UDP' }];
    const dns = policy({ policyTypes: ['Egress'], egress: [{ ports }] }, 'shop', 'dns');
    expect(await advice(app(calling('orders:80'), own, dns))).toEqual([]);
  });
});
