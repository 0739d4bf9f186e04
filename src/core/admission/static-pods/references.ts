import { type Finding, findingAt } from '../../base/finding.ts';
import type { Gates } from '../../base/gates.ts';
import { isEmpty, type JsonObject, stringAt } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { memberOf } from '../../references/member.ts';
import type { Pod, PodSpec } from '../../schema/generated/types.ts';
import { identityOf } from '../../schema/identity.ts';

interface Use {
  what: string;
  path: Path;
  remedy: string;
  /** It is refused whatever the gate says. */
  isAlwaysRefused?: boolean;
}

const FROM_HOST = 'Put the data on the node, and mount it with a hostPath volume.';

const VOLUMES = [
  ['csi', 'a CSI driver'],
  ['glusterfs', 'Endpoints, as a glusterfs volume does'],
  ['persistentVolumeClaim', 'a PersistentVolumeClaim'],
  ['ephemeral', 'a PersistentVolumeClaim, as an ephemeral volume does'],
  ['azureFile', 'a Secret, as an azureFile volume does'],
] as const;

/** Projected Secrets and ConfigMaps count among the other Secrets and ConfigMaps. */
const PROJECTIONS = [
  ['serviceAccountToken', 'a ServiceAccount’s token'],
  ['clusterTrustBundle', 'a ClusterTrustBundle'],
  ['podCertificate', 'a PodCertificateRequest'],
] as const;

function* usesInVolumes({ volumes = [] }: PodSpec): Generator<Use> {
  for (const [index, volume] of volumes.entries()) {
    const path = ['spec', 'volumes', index];
    for (const [type, what] of VOLUMES) {
      if (volume[type]) yield { what, path: [...path, type], remedy: FROM_HOST };
    }
    for (const [position, source] of (volume.projected?.sources ?? []).entries()) {
      const inSource = [...path, 'projected', 'sources', position];
      for (const [type, what] of PROJECTIONS) {
        const isAlwaysRefused = type === 'clusterTrustBundle';
        if (source[type])
          yield { what, path: [...inSource, type], remedy: FROM_HOST, isAlwaysRefused };
      }
      if (isEmpty(source))
        yield { what: 'a source of no known type', path: inSource, remedy: 'Remove it.' };
    }
  }
}

/** In the kubelet's order. Matches HasAPIObjectReference. */
function* usesOfApi(pod: Pod, written: JsonObject): Generator<Use> {
  if (pod.spec.serviceAccountName) {
    const isAlias = !stringAt(written, ['spec', 'serviceAccountName']);
    const path = ['spec', isAlias ? 'serviceAccount' : 'serviceAccountName'];
    const remedy = 'Remove it. To reach the API, mount a kubeconfig from the node.';
    yield { what: 'a ServiceAccount', path, remedy };
  }
  const references = memberOf(identityOf(pod), pod).references.filter((one) => one.to === 'object');
  for (const kind of ['Secret', 'ConfigMap']) {
    for (const { path } of references.filter((one) => one.kind === kind)) {
      const isForPulls = path.includes('imagePullSecrets');
      const remedy = isForPulls ? 'Give the node itself the registry’s credentials.' : FROM_HOST;
      yield { what: `a ${kind}`, path, remedy };
    }
  }
  if (pod.spec.resourceClaims?.length) {
    const remedy = 'Remove the claims, or run it as an ordinary Pod.';
    yield {
      what: 'a ResourceClaim',
      path: ['spec', 'resourceClaims'],
      remedy,
      isAlwaysRefused: true,
    };
  }
  yield* usesInVolumes(pod.spec);
}

/** The kubelet names only the first. With the gate off it takes the pod, which then goes wrong later. */
export function findApiReferences(pod: Pod, written: JsonObject, gates: Gates): Finding[] {
  return Array.from(usesOfApi(pod, written), ({ what, path, remedy, isAlwaysRefused }) => {
    const isRefused = isAlwaysRefused || gates.PreventStaticPodAPIReferences;
    const message = isRefused
      ? `A static pod cannot refer to ${what}. ${remedy}`
      : `A static pod should not refer to ${what}: the node may not be allowed to read it, or to publish the mirror pod. ${remedy}`;
    return findingAt(isRefused ? 'error' : 'advice', 'StaticPodReference', path, message);
  });
}
