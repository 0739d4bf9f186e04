// All that a snapshot may hold. What is not listed here is dropped, so a new field can leak nothing.
import { isEnginePolicy } from '../admission/cel-policies/extension.ts';
import { own } from '../base/json.ts';
import { memoByText } from '../base/memo.ts';
import { type Fields, PLACEMENT_FIELDS } from '../scheduling/fields.ts';
import { groupOf, type KindId } from '../schema/table.ts';

const only = (names: string, nested?: Fields): Fields => ({
  ...Object.fromEntries(names.split(' ').map((name) => [name, true])),
  ...nested,
});

const annotated = (keys: string) => ({ annotations: only(keys) });

export const METADATA = only('name namespace labels');

const HOOKS = {
  webhooks: only('name rules matchPolicy namespaceSelector objectSelector', {
    matchConditions: only('name'),
  }),
};

const POLICY = {
  spec: only(
    'paramKind matchConstraints matchConditions variables validations auditAnnotations mutations failurePolicy reinvocationPolicy',
  ),
};

const BINDING = { spec: only('policyName paramRef matchResources validationActions') };

/** What verdicts need, by API group and kind. */
const FOR_VERDICTS: Readonly<Record<string, Record<string, Fields>>> = {
  '': {
    Namespace: { status: only('phase') },
    LimitRange: { spec: only('limits') },
    ResourceQuota: { spec: only('hard scopes scopeSelector'), status: only('hard used') },
    ServiceAccount: only('automountServiceAccountToken', {
      metadata: annotated('kubernetes.io/enforce-mountable-secrets'),
      imagePullSecrets: only('name'),
      secrets: only('name'),
    }),
    Service: { spec: only('type allocateLoadBalancerNodePorts', { ports: only('port nodePort') }) },
    Pod: { spec: only('activeDeadlineSeconds') },
    PersistentVolumeClaim: {
      metadata: annotated('volume.beta.kubernetes.io/storage-class'),
      spec: only('volumeAttributesClassName'),
    },
    PersistentVolume: { spec: only('persistentVolumeReclaimPolicy') },
    ReplicationController: {},
  },
  batch: { CronJob: {} },
  'node.k8s.io': { RuntimeClass: only('handler overhead scheduling') },
  'storage.k8s.io': { StorageClass: only('allowVolumeExpansion reclaimPolicy') },
  'networking.k8s.io': {
    Ingress: {},
    IngressClass: {
      metadata: only('creationTimestamp', annotated('ingressclass.kubernetes.io/is-default-class')),
      spec: only('controller'),
    },
    ServiceCIDR: { spec: only('cidrs') },
  },
  'admissionregistration.k8s.io': {
    ValidatingAdmissionPolicy: POLICY,
    ValidatingAdmissionPolicyBinding: BINDING,
    MutatingAdmissionPolicy: POLICY,
    MutatingAdmissionPolicyBinding: BINDING,
    ValidatingWebhookConfiguration: HOOKS,
    MutatingWebhookConfiguration: HOOKS,
  },
  'apiextensions.k8s.io': {
    CustomResourceDefinition: {
      spec: only('group names scope versions', { conversion: only('strategy') }),
    },
  },
};

const KYVERNO_FILTER = {
  resources: only('kinds names namespaces operations selector namespaceSelector'),
};
const KYVERNO_MATCH = { ...KYVERNO_FILTER, any: KYVERNO_FILTER, all: KYVERNO_FILTER };

/** Of Kyverno's and Gatekeeper's policies, only what they apply to. Half of an exclusion would widen it, so none stays. */
const ENGINE_POLICY = {
  spec: only('matchConstraints', {
    rules: { match: KYVERNO_MATCH },
    applyTo: only('groups kinds'),
    match: only('kinds scope namespaces excludedNamespaces labelSelector'),
  }),
};

function union(a: Fields, b: Fields): Fields {
  const shared = Object.entries(b).map(([key, theirs]) => {
    const ours = own(a, key) ?? {};
    return [key, ours === true || theirs === true || union(ours, theirs)] as const;
  });
  return { ...a, ...Object.fromEntries(shared) };
}

const fieldsByText = memoByText((text): Fields | null => {
  const [apiVersion = '', kind = ''] = text.split(' ');
  const group = groupOf(apiVersion);
  const placed = own(PLACEMENT_FIELDS, kind);
  const all = [
    own(own(FOR_VERDICTS, group), kind),
    placed?.resource.replace(/^\w+\.?/, '') === group ? placed.fields : undefined,
    isEnginePolicy({ apiVersion, kind }) ? ENGINE_POLICY : undefined,
  ].filter((one) => one !== undefined);
  return all.length > 0 ? all.reduce(union, only('apiVersion kind', { metadata: METADATA })) : null;
});

/** Nothing for a kind that a snapshot leaves out. */
export const fieldsOf = ({ apiVersion, kind }: KindId) => fieldsByText(`${apiVersion} ${kind}`);
