// All that a snapshot may hold. What is not listed here is dropped, so a new field can leak nothing.
import type { KindId } from '../schema/table.ts';

/** `true` keeps a value whole. A list's items each follow the list's entry. */
export interface Fields {
  readonly [key: string]: Fields | true;
}

const only = (names: string, nested?: Fields): Fields => ({
  ...Object.fromEntries(names.split(' ').map((name) => [name, true])),
  ...nested,
});

/** Annotations are chosen by their keys, in `clean.ts`. */
export const METADATA = only('name namespace labels annotations deletionTimestamp');

const DATED = only('creationTimestamp', METADATA);
const OWNED = { ...DATED, ownerReferences: only('apiVersion kind name controller') };

const CONTAINER = only('name restartPolicy', {
  resources: only('requests limits'),
  ports: only('name containerPort hostPort hostIP protocol'),
});

const CLAIM_SPEC = only(
  'accessModes resources selector storageClassName volumeAttributesClassName volumeMode volumeName',
);
const CLAIM_TEMPLATE = { metadata: only('name'), spec: CLAIM_SPEC };

const POD_SPEC = only(
  'nodeName nodeSelector affinity tolerations topologySpreadConstraints schedulerName schedulingGates priority priorityClassName preemptionPolicy runtimeClassName overhead resources hostNetwork activeDeadlineSeconds',
  {
    containers: CONTAINER,
    initContainers: CONTAINER,
    resourceClaims: only('name'),
    volumes: only('name', {
      persistentVolumeClaim: only('claimName readOnly'),
      ephemeral: { volumeClaimTemplate: CLAIM_TEMPLATE },
    }),
  },
);

const WORKLOAD = {
  metadata: OWNED,
  spec: only('replicas selector parallelism completions suspend'),
};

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

export interface KeptKind extends KindId {
  fields: Fields;
}

const group = (apiVersion: string, kinds: Record<string, Fields>): KeptKind[] =>
  Object.entries(kinds).map(([kind, fields]) => ({ apiVersion, kind, fields }));

/** A kind is kept in any version of its group. */
export const KEPT_KINDS: readonly KeptKind[] = [
  ...group('v1', {
    Namespace: { status: only('phase') },
    LimitRange: { spec: only('limits') },
    ResourceQuota: { spec: only('hard scopes scopeSelector'), status: only('hard used') },
    ServiceAccount: only('automountServiceAccountToken', {
      imagePullSecrets: only('name'),
      secrets: only('name'),
    }),
    Service: {
      spec: only('type selector allocateLoadBalancerNodePorts', {
        ports: only('name port protocol targetPort nodePort'),
      }),
    },
    Node: { spec: only('taints unschedulable'), status: only('allocatable capacity') },
    Pod: {
      metadata: OWNED,
      spec: POD_SPEC,
      status: only('phase nominatedNodeName startTime'),
    },
    ReplicationController: WORKLOAD,
    PersistentVolumeClaim: { spec: CLAIM_SPEC, status: only('phase allocatedResources') },
    PersistentVolume: {
      spec: only('accessModes capacity nodeAffinity storageClassName volumeMode', {
        claimRef: only('name namespace'),
        csi: only('driver'),
      }),
      status: only('phase'),
    },
  }),
  ...group('apps/v1', {
    Deployment: WORKLOAD,
    ReplicaSet: WORKLOAD,
    StatefulSet: WORKLOAD,
    DaemonSet: WORKLOAD,
  }),
  ...group('batch/v1', { Job: WORKLOAD, CronJob: WORKLOAD }),
  ...group('policy/v1', {
    PodDisruptionBudget: {
      spec: only('selector minAvailable maxUnavailable'),
      status: only('disruptionsAllowed'),
    },
  }),
  ...group('scheduling.k8s.io/v1', { PriorityClass: only('value globalDefault preemptionPolicy') }),
  ...group('node.k8s.io/v1', { RuntimeClass: only('handler overhead scheduling') }),
  ...group('storage.k8s.io/v1', {
    StorageClass: only('provisioner allowVolumeExpansion allowedTopologies volumeBindingMode', {
      metadata: DATED,
    }),
  }),
  ...group('networking.k8s.io/v1', {
    IngressClass: { metadata: DATED, spec: only('controller') },
    ServiceCIDR: { spec: only('cidrs') },
  }),
  ...group('admissionregistration.k8s.io/v1', {
    ValidatingAdmissionPolicy: POLICY,
    ValidatingAdmissionPolicyBinding: BINDING,
    MutatingAdmissionPolicy: POLICY,
    MutatingAdmissionPolicyBinding: BINDING,
    ValidatingWebhookConfiguration: HOOKS,
    MutatingWebhookConfiguration: HOOKS,
  }),
  ...group('apiextensions.k8s.io/v1', {
    CustomResourceDefinition: {
      spec: only('group names scope versions', { conversion: only('strategy') }),
    },
  }),
];

const KYVERNO_FILTER = { resources: only('kinds namespaces names operations selector') };
const KYVERNO_MATCH = { ...KYVERNO_FILTER, any: KYVERNO_FILTER, all: KYVERNO_FILTER };
const GATEKEEPER = {
  spec: {
    applyTo: only('groups kinds'),
    match: only('kinds scope name namespaces excludedNamespaces labelSelector namespaceSelector'),
  },
};

/** Of the policies of Kyverno and Gatekeeper, only what they apply to is kept. */
export function engineFields(apiGroup: string, kind: string): Fields | undefined {
  if (/^(constraints|mutations)\.gatekeeper\.sh$/.test(apiGroup)) return GATEKEEPER;
  if (apiGroup === 'kyverno.io' && /^(Cluster)?Policy$/.test(kind))
    return { spec: only('admission', { rules: { match: KYVERNO_MATCH } }) };
  if (apiGroup === 'policies.kyverno.io' && /(Validating|Mutating)Policy$/.test(kind))
    return { spec: only('matchConstraints') };
  return undefined;
}

/** Beside those that a policy names, the annotations that the server or the scheduler reads. */
export const READ_ANNOTATION =
  /^((storageclass(\.beta)?|ingressclass)\.kubernetes\.io\/is-default-class|kubernetes\.io\/enforce-mountable-secrets|volume\.beta\.kubernetes\.io\/storage-class|volume\.kubernetes\.io\/selected-node|pv\.kubernetes\.io\/bind-completed)$/;
