import { changeTo, type Finding, findingAt } from '../base/finding.ts';
import { own } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { nearest, quoted } from '../base/wording.ts';
import { builtInSchema } from './built-in.ts';
import { groupOf, type KindId, type Schema } from './table.ts';

/** The version of Kubernetes that stopped serving an apiVersion, or one of its kinds. */
const REMOVED_IN: Readonly<Record<string, string>> = {
  'admissionregistration.k8s.io/v1beta1': '1.22',
  'apiextensions.k8s.io/v1beta1': '1.22',
  'apiregistration.k8s.io/v1beta1': '1.22',
  'apps/v1beta1': '1.16',
  'apps/v1beta2': '1.16',
  'autoscaling/v2beta1': '1.25',
  'autoscaling/v2beta2': '1.26',
  'batch/v1beta1': '1.25',
  'batch/v2alpha1': '1.21',
  'certificates.k8s.io/v1beta1 CertificateSigningRequest': '1.22',
  'coordination.k8s.io/v1beta1 Lease': '1.22',
  'discovery.k8s.io/v1beta1': '1.25',
  'events.k8s.io/v1beta1': '1.25',
  'extensions/v1beta1': '1.16',
  'extensions/v1beta1 Ingress': '1.22',
  'flowcontrol.apiserver.k8s.io/v1beta1': '1.26',
  'flowcontrol.apiserver.k8s.io/v1beta2': '1.29',
  'flowcontrol.apiserver.k8s.io/v1beta3': '1.32',
  'networking.k8s.io/v1beta1 Ingress': '1.22',
  'networking.k8s.io/v1beta1 IngressClass': '1.22',
  'node.k8s.io/v1beta1': '1.25',
  'policy/v1beta1': '1.25',
  'rbac.authorization.k8s.io/v1beta1': '1.22',
  'scheduling.k8s.io/v1beta1': '1.22',
  'storage.k8s.io/v1beta1 CSIDriver': '1.22',
  'storage.k8s.io/v1beta1 CSINode': '1.22',
  'storage.k8s.io/v1beta1 CSIStorageCapacity': '1.27',
  'storage.k8s.io/v1beta1 StorageClass': '1.22',
  'storage.k8s.io/v1beta1 VolumeAttachment': '1.22',
};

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

/** Why the schema has no such kind: a refusal, or "unchecked" where a definition could supply it. */
export function explainUnservedKind({ apiVersion, kind }: KindId, schema: Schema): Finding {
  const group = groupOf(apiVersion);
  // A custom resource's group has a dot, and is not one of Kubernetes' own.
  if (group.includes('.') && !groupsOf(schema).has(group) && !groupsOf(builtInSchema).has(group)) {
    const message = `${kind} is not built into Kubernetes, so it is not checked. To check it, the workspace needs a readable CustomResourceDefinition for it.`;
    return { source: 'unchecked', reason: 'NoDefinition', field: 'kind', path: ['kind'], message };
  }

  const successor = successorOf({ apiVersion, kind }, schema);
  const removedIn = own(REMOVED_IN, `${apiVersion} ${kind}`) ?? own(REMOVED_IN, apiVersion);
  if (removedIn && (successor || kind === 'PodSecurityPolicy')) {
    const cure = `Use ${successor ?? 'Pod Security labels on the Namespace'} instead.`;
    const message = `Kubernetes ${removedIn} removed ${kind} from ${apiVersion}. ${cure}`;
    return { ...refusal('apiVersion', message), reason: 'RemovedApiVersion' };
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
