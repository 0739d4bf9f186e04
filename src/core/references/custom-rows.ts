// What the kinds of the catalogue refer to. The rows hold with a real definition too.
import { itemsOf, mapOf, stringAt } from '../base/json.ts';
import { addPods, its, makes, named, namedOr, selector, spelled } from './readers.ts';
import { each, type Reader, type Rows } from './walk.ts';

const [secret, service, servicePort] = [named('Secret'), named('Service'), its('servicePort')];

const flux = (name: string) => `${name}.toolkit.fluxcd.io`;
const source = namedOr('GitRepository', flux('source'));
const IN_FLUX = {
  'spec.serviceAccountName': named('ServiceAccount'),
  ...each(
    ['spec.secretRef.name', 'spec.certSecretRef.name', 'spec.decryption.secretRef.name'],
    secret,
  ),
  ...each(['spec.sourceRef.name', 'spec.chartRef.name', 'spec.chart.spec.sourceRef.name'], source),
  ...each(['spec.valuesFrom.*.name', 'spec.postBuild.substituteFrom.*.name'], named()),
};

const GATEWAY = 'gateway.networking.k8s.io';
const ISTIO = 'networking.istio.io';
const TRAEFIK = 'traefik.io';

/** A monitor lists its namespaces by name. */
const monitored =
  (of?: 'Service'): Reader =>
  (value, spec, walk) => {
    const { any, matchNames } = mapOf(spec.namespaceSelector);
    const reach = any ? { namespaceSelector: {} } : { namespaces: itemsOf(matchNames) };
    addPods(mapOf(value), reach, walk, false, of);
  };

/** The Secret has the object's own name, unless this field gives it another. */
const makesSecret =
  (...path: string[]): Reader =>
  (object, _holder, walk) => {
    walk.path = stringAt(object, path) ? path : ['metadata', 'name'];
    makes(stringAt(object, walk.path) ?? '', {}, walk);
  };

/** Istio takes any other host for one outside the cluster. */
const host = spelled(/^(?<name>[\w-]+)(\.(?<namespace>[\w-]+)\.svc\.cluster\.local)?$/d, service);
const destination = { host, 'port.number': servicePort };

/** A name with `@` is that of another provider. */
const inTraefik = (reader: Reader) => spelled(/^(?<name>[^@]+)$/d, reader);
const traefikService = { name: inTraefik(namedOr('Service', TRAEFIK)), port: servicePort };

/** By `group/Kind`, or by group for all its other kinds. */
export const CUSTOM_ROWS: Record<string, Rows> = {
  ...each(['source', 'image'].map(flux), {
    ...IN_FLUX,
    'spec.imageRepositoryRef.name': named('ImageRepository', flux('image')),
  }),
  [flux('helm')]: { ...IN_FLUX, 'spec.dependsOn.*.name': named('HelmRelease', flux('helm')) },
  [flux('kustomize')]: {
    ...IN_FLUX,
    'spec.dependsOn.*.name': named('Kustomization', flux('kustomize')),
  },
  [flux('notification')]: {
    ...IN_FLUX,
    'spec.providerRef.name': named('Provider', flux('notification')),
  },
  'argoproj.io': { 'spec.project': named('AppProject', 'argoproj.io') },
  'argoproj.io/Rollout': {
    'spec.selector': selector,
    'spec.workloadRef.name': named(),
    'spec.strategy.canary': each(['canaryService', 'stableService'], service),
    'spec.strategy.blueGreen': each(['activeService', 'previewService'], service),
  },
  'bitnami.com/SealedSecret': { '': makesSecret('metadata', 'name') },
  'cert-manager.io/Certificate': {
    'spec.secretName': makes,
    'spec.issuerRef.name': namedOr('Issuer', 'cert-manager.io'),
  },
  'external-secrets.io/ExternalSecret': {
    '': makesSecret('spec', 'target', 'name'),
    'spec.secretStoreRef.name': namedOr('SecretStore', 'external-secrets.io'),
  },
  [GATEWAY]: {
    'spec.gatewayClassName': named('GatewayClass', GATEWAY),
    'spec.listeners.*.tls.certificateRefs.*.name': namedOr('Secret'),
    'spec.parentRefs.*.name': namedOr('Gateway', GATEWAY),
    'spec.rules.*.backendRefs.*': { name: namedOr('Service'), port: servicePort },
  },
  'karpenter.sh': { 'spec.template.spec.nodeClassRef.name': namedOr('') },
  'keda.sh': {
    'spec.scaleTargetRef.name': namedOr('Deployment'),
    'spec.triggers.*.authenticationRef.name': namedOr('TriggerAuthentication', 'keda.sh'),
    'spec.secretTargetRef.*': { name: secret, key: its('key') },
  },
  'monitoring.coreos.com': {
    'spec.serviceAccountName': named('ServiceAccount'),
    ...each(['spec.configSecret', 'spec.secrets.*'], secret),
    'spec.configMaps.*': named('ConfigMap'),
    'spec.alerting.alertmanagers.*': { name: service, port: servicePort },
  },
  'monitoring.coreos.com/PodMonitor': {
    spec: { selector: monitored(), 'podMetricsEndpoints.*.port': its('podPort') },
  },
  'monitoring.coreos.com/ServiceMonitor': {
    spec: { selector: monitored('Service'), 'endpoints.*.port': servicePort },
  },
  [ISTIO]: {
    'spec.host': host,
    'spec.gateways.*': spelled(
      /^(?!mesh$)((?<namespace>[\w-]+)\/)?(?<name>[\w-]+)$/d,
      named('Gateway', ISTIO),
    ),
    ...each(['spec.http.*', 'spec.tcp.*', 'spec.tls.*'], { 'route.*.destination': destination }),
  },
  // Its middlewares are of another kind.
  [`${TRAEFIK}/IngressRouteTCP`]: {
    'spec.routes.*.services.*': traefikService,
    'spec.tls.secretName': secret,
  },
  [TRAEFIK]: {
    ...each(['spec.routes.*.services.*', 'spec.weighted.services.*'], traefikService),
    ...each(
      ['spec.routes.*.middlewares.*.name', 'spec.chain.middlewares.*.name'],
      inTraefik(named('Middleware', TRAEFIK)),
    ),
    'spec.tls.secretName': secret,
  },
};
