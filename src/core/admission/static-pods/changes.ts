import { DEFAULT_NAMESPACE, MIRROR_ANNOTATION } from '../../base/well-known.ts';
import type { Pod, PodSpec, Toleration } from '../../schema/generated/types.ts';
import type { NodeInputs } from './node.ts';

export const HASH_ANNOTATION = 'kubernetes.io/config.hash';

const toleratesEviction = ({ key, value, operator, effect }: Toleration) =>
  !key && !value && operator === 'Exists' && effect === 'NoExecute';

/** Matches AddOrUpdateTolerationInPod. */
function tolerateEviction(spec: PodSpec): void {
  const tolerations = spec.tolerations ?? [];
  if (!tolerations.some(toleratesEviction)) {
    tolerations.push({ operator: 'Exists', effect: 'NoExecute' });
  }
  for (const toleration of tolerations.filter(toleratesEviction)) {
    delete toleration.tolerationSeconds;
  }
  spec.tolerations = tolerations;
}

/** Matches the kubelet's applyDefaults. */
export function bindToNode(pod: Pod, uid: string, node: NodeInputs): void {
  const { metadata, spec } = pod;
  metadata.uid = uid;
  metadata.name = `${metadata.name}-${node.nodeName.toLowerCase()}`;
  metadata.namespace = node.namespace || metadata.namespace || DEFAULT_NAMESPACE;
  spec.nodeName = node.nodeName;
  (metadata.annotations ??= {})[HASH_ANNOTATION] = uid;
  if (node.source.type === 'file') tolerateEviction(spec);
  pod.status = { ...pod.status, phase: 'Pending' };
}

/** The kubelet notes where and when it found a pod that it has taken. */
export function markSource({ metadata }: Pod, { source }: NodeInputs): void {
  metadata.annotations = {
    ...metadata.annotations,
    'kubernetes.io/config.seen': '(when the node first reads it)',
    'kubernetes.io/config.source': source.type === 'file' ? 'file' : 'http',
  };
}

/** The copy that the kubelet sends to the API server, which gives it a UID of its own. */
export function mirrorOf({ metadata: { uid = '', ...metadata }, ...pod }: Pod) {
  const annotations = { ...metadata.annotations, [MIRROR_ANNOTATION]: uid };
  const owner = { apiVersion: 'v1', kind: 'Node', name: pod.spec.nodeName, controller: true };
  return { ...pod, metadata: { ...metadata, annotations, ownerReferences: [owner] } };
}
