// All that placement reads of a cluster. Nothing here is an environment value, a command or a Secret.
import { isEmpty, isObject, type Json, type JsonObject, own } from '../base/json.ts';
import { DEFAULT_CLASS_ANNOTATIONS } from '../base/well-known.ts';

/** `true` keeps a value whole. A list is kept item by item. */
export interface Fields {
  readonly [key: string]: true | Fields;
}

export function keep(value: Json, fields: Fields): Json | undefined {
  if (Array.isArray(value))
    return value.map((item) => keep(item, fields)).filter((item) => item !== undefined);
  if (!isObject(value)) return undefined;
  const kept: JsonObject = {};
  for (const key in value) {
    const [child, wanted] = [value[key], own(fields, key)];
    if (!wanted || child === undefined || child === null) continue;
    const found = wanted === true ? child : keep(child, wanted);
    if (found !== undefined && !(key === 'annotations' && isEmpty(found))) kept[key] = found;
  }
  return kept;
}

const CONTAINER: Fields = {
  name: true,
  // It tells a workload that was edited from one that was not.
  image: true,
  restartPolicy: true,
  resources: { requests: true, limits: true },
  ports: { containerPort: true, hostPort: true, hostIP: true, protocol: true },
};

const CLAIM_SPEC: Fields = {
  accessModes: true,
  resources: { requests: true },
  selector: true,
  storageClassName: true,
  volumeMode: true,
  volumeName: true,
};

const POD_SPEC_FIELDS: Fields = {
  affinity: true,
  containers: CONTAINER,
  hostNetwork: true,
  initContainers: CONTAINER,
  nodeName: true,
  nodeSelector: true,
  overhead: true,
  preemptionPolicy: true,
  priority: true,
  priorityClassName: true,
  resources: { requests: true, limits: true },
  schedulerName: true,
  schedulingGates: true,
  tolerations: true,
  topologySpreadConstraints: true,
  volumes: {
    name: true,
    persistentVolumeClaim: { claimName: true },
    ephemeral: { volumeClaimTemplate: { spec: CLAIM_SPEC } },
  },
};

const NAMED: Fields = { name: true, namespace: true };
const LABELLED: Fields = { ...NAMED, labels: true };
const OWNED: Fields = { ...NAMED, ownerReferences: { kind: true, name: true, controller: true } };

const WORKLOAD: Fields = {
  metadata: OWNED,
  spec: {
    replicas: true,
    selector: true,
    paused: true,
    strategy: true,
    updateStrategy: true,
    podManagementPolicy: true,
    ordinals: true,
    template: { metadata: { labels: true }, spec: POD_SPEC_FIELDS },
    volumeClaimTemplates: { metadata: { name: true }, spec: CLAIM_SPEC },
  },
  status: { updateRevision: true },
};

export const REVISION_ANNOTATION = 'deployment.kubernetes.io/revision';
export const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost';
export const SELECTED_NODE = 'volume.kubernetes.io/selected-node';

const listed = (resource: string, fields: Fields) => ({ resource, fields });

/** By kind: its name for `kubectl get`, and its fields beside `apiVersion` and `kind`. */
export const PLACEMENT_FIELDS: Readonly<Record<string, { resource: string; fields: Fields }>> = {
  Node: listed('nodes', {
    metadata: LABELLED,
    spec: { taints: { key: true, value: true, effect: true }, unschedulable: true },
    status: { allocatable: true, capacity: true },
  }),
  Namespace: listed('namespaces', { metadata: LABELLED }),
  Pod: listed('pods', {
    metadata: {
      ...OWNED,
      labels: true,
      annotations: { [DELETION_COST]: true },
      creationTimestamp: true,
      deletionTimestamp: true,
    },
    spec: POD_SPEC_FIELDS,
    status: {
      phase: true,
      startTime: true,
      conditions: { type: true, status: true, reason: true, message: true },
    },
  }),
  Deployment: listed('deployments.apps', WORKLOAD),
  StatefulSet: listed('statefulsets.apps', WORKLOAD),
  DaemonSet: listed('daemonsets.apps', WORKLOAD),
  ReplicaSet: listed('replicasets.apps', {
    metadata: { ...OWNED, annotations: { [REVISION_ANNOTATION]: true } },
    spec: { selector: true },
  }),
  Job: listed('jobs.batch', { metadata: OWNED }),
  Service: listed('services', { metadata: NAMED, spec: { selector: true } }),
  PodDisruptionBudget: listed('poddisruptionbudgets.policy', {
    metadata: NAMED,
    spec: { selector: true, minAvailable: true, maxUnavailable: true },
  }),
  PriorityClass: listed('priorityclasses.scheduling.k8s.io', {
    metadata: NAMED,
    value: true,
    globalDefault: true,
    preemptionPolicy: true,
  }),
  PersistentVolumeClaim: listed('persistentvolumeclaims', {
    metadata: { ...NAMED, annotations: { [SELECTED_NODE]: true } },
    spec: CLAIM_SPEC,
  }),
  PersistentVolume: listed('persistentvolumes', {
    metadata: LABELLED,
    spec: {
      accessModes: true,
      capacity: true,
      claimRef: NAMED,
      csi: { driver: true },
      nodeAffinity: true,
      storageClassName: true,
      volumeMode: true,
    },
    status: { phase: true },
  }),
  StorageClass: listed('storageclasses.storage.k8s.io', {
    metadata: {
      ...NAMED,
      creationTimestamp: true,
      annotations: Object.fromEntries(DEFAULT_CLASS_ANNOTATIONS.map((key) => [key, true])),
    },
    provisioner: true,
    volumeBindingMode: true,
    allowedTopologies: true,
  }),
  CSIDriver: listed('csidrivers.storage.k8s.io', {
    metadata: NAMED,
    spec: { attachRequired: true },
  }),
};
