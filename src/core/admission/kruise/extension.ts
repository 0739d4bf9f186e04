import type { Extension } from '../../rules/plugin.ts';
import {
  DAEMON_SET,
  DEPLOYMENT,
  JOB,
  limitsIn,
  STATEFUL_SET,
  type WorkloadKind,
} from '../../schema/traits.ts';
import { KRUISE_GATES, KRUISE_PROFILES, type KruiseProfile } from './profiles.ts';

const KRUISE_GROUP = 'apps.kruise.io';
export const KRUISE_ALPHA = `${KRUISE_GROUP}/v1alpha1`;
export const KRUISE_BETA = `${KRUISE_GROUP}/v1beta1`;

/** Two of its kinds have the names of Kubernetes' own, so `kind` alone does not tell. */
export const isKruise = ({ apiVersion }: { apiVersion?: unknown }) =>
  typeof apiVersion === 'string' && apiVersion.startsWith(`${KRUISE_GROUP}/`);

export const SUBSETS = ['spec', 'topology', 'subsets'];

const ROLLING = 'updateStrategy.rollingUpdate';
const FLAT = {
  strategy: 'updateStrategy.type',
  ...limitsIn('updateStrategy'),
  paused: 'updateStrategy.paused',
};

const like = (kind: WorkloadKind) => ({
  ...kind,
  apiVersion: KRUISE_ALPHA,
  like: kind,
  isSpread: false,
});

const advanced = (kind: WorkloadKind, policy: string): WorkloadKind => ({
  ...like(kind),
  title: `Advanced ${kind.kind}`,
  settings: {
    ...kind.settings,
    inPlace: `${ROLLING}.${policy}`,
    paused: `${ROLLING}.paused`,
    minReady: kind.isOrdered ? `${ROLLING}.minReadySeconds` : undefined,
  },
});

const CLONE_SET: WorkloadKind = {
  ...like(DEPLOYMENT),
  kind: 'CloneSet',
  hasClaims: true,
  podLabels: {
    'controller-revision-hash': 'revision',
    'pod-template-hash': 'revision',
    [`${KRUISE_GROUP}/cloneset-instance-id`]: 'pod',
    [`lifecycle.${KRUISE_GROUP}/state`]: 'pod',
  },
  settings: { ...FLAT, inPlace: FLAT.strategy },
  rolling: { strategy: 'ReCreate', maxSurge: 0, maxUnavailable: '20%' },
  roundsUp: 'withoutSurge',
};

const ADVANCED_STATEFUL_SET = {
  ...advanced(STATEFUL_SET, 'podUpdatePolicy'),
  apiVersion: KRUISE_BETA,
};

export const BROADCAST_JOB: WorkloadKind = {
  ...like(JOB),
  kind: 'BroadcastJob',
  pods: 'perNode',
  podLabels: { 'broadcastjob-name': 'name', 'broadcastjob-controller-uid': 'pod' },
  settings: {
    paused: 'paused',
    timeLimit: 'completionPolicy.activeDeadlineSeconds',
    timeToLive: 'completionPolicy.ttlSecondsAfterFinished',
  },
};

/** A kind that keeps another workload under one of several keys has a row for each. */
const holding = (kind: string, key: string, held: WorkloadKind): WorkloadKind => ({
  ...held,
  apiVersion: KRUISE_ALPHA,
  kind,
  title: kind,
  template: ['spec', 'template', key, ...held.template],
});

const united = (key: string, of: WorkloadKind): WorkloadKind => ({
  ...holding('UnitedDeployment', key, of),
  subsets: { path: SUBSETS, of },
  podLabels: {
    ...of.podLabels,
    [`${KRUISE_GROUP}/subset-name`]: 'subset',
    [`${KRUISE_GROUP}/controller-revision-hash`]: 'revision',
  },
});

const scheduled = (key: string, job: WorkloadKind) => ({
  ...holding('AdvancedCronJob', key, job),
  isUnlisted: true,
});

export interface KruiseOptions {
  /** The release of OpenKruise that serves `apps.kruise.io`: `1.9` (the default) or `0.7`. */
  kruise?: KruiseProfile;
  /** Kruise's own feature gates, where they differ from its defaults. */
  kruiseGates?: Readonly<Record<string, boolean>>;
}

export const kruise: Extension<KruiseOptions> = {
  title: 'OpenKruise',
  kinds: [
    CLONE_SET,
    ADVANCED_STATEFUL_SET,
    advanced(DAEMON_SET, 'rollingUpdateType'),
    BROADCAST_JOB,
    united('deploymentTemplate', DEPLOYMENT),
    united('cloneSetTemplate', CLONE_SET),
    united('statefulSetTemplate', STATEFUL_SET),
    united('advancedStatefulSetTemplate', ADVANCED_STATEFUL_SET),
    scheduled('jobTemplate', JOB),
    scheduled('broadcastJobTemplate', BROADCAST_JOB),
    { apiVersion: KRUISE_ALPHA, kind: 'SidecarSet', injects: true, settings: FLAT },
  ],
  authors: { kruise: 'Set by OpenKruise', sidecar: 'Injected by a SidecarSet' },
  choice: {
    option: 'kruise',
    flag: 'kruise',
    label: 'Kruise version',
    values: Object.fromEntries(KRUISE_PROFILES.map((profile) => [profile, `Kruise ${profile}`])),
  },
  gates: {
    option: 'kruiseGates',
    flag: 'kruise-gate',
    defaults: KRUISE_GATES,
    notes: {
      EnableSortSidecarContainerByName: 'Sidecars are injected in the order of their names.',
      SidecarSetPatchPodMetadataDefaultsAllowed: 'A SidecarSet may patch any annotation of a pod.',
      StatefulSetAutoDeletePVC: 'An Advanced StatefulSet may delete its claims.',
      StatefulSetAutoResizePVCGate: 'An Advanced StatefulSet may resize its claims.',
      TemplateNoDefaults: 'Pod templates are stored without defaults.',
    } satisfies Record<keyof typeof KRUISE_GATES, string>,
  },
  load: async (options) =>
    (await import('./plugin.ts')).createKruise(options.kruise, options.kruiseGates),
  loadSchema: async (options) => (await import('./editing.ts')).schemaForEditing(options.kruise),
};
