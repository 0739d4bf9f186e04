import { distance } from 'fastest-levenshtein';
import { changeTo, type Finding, findingAt } from '../base/finding.ts';
import { memoByObject } from '../base/memo.ts';
import { nearest, quoted } from '../base/wording.ts';
import { builtInSchema } from './built-in.ts';
import { groupOf, type KindId, type Schema } from './table.ts';

const FLOW_CONTROL = 'FlowSchema PriorityLevelConfiguration';

/** An apiVersion, the version of Kubernetes that stopped serving some of its kinds, and those kinds. */
const REMOVALS = [
  [
    'admissionregistration.k8s.io/v1beta1',
    '1.22',
    'MutatingWebhookConfiguration ValidatingWebhookConfiguration',
  ],
  ['apiextensions.k8s.io/v1beta1', '1.22', 'CustomResourceDefinition'],
  ['apiregistration.k8s.io/v1beta1', '1.22', 'APIService'],
  ['apps/v1beta1', '1.16', 'ControllerRevision Deployment StatefulSet'],
  ['apps/v1beta2', '1.16', 'ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet'],
  ['autoscaling/v2beta1', '1.25', 'HorizontalPodAutoscaler'],
  ['autoscaling/v2beta2', '1.26', 'HorizontalPodAutoscaler'],
  ['batch/v1beta1', '1.25', 'CronJob'],
  ['batch/v2alpha1', '1.21', 'CronJob'],
  ['certificates.k8s.io/v1beta1', '1.22', 'CertificateSigningRequest'],
  ['coordination.k8s.io/v1beta1', '1.22', 'Lease'],
  ['discovery.k8s.io/v1beta1', '1.25', 'EndpointSlice'],
  ['events.k8s.io/v1beta1', '1.25', 'Event'],
  ['extensions/v1beta1', '1.16', 'DaemonSet Deployment NetworkPolicy PodSecurityPolicy ReplicaSet'],
  ['extensions/v1beta1', '1.22', 'Ingress'],
  ['flowcontrol.apiserver.k8s.io/v1beta1', '1.26', FLOW_CONTROL],
  ['flowcontrol.apiserver.k8s.io/v1beta2', '1.29', FLOW_CONTROL],
  ['flowcontrol.apiserver.k8s.io/v1beta3', '1.32', FLOW_CONTROL],
  ['networking.k8s.io/v1beta1', '1.22', 'Ingress IngressClass'],
  ['node.k8s.io/v1beta1', '1.25', 'RuntimeClass'],
  ['policy/v1beta1', '1.25', 'PodDisruptionBudget PodSecurityPolicy'],
  ['rbac.authorization.k8s.io/v1beta1', '1.22', 'ClusterRole ClusterRoleBinding Role RoleBinding'],
  ['scheduling.k8s.io/v1beta1', '1.22', 'PriorityClass'],
  ['storage.k8s.io/v1beta1', '1.22', 'CSIDriver CSINode StorageClass VolumeAttachment'],
  ['storage.k8s.io/v1beta1', '1.27', 'CSIStorageCapacity'],
] as const;

/** A pre-release API of a kind that came after those stopped being served by default. */
const OFF_BY_DEFAULT =
  /^admissionregistration\.k8s\.io\/v1(alpha|beta)1 MutatingAdmissionPolicy(Binding)?$/;

function refusal(key: keyof KindId, message: string, replacement?: string, safe = false): Finding {
  const fixes = replacement ? [changeTo([key], replacement, safe)] : undefined;
  return findingAt('error', 'UnknownKind', [key], message, { fixes });
}

/** For an added kind in an apiVersion that is not among the `served`. */
export function unservedVersion(message: string, served: readonly string[]): Finding {
  const path = ['apiVersion'];
  const fixes = served.map((apiVersion) => changeTo(path, apiVersion, false));
  return findingAt('error', 'UnknownKind', path, message, { fixes });
}

/** The apiVersion that serves a kind of this name, in the same group if it can be. */
export function successorOf({ apiVersion, kind }: KindId, schema: Schema): string | undefined {
  const namesakes = schema
    .kinds()
    .filter((id) => id.kind === kind)
    .map((id) => id.apiVersion);
  return namesakes.findLast((other) => groupOf(other) === groupOf(apiVersion)) ?? namesakes[0];
}

const groupsOf = memoByObject(
  (schema: Schema) => new Set(schema.kinds().map((id) => groupOf(id.apiVersion))),
);

/** Whether a built-in kind is under a slip for its group. Others may well use its name in their own. */
function hasMistypedGroup({ apiVersion, kind }: KindId): boolean {
  const group = groupOf(apiVersion);
  const isReserved = /(^|\.)(k8s?|kubernetes)\.[a-z]+$/.test(group);
  return builtInSchema
    .kinds()
    .some((id) => id.kind === kind && (isReserved || isSlipFor(group, groupOf(id.apiVersion))));
}

const isSlipFor = (typed: string, group: string) =>
  !typed.endsWith('.x-k8s.io') && distance(typed, group) <= 2;

/** Why the schema has no such kind: a refusal, or "unchecked" where a definition could supply it. */
export function explainUnservedKind({ apiVersion, kind }: KindId, schema: Schema): Finding {
  const group = groupOf(apiVersion);
  // A custom resource's group has a dot, and is not one of Kubernetes' own.
  const isCustom =
    group.includes('.') && !groupsOf(schema).has(group) && !groupsOf(builtInSchema).has(group);
  if (isCustom && !hasMistypedGroup({ apiVersion, kind })) {
    const message = `${kind} of ${group} is not built into Kubernetes, so it is not checked. To check it, add its CustomResourceDefinition or a snapshot of your cluster.`;
    return { source: 'unchecked', reason: 'NoDefinition', field: 'kind', path: ['kind'], message };
  }

  const successor = successorOf({ apiVersion, kind }, schema);
  const removedIn = REMOVALS.find(
    ([version, , kinds]) => version === apiVersion && kinds.split(' ').includes(kind),
  )?.[1];
  if (removedIn) {
    const cure = `Use ${successor ?? 'Pod Security labels on the Namespace'} instead.`;
    const message = `Kubernetes ${removedIn} removed ${kind} from ${apiVersion}. ${cure}`;
    return { ...refusal('apiVersion', message), reason: 'RemovedApiVersion' };
  }
  if (OFF_BY_DEFAULT.test(`${apiVersion} ${kind}`)) {
    const cure = successor
      ? `Use ${successor}.`
      : 'For v1beta1 in 1.34 and 1.35, switch on the feature gate MutatingAdmissionPolicy in the cluster settings. From 1.36, use v1.';
    const message = `${kind} in ${apiVersion} is served only where the cluster switches it on. ${cure}`;
    return refusal('apiVersion', message, successor);
  }
  if (successor) {
    return refusal(
      'apiVersion',
      `${kind} is not served as ${quoted(apiVersion)}. Use ${successor}.`,
      successor,
    );
  }
  const near = nearest(
    kind,
    schema.kinds().map((id) => id.kind),
  );
  const cure = near ? `Did you mean ${near}?` : 'Check the kind and its apiVersion.';
  const onlyCaseDiffers = near?.toLowerCase() === kind.toLowerCase();
  return refusal(
    'kind',
    `The server has no kind ${quoted(kind)} in ${quoted(apiVersion)}. ${cure}`,
    near,
    onlyCaseDiffers,
  );
}
