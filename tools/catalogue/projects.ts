// The projects in the catalogue, and what their packages do not say about them.

export interface Project {
  /** Its package under `@kubernetes-models`, and the version of it that `release` holds for. */
  package: `${string}@${string}`;
  release: string;
  /** Starts the name of a type that Kubernetes has a namesake of. */
  prefix: string;
  groups: readonly string[];
}

const FLUX_GROUPS = ['helm', 'image', 'kustomize', 'notification', 'source'];
const ISTIO_GROUPS = ['extensions', 'networking', 'security', 'telemetry'];
const argo = { prefix: 'Argo', groups: ['argoproj.io'] };

export const PROJECTS: readonly Project[] = [
  { ...argo, package: 'argo-cd@4.0.0', release: 'Argo CD 3.3' },
  { ...argo, package: 'argo-rollouts@2.0.0', release: 'Argo Rollouts 1.9' },
  { ...argo, package: 'argo-workflows@2.0.0', release: 'Argo Workflows 4.0' },
  {
    package: 'cert-manager@6.0.0',
    release: 'cert-manager 1.20',
    prefix: 'CertManager',
    groups: ['cert-manager.io', 'acme.cert-manager.io'],
  },
  {
    package: 'cert-manager@6.0.0',
    release: 'trust-manager 0.22',
    prefix: 'Trust',
    groups: ['trust.cert-manager.io'],
  },
  {
    package: 'external-secrets@2.0.0',
    release: 'External Secrets 0.16',
    prefix: 'External',
    groups: ['external-secrets.io', 'generators.external-secrets.io'],
  },
  {
    package: 'flux-cd@4.0.0',
    release: 'Flux 2.8',
    prefix: 'Flux',
    groups: FLUX_GROUPS.map((name) => `${name}.toolkit.fluxcd.io`),
  },
  {
    package: 'gateway-api@2.0.0',
    release: 'Gateway API 1.5',
    prefix: 'Gateway',
    groups: ['gateway.networking.k8s.io'],
  },
  {
    package: 'istio@3.0.1',
    release: 'Istio 1.29',
    prefix: 'Istio',
    groups: ISTIO_GROUPS.map((name) => `${name}.istio.io`),
  },
  {
    package: 'karpenter@2.0.0',
    release: 'Karpenter 1.12',
    prefix: 'Karpenter',
    groups: ['karpenter.sh', 'karpenter.k8s.aws'],
  },
  {
    package: 'keda@2.0.0',
    release: 'KEDA 2.19',
    prefix: 'Keda',
    groups: ['keda.sh', 'eventing.keda.sh'],
  },
  {
    package: 'prometheus-operator@6.0.0',
    release: 'Prometheus Operator 0.91',
    prefix: 'Monitoring',
    groups: ['monitoring.coreos.com'],
  },
  {
    package: 'sealed-secrets@6.0.0',
    release: 'Sealed Secrets 0.36',
    prefix: 'Sealed',
    groups: ['bitnami.com'],
  },
  { package: 'traefik@2.0.0', release: 'Traefik 3.7', prefix: 'Traefik', groups: ['traefik.io'] },
];

/** Types that have an `apiVersion` and a `kind`, but that no definition serves. */
export const NOT_A_KIND = /List$|^(WithTriggers|EmbeddedPersistentVolumeClaim)$/;

export const CLUSTER_WIDE =
  /^(Cluster\w+|Bundle|GatewayClass|EC2NodeClass|Node(Pool|Claim|Overlay))$/;
