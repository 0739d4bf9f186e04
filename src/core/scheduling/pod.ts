import { gatesFor } from '../base/gates.ts';
import { type Json, mapOf } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { DEFAULT_VERSION } from '../base/versions.ts';
import { DEFAULT_NAMESPACE, PREFERRED, REQUIRED } from '../base/well-known.ts';
import { isSidecar } from '../pod/context.ts';
import { defaultPod } from '../pod/defaults.ts';
import { withLabelKeys } from '../pod/scheduling/label-keys.ts';
import { decodeAs } from '../schema/decode-as.ts';
import type { Pod, PodSpec, PodTemplateSpec } from '../schema/generated/types.ts';
import { assumedOnNode, podRequests } from './amounts.ts';
import type { ClaimUse, Footprint, HostPort, PodRule } from './cluster.ts';

/**
 * The pod that the server stores for a template. A Pod gets defaults that a template does not,
 * such as requests from limits. Whatever has the wrong type counts as absent.
 */
export function podFromTemplate(template: Json | undefined, namespace: string): Pod {
  const { metadata, spec } = mapOf(template);
  const pod: PodTemplateSpec = decodeAs('PodTemplateSpec', { metadata, spec });
  pod.metadata.namespace = namespace;
  // Fields behind a closed gate have already left the template.
  defaultPod(pod, gatesFor(DEFAULT_VERSION));
  return { ...pod, status: {} };
}

/** Leaves label keys as they are written. */
export function podRulesOf({ affinity }: PodSpec): PodRule[] {
  return [false, true].flatMap((avoid) => {
    const lists = avoid ? affinity?.podAntiAffinity : affinity?.podAffinity;
    const required = (lists?.[REQUIRED] ?? []).map((term, index) => ({ avoid, index, term }));
    const preferred = (lists?.[PREFERRED] ?? []).map(({ weight, podAffinityTerm }, index) => ({
      avoid,
      weight,
      index,
      term: podAffinityTerm,
    }));
    return [...required, ...preferred];
  });
}

/** Without those that admission and controllers add. */
export const chosenTolerations = ({ tolerations = [] }: PodSpec) =>
  tolerations.filter(({ key }) => !key?.startsWith('node.kubernetes.io/'));

/** From the pod's `spec` to the list item that holds the rule. */
export function rulePath({ avoid, weight, index }: PodRule): Path {
  const list = weight === undefined ? REQUIRED : PREFERRED;
  return ['affinity', avoid ? 'podAntiAffinity' : 'podAffinity', list, index];
}

/** Each with its path from the pod's `spec`. An init container's ports count only in a sidecar. */
export function hostPortsOf(spec: PodSpec): { port: HostPort; path: Path }[] {
  return (['initContainers', 'containers'] as const).flatMap((list) =>
    (spec[list] ?? []).flatMap((container, position) => {
      if (list === 'initContainers' && !isSidecar(container)) return [];
      return (container.ports ?? []).flatMap(({ hostPort, hostIP, protocol = 'TCP' }, index) => {
        if (!hostPort) return [];
        const port = { port: hostPort, protocol, ip: hostIP === '0.0.0.0' ? undefined : hostIP };
        return [{ port, path: [list, position, 'ports', index] }];
      });
    }),
  );
}

/** `pod` is the pod's own name, which the claims that are made for it carry. */
function claimsOf({ volumes = [] }: PodSpec, pod: string): ClaimUse[] {
  return volumes.flatMap(({ name: volume, persistentVolumeClaim, ephemeral }): ClaimUse[] => {
    const template = ephemeral?.volumeClaimTemplate?.spec;
    if (ephemeral) return [{ name: `${pod}-${volume}`, volume, madeFor: 'pod', template }];
    const name = persistentVolumeClaim?.claimName;
    if (!name) return [];
    return [{ name, volume, madeFor: name === `${volume}-${pod}` ? 'ordinal' : undefined }];
  });
}

export function footprintOf({ metadata, spec }: Pod, name: string): Footprint {
  const { labels = {}, namespace = DEFAULT_NAMESPACE } = metadata;
  const rules = podRulesOf(spec).map((rule) => {
    const { topologyKey, namespaces, namespaceSelector } = rule.term;
    const labelSelector = withLabelKeys(rule.term, labels);
    return { ...rule, term: { topologyKey, namespaces, namespaceSelector, labelSelector } };
  });
  return {
    name,
    namespace,
    labels,
    requests: podRequests(spec),
    assumed: assumedOnNode(spec),
    ports: hostPortsOf(spec).map(({ port }) => port),
    rules,
    claims: claimsOf(spec, metadata.name ?? ''),
  };
}
