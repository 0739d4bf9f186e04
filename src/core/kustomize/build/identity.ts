import { childOf, type Json } from '../../base/json.ts';

export interface Gvk {
  group: string;
  version: string;
  kind: string;
}

export interface ResourceId extends Gvk {
  name: string;
  /** As written. */
  namespace: string;
  /** The namespace that it counts as being in: `default` for none, or `CLUSTER`. */
  scope: string;
}

export const CLUSTER = '(cluster)';

/** `apiVersion Kind` for each kind that follows an API version, in which a star is v1 and v1beta1. */
export function typesIn(line: string): string[] {
  const [apiVersion = '', ...kinds] = line.split(' ');
  const versions = new Set(['v1', 'v1beta1'].map((version) => apiVersion.replace('*', version)));
  return [...versions].flatMap((version) => kinds.map((kind) => `${version} ${kind}`));
}

/** kustomize knows the kinds of Kubernetes 1.21, and takes every other to have a namespace. */
const CLUSTER_KINDS = new Set(
  [
    'v1 ComponentStatus Namespace Node NodeProxyOptions PersistentVolume',
    'admissionregistration.k8s.io/* MutatingWebhookConfiguration ValidatingWebhookConfiguration',
    'apiextensions.k8s.io/* CustomResourceDefinition',
    'apiregistration.k8s.io/* APIService',
    'certificates.k8s.io/* CertificateSigningRequest',
    'flowcontrol.apiserver.k8s.io/v1beta1 FlowSchema PriorityLevelConfiguration',
    'networking.k8s.io/* IngressClass',
    'node.k8s.io/* RuntimeClass',
    'policy/v1beta1 PodSecurityPolicy',
    'rbac.authorization.k8s.io/* ClusterRole ClusterRoleBinding',
    'scheduling.k8s.io/* PriorityClass',
    'storage.k8s.io/* CSIDriver CSINode StorageClass VolumeAttachment',
  ].flatMap(typesIn),
);

/** A scalar as text. Anything else has none. */
export const scalarText = (value: Json | undefined) =>
  value === undefined || typeof value === 'object' ? '' : String(value);

export function splitApiVersion(apiVersion: string): Omit<Gvk, 'kind'> {
  const slash = apiVersion.indexOf('/');
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}

export function identify(value: Json | undefined, clusterKinds?: ReadonlySet<string>): ResourceId {
  const apiVersion = scalarText(childOf(value, 'apiVersion'));
  const kind = scalarText(childOf(value, 'kind'));
  const metadata = childOf(value, 'metadata');
  const name = scalarText(childOf(metadata, 'name'));
  const namespace = scalarText(childOf(metadata, 'namespace'));
  const type = `${apiVersion} ${kind}`;
  const scope =
    CLUSTER_KINDS.has(type) || clusterKinds?.has(type) ? CLUSTER : namespace || 'default';
  const { group, version } = splitApiVersion(apiVersion);
  return { group, version, kind, name, namespace, scope };
}

export const sameGvk = (a: Gvk, b: Gvk) =>
  a.kind === b.kind && a.group === b.group && a.version === b.version;

export const sameId = (a: ResourceId, b: ResourceId) =>
  a.name === b.name && a.scope === b.scope && sameGvk(a, b);

export const keyOf = ({ group, version, kind, scope, name }: ResourceId) =>
  `${group}/${version} ${kind} ${scope} ${name}`;

/** An empty part of `wanted` takes anything. */
export const isOfKind = (id: Gvk, wanted: Gvk) =>
  (!wanted.kind || wanted.kind === id.kind) &&
  (!wanted.group || wanted.group === id.group) &&
  (!wanted.version || wanted.version === id.version);

export const describe = ({ kind, name, namespace }: ResourceId) =>
  `${kind} ${name}${namespace && namespace !== CLUSTER ? ` in ${namespace}` : ''}`;
