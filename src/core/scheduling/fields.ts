// All that placement reads of a cluster. Nothing here is an environment value, a command or a Secret.

/** `true` keeps a value whole. A list is kept item by item. */
export interface Fields {
  readonly [key: string]: true | Fields;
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

export const POD_SPEC_FIELDS: Fields = {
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

const kept = (resource: string, fields: Fields) => ({ resource, fields });

/** By kind: its name for `kubectl get`, and its fields beside `apiVersion` and `kind`. */
export const PLACEMENT_FIELDS: Readonly<Record<string, { resource: string; fields: Fields }>> = {
  Node: kept('nodes', {
    metadata: LABELLED,
    spec: { taints: { key: true, value: true, effect: true }, unschedulable: true },
    status: { allocatable: true, capacity: true },
  }),
  Namespace: kept('namespaces', { metadata: LABELLED }),
  Pod: kept('pods', {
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
      conditions: { type: true, status: true, reason: true },
    },
  }),
  Deployment: kept('deployments.apps', WORKLOAD),
  StatefulSet: kept('statefulsets.apps', WORKLOAD),
  DaemonSet: kept('daemonsets.apps', WORKLOAD),
  ReplicaSet: kept('replicasets.apps', {
    metadata: { ...OWNED, annotations: { [REVISION_ANNOTATION]: true } },
    spec: { selector: true },
  }),
  Job: kept('jobs.batch', { metadata: OWNED }),
  Service: kept('services', { metadata: NAMED, spec: { selector: true } }),
  PodDisruptionBudget: kept('poddisruptionbudgets.policy', {
    metadata: NAMED,
    spec: { selector: true, minAvailable: true, maxUnavailable: true },
  }),
  PriorityClass: kept('priorityclasses.scheduling.k8s.io', {
    metadata: NAMED,
    value: true,
    globalDefault: true,
    preemptionPolicy: true,
  }),
  PersistentVolumeClaim: kept('persistentvolumeclaims', {
    metadata: { ...NAMED, annotations: { [SELECTED_NODE]: true } },
    spec: CLAIM_SPEC,
  }),
  PersistentVolume: kept('persistentvolumes', {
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
  StorageClass: kept('storageclasses.storage.k8s.io', {
    metadata: {
      ...NAMED,
      creationTimestamp: true,
      annotations: {
        'storageclass.kubernetes.io/is-default-class': true,
        'storageclass.beta.kubernetes.io/is-default-class': true,
      },
    },
    provisioner: true,
    volumeBindingMode: true,
    allowedTopologies: true,
  }),
  CSIDriver: kept('csidrivers.storage.k8s.io', { metadata: NAMED, spec: { attachRequired: true } }),
};
