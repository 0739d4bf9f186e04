// Names and values that Kubernetes fixes, and that several folders need.

export const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
export const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

/** From a pod's `spec`. */
export const REQUIRED_NODE_TERMS = ['affinity', 'nodeAffinity', REQUIRED, 'nodeSelectorTerms'];

export const TAINT_EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];
export const PREEMPTION_POLICIES = ['PreemptLowerPriority', 'Never'];

/** The server gives every Namespace this label, with its name as the value. */
export const NAMESPACE_NAME = 'kubernetes.io/metadata.name';
export const MIRROR_ANNOTATION = 'kubernetes.io/config.mirror';

/** As it is shipped, the override policies' webhook sees only what has this label. */
export const WEBHOOK_LABEL = { key: 'kinitiras.kcloudlabs.io/webhook', value: 'enabled' };

/** Where an object goes that names no namespace, as kubectl has it. */
export const DEFAULT_NAMESPACE = 'default';

/** Either marks the default StorageClass. */
export const DEFAULT_CLASS_ANNOTATIONS = [
  'storageclass.kubernetes.io/is-default-class',
  'storageclass.beta.kubernetes.io/is-default-class',
];

/** What `helm template` calls a release that is given no name. */
export const DEFAULT_RELEASE = 'release-name';
