import type { Finding } from '../../base/finding.ts';
import { dnsSubdomain } from '../../base/formats.ts';
import type { Gates } from '../../base/gates.ts';
import { type JsonObject, own } from '../../base/json.ts';
import { formatPath } from '../../base/path.ts';
import { MIRROR_ANNOTATION } from '../../base/well-known.ts';
import { quoted } from '../../base/wording.ts';
import { defaultPod } from '../../pod/defaults.ts';
import { validateNewPod } from '../../pod/validate.ts';
import { Cursor, type Rule } from '../../rules/cursor.ts';
import { validateMetadata } from '../../rules/metadata.ts';
import type { ManagedFieldsEntry, ObjectMeta, Pod } from '../../schema/generated/types.ts';
import type { Shape } from '../../schema/shape.ts';
import { bindToNode, markSource } from './changes.ts';
import type { NodeInputs } from './node.ts';
import { findApiReferences } from './references.ts';

/** An older kubelet validates with every option unset, whatever its gates say. */
const UNSET_OPTIONS: Partial<Gates> = {
  ContainerRestartRules: false,
  MatchLabelKeysInPodTopologySpreadSelectorMerge: false,
  PodDeletionCost: true,
  PodLevelResources: false,
  PodLifecycleSleepActionAllowZero: false,
  RelaxedDNSSearchValidation: false,
  RelaxedEnvironmentVariableValidation: false,
  SELinuxMount: true,
  SidecarResizePolicy: false,
};

/** A value that the node set is not the manifest's, so its fixes would write the wrong thing. */
function blameNode(finding: Finding, { metadata }: Pod, node: NodeInputs): Finding {
  const causes = new Map([
    ['metadata.name', `On the node, the name becomes ${quoted(metadata.name ?? '')}.`],
    ['metadata.namespace', node.namespace && `The namespace given is ${quoted(node.namespace)}.`],
    ['spec.nodeName', `The node is ${quoted(node.nodeName)}.`],
  ]);
  const cause = causes.get(formatPath(finding.path));
  return cause ? { ...finding, message: `${cause} ${finding.message}`, fixes: undefined } : finding;
}

const validateManager: Rule<ManagedFieldsEntry> = (_entry, at) => {
  at.requireOneOf('operation', ['Apply', 'Update']);
  at.oneOf('fieldsType', ['FieldsV1']);
};

/** What an API server would replace or accept, and a node does not. */
const validateBeyondServer: Rule<ObjectMeta> = ({ annotations }, at) => {
  at.each('managedFields', validateManager);
  if (own(annotations, MIRROR_ANNOTATION) === undefined) return;
  const where = ['annotations', MIRROR_ANNOTATION];
  const message =
    'With this annotation the node takes the pod for a mirror, and never runs it. Remove it.';
  at.report('error', 'MirrorPod', where, message, {
    onKey: true,
    fixes: [at.fixRemoving(where, true)],
  });
};

export interface Candidate {
  /** Decoded. It becomes the pod that the node would run. */
  pod: Pod;
  written: JsonObject;
  shape: Shape;
}

/** Matches tryDecodeSinglePod, after decoding. No admission runs, and no gated field is dropped. */
export async function admitStaticPod(
  { pod, written, shape }: Candidate,
  node: NodeInputs,
  gates: Gates,
): Promise<Finding[]> {
  const rules = gates.StaticPodRelaxations ? gates : { ...gates, ...UNSET_OPTIONS };
  const at = new Cursor(pod, shape, rules);
  if (!pod.metadata.name) {
    at.required(['metadata', 'name'], 'A static pod needs a name. generateName is not used.');
    return at.findings;
  }
  defaultPod(pod, gates);
  const { illustrativeUid } = await import('./uid.ts');
  bindToNode(pod, pod.metadata.uid || illustrativeUid(pod, node), node);

  at.field('metadata', validateMetadata, { nameFormat: dnsSubdomain });
  at.field('metadata', validateBeyondServer);
  validateNewPod(pod, at, { emptyImageVolumes: !gates.StaticPodRelaxations });
  markSource(pod, node);
  return at.findings
    .map((finding) => blameNode(finding, pod, node))
    .concat(findApiReferences(pod, written, gates));
}
