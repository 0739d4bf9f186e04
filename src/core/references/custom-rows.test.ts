import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { analyze } from '../index.ts';
import { indexOf } from './reference-index.ts';

const object = (id, name, rest = '', namespace = 'shop') => {
  const [apiVersion, kind] = id.split(' ');
  return `{apiVersion: ${apiVersion}, kind: ${kind}, metadata: {name: ${name}, namespace: ${namespace}, labels: {tier: ${name}}}, ${rest}}`;
};
const GATEWAY = 'gateway.networking.k8s.io/v1';
const pods =
  'template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: "a:1", envFrom: [{secretRef: {name: web-login}}]}]}}';
const SERVICE = object(
  'v1 Service',
  'website',
  'spec: {selector: {app: web}, ports: [{name: http, port: 80}]}',
);
const DEPLOYMENT = object(
  'apps/v1 Deployment',
  'web',
  `spec: {selector: {matchLabels: {app: web}}, ${pods}}`,
);
const OTHERS = [
  SERVICE,
  DEPLOYMENT,
  object('v1 Secret', 'web-login'),
  object(`${GATEWAY} Gateway`, 'edge', '', 'infra'),
  object('networking.istio.io/v1 Gateway', 'edge', '', 'infra'),
  object('cert-manager.io/v1 ClusterIssuer', 'acme', '', 'infra'),
  object('source.toolkit.fluxcd.io/v1 OCIRepository', 'chart'),
  object('helm.toolkit.fluxcd.io/v2 HelmRelease', 'db'),
  object('traefik.io/v1alpha1 Middleware', 'auth'),
];

test.each([
  [
    `${GATEWAY} HTTPRoute`,
    '{parentRefs: [{name: edge, namespace: infra}], rules: [{backendRefs: [{name: website}, {name: web, kind: Deployment, group: example.com}]}]}',
    'gateway.networking.k8s.io/Gateway /Service',
  ],
  [
    'monitoring.coreos.com/v1 ServiceMonitor',
    '{selector: {matchLabels: {tier: website}}}',
    '/Service',
  ],
  ['monitoring.coreos.com/v1 ServiceMonitor', '{selector: {matchLabels: {app: web}}}', ''],
  [
    'monitoring.coreos.com/v1 ServiceMonitor',
    '{selector: {}, namespaceSelector: {matchNames: [other]}}',
    '',
  ],
  [
    'monitoring.coreos.com/v1 PodMonitor',
    '{selector: {matchLabels: {app: web}}, namespaceSelector: {any: true}}',
    'apps/Deployment',
  ],
  [
    'cert-manager.io/v1 Certificate',
    '{issuerRef: {name: acme, kind: ClusterIssuer}}',
    'cert-manager.io/ClusterIssuer',
  ],
  ['cert-manager.io/v1 Certificate', '{issuerRef: {name: acme}}', ''],
  ['keda.sh/v1alpha1 ScaledObject', '{scaleTargetRef: {name: web}}', 'apps/Deployment'],
  [
    'argoproj.io/v1alpha1 Rollout',
    `{strategy: {blueGreen: {activeService: website}}, ${pods}}`,
    '/Service /Secret',
  ],
  [
    'networking.istio.io/v1 VirtualService',
    '{gateways: [mesh, infra/edge], http: [{route: [{destination: {host: website.shop.svc.cluster.local}}, {destination: {host: website.com}}]}]}',
    'networking.istio.io/Gateway /Service',
  ],
  [
    'traefik.io/v1alpha1 IngressRoute',
    '{routes: [{services: [{name: website}], middlewares: [{name: auth}, {name: auth@file}]}]}',
    '/Service traefik.io/Middleware',
  ],
  [
    'helm.toolkit.fluxcd.io/v2 HelmRelease',
    '{chartRef: {kind: OCIRepository, name: chart}, dependsOn: [{name: db}], valuesFrom: [{kind: Secret, name: web-login}]}',
    'source.toolkit.fluxcd.io/OCIRepository helm.toolkit.fluxcd.io/HelmRelease /Secret',
  ],
])('%s with %s uses what it names, as seen from both ends', (id, spec, expected) => {
  const index = indexOf(
    [object(id, 'user', `spec: ${spec}`), ...OTHERS].map((text) => parse(text)),
  );
  const [user] = index.members;
  const used = user.references
    .flatMap((one) => index.targetsOf(user, one))
    .filter((one) => one !== user);
  expect(used.map(({ group, kind }) => `${group}/${kind}`).join(' ')).toBe(expected);
  const usedBy = (one) => one !== user && index.usesOf(one).some((use) => use.user === user);
  expect(new Set(index.members.filter(usedBy))).toEqual(new Set(used));
});

async function adviceOn(...texts) {
  const { diagnostics } = await analyze(texts.join('\n---\n'));
  return diagnostics
    .filter(({ source, hint }) => source === 'advice' && !hint)
    .map(({ reason, fixes }) => `${reason} ${fixes?.[0]?.title}`);
}

test.each([
  (name) => object('cert-manager.io/v1 Certificate', 'a', `spec: {secretName: ${name}}`),
  (name) => object('external-secrets.io/v1 ExternalSecret', 'a', `spec: {target: {name: ${name}}}`),
  (name) => object('external-secrets.io/v1 ExternalSecret', name),
  (name) => object('bitnami.com/v1alpha1 SealedSecret', name),
])('a Secret that is made counts as being there: %#', async (maker) => {
  expect(await adviceOn(DEPLOYMENT, maker('web-login'), object('v1 Secret', 'web-logins'))).toEqual(
    [],
  );
  expect(await adviceOn(DEPLOYMENT, maker('web-logins'))).toEqual([
    'NearMiss Change to web-logins',
  ]);
});

test('a ServiceMonitor that goes by the labels of pods is told to go by those of the Service', async () => {
  const monitor = (labels) =>
    object(
      'monitoring.coreos.com/v1 ServiceMonitor',
      'a',
      `spec: {selector: {matchLabels: ${labels}}, endpoints: []}`,
    );
  expect(await adviceOn(SERVICE, DEPLOYMENT, monitor('{app: web}'))).toEqual([
    'SelectsNothing undefined',
  ]);
  expect(await adviceOn(SERVICE, DEPLOYMENT, monitor('{tier: website}'))).toEqual([]);
  expect(await adviceOn(SERVICE, DEPLOYMENT, monitor('{app: elsewhere}'))).toEqual([]);
});

test('a fix keeps the domain of a host', async () => {
  const rule = object(
    'networking.istio.io/v1 DestinationRule',
    'a',
    'spec: {host: websit.shop.svc.cluster.local}',
  );
  expect(await adviceOn(SERVICE, rule)).toEqual([
    'NearMiss Change to website.shop.svc.cluster.local',
  ]);
});

test.each([
  [`${GATEWAY} HTTPRoute`, '{rules: [{backendRefs: [{name: website, port: 8080}]}]}', '80'],
  [
    'monitoring.coreos.com/v1 ServiceMonitor',
    '{selector: {}, endpoints: [{port: metrics}]}',
    'http',
  ],
])('%s needs a port that its Service has', async (id, spec, port) => {
  expect(await adviceOn(SERVICE, object(id, 'a', `spec: ${spec}`))).toEqual([
    `UnknownServicePort Change to ${port}`,
  ]);
});
