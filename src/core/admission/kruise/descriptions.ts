import { own } from '../../base/json.ts';

/** Help for the fields of Kruise's own types, by `Type.field`, or by the name alone where it always means the same. */
const DESCRIPTIONS: Readonly<Record<string, string>> = {
  spec: 'What the object should be like.',
  status: 'What Kruise has observed. The cluster writes it.',
  selector: 'The pods that this applies to, by their labels.',
  template: 'What each pod is made from.',
  replicas: 'How many pods there should be.',
  revisionHistoryLimit: 'How many earlier versions are kept to roll back to.',
  minReadySeconds: 'How long a new pod must be ready before it counts as available.',
  progressDeadlineSeconds:
    'How long a rollout may go without progress before it is reported as failed.',
  volumeClaimTemplates: 'Claims that each pod gets one of, and mounts by name.',
  updateStrategy: 'How running pods move to a new version.',
  scaleStrategy: 'How pods are added and removed.',
  rollingUpdate: 'The pace of a rolling update.',
  partition: 'How many pods stay on the old version. Lower it step by step for a canary.',
  maxUnavailable: 'How many pods may be unavailable at once: a number or a percentage.',
  maxSurge: 'How many extra pods may run during an update: a number or a percentage.',
  paused: 'Holds off until it is switched off again.',
  podUpdatePolicy: 'Whether a change creates pods again, or updates them in place.',
  rollingUpdateType: 'Whether a change creates pods again, or updates them in place.',
  'CloneSetUpdateStrategy.type':
    'Whether a change creates pods again, or updates them in place. Only images, labels and annotations can change in place.',
  inPlaceUpdateStrategy: 'Settings for updates in place.',
  gracePeriodSeconds:
    'How long a pod is marked not ready before its image changes, so that traffic drains.',
  priorityStrategy: 'Which pods are updated first.',
  orderPriority: 'Updates pods by the number at the end of a label’s value, highest first.',
  orderedKey: 'The label to order pods by.',
  weightPriority: 'Updates the pods with the highest sum of weights first.',
  weight: 'From 0 to 100.',
  matchSelector: 'The pods that get this weight.',
  scatterStrategy: 'Spreads the pods that have these labels evenly over the rollout.',
  podsToDelete: 'Pods to remove first when scaling down, by name.',
  disablePVCReuse:
    'Gives a replacement pod new claims, in place of those of the pod that it replaces.',
  lifecycle: 'Points at which a pod waits for another controller.',
  preNormal: 'A new pod waits here before it counts as available.',
  inPlaceUpdate: 'A pod waits here before and after an update in place.',
  preDelete: 'A pod waits here before it is deleted.',
  labelsHandler: 'The labels that hold a pod at this point.',
  finalizersHandler: 'The finalizers that hold a pod at this point.',
  markPodNotReady: 'Marks the pod not ready while it waits.',

  serviceName: 'The headless Service that gives the pods their DNS names.',
  podManagementPolicy: 'Whether pods start one after another, or all at once.',
  ordinals: 'Where the pods’ numbering starts.',
  reserveOrdinals: 'Numbers that no pod gets, each on its own or as a range such as 3-5.',
  unorderedUpdate:
    'Updates pods in another order than by number. Needs podManagementPolicy: Parallel.',
  volumeClaimUpdateStrategy: 'Whether existing claims are resized along with a rolling update.',
  persistentVolumeClaimRetentionPolicy: 'Whether claims are deleted along with their pods.',
  burstReplicas: 'How many pods are created at once.',
  partitionedScaling: 'Applies the partition to creating pods too.',
  'KruiseDaemonSetRollingUpdate.selector': 'Updates only the pods on nodes with these labels.',

  parallelism: 'On how many nodes the job runs at once: a number or a percentage.',
  completionPolicy: 'When the job counts as finished.',
  'BroadcastCompletionPolicy.type':
    'Always finishes once it has run on every node. Never also runs on each node that joins.',
  activeDeadlineSeconds: 'How long the job may run.',
  ttlSecondsAfterFinished: 'How long a finished job is kept.',
  failurePolicy: 'What happens when a pod fails.',
  restartLimit: 'How often a pod may restart before it counts as failed.',

  'UnitedDeploymentSpec.template': 'The workload that runs in each subset. Give exactly one kind.',
  topology: 'The groups of nodes that the pods are shared among.',
  subsets: 'Each gets a workload of its own, on its nodes.',
  'Subset.replicas':
    'This subset’s pods: a number, or a percentage of all. Without it, it shares the rest.',
  minReplicas: 'The fewest pods that this subset gets.',
  maxReplicas: 'The most pods that this subset gets. Subsets fill up in order.',
  nodeSelectorTerm: 'The nodes of this subset.',
  tolerations: 'Added to this subset’s pods.',
  patch: 'A strategic merge patch for this subset’s pod template.',
  scheduleStrategy: 'Whether a pod that fits no node of its subset moves to the next.',
  rescheduleCriticalSeconds: 'How long a pod may be pending before it moves.',
  unschedulableDuration: 'For how many seconds a full subset is skipped.',
  reserveUnschedulablePods: 'Keeps a pending pod, and runs a stand-in elsewhere until it fits.',
  partitions: 'For each subset, how many pods stay on the old version.',

  containers: 'Added to each matching pod.',
  initContainers: 'Added to each matching pod’s init containers, in the order of their names.',
  volumes: 'Added to a pod if a sidecar mounts them.',
  imagePullSecrets: 'Added to each matching pod.',
  namespace: 'Injects only in this namespace.',
  namespaceSelector: 'Injects only in namespaces with these labels.',
  injectionStrategy: 'Whether new pods get the sidecars, and which revision of them.',
  revision: 'Injects an earlier revision in place of the one written here.',
  customVersion: 'A name of your own for a revision.',
  patchPodMetadata:
    'Annotations to add to each matching pod. Kruise’s configuration must allow them.',
  patchPolicy: 'What happens where the pod has the annotation already.',
  podInjectPolicy: 'Whether the sidecar stands before or after the pod’s own containers.',
  upgradeStrategy: 'How the sidecar moves to a new image.',
  upgradeType:
    'ColdUpgrade restarts it. HotUpgrade runs two containers, and hands over from one to the other.',
  hotUpgradeEmptyImage: 'The image of the idle container in a hot upgrade.',
  shareVolumePolicy: 'Whether the sidecar also gets the mounts of the pod’s own containers.',
  shareVolumeDevicePolicy: 'Whether the sidecar also gets the devices of the pod’s own containers.',
  transferEnv: 'Variables to copy from the pod’s own containers.',
  sourceContainerName: 'The container to copy from.',
  sourceContainerNameFrom:
    'A label or annotation of the pod that names the container to copy from.',
  resourcesPolicy: 'Works out the sidecar’s resources from those of the pod’s own containers.',
  targetContainersMode: 'Whether formulas get the sum of the containers’ amounts, or the largest.',
  targetContainersNameRegex: 'The containers to count, as a regular expression on their names.',
  resourcesExpr: 'Formulas such as max(cpu * 50%, 100m).',
};

export const kruiseDescription = (type: string, field: string) =>
  own(DESCRIPTIONS, `${type}.${field}`) ?? own(DESCRIPTIONS, field);
