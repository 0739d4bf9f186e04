// What kinds are, beyond their fields. A plugin adds its own rows to this table.
import type { JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import type { KindId } from './table.ts';

type RolloutSetting = 'strategy' | 'maxSurge' | 'maxUnavailable' | 'partition' | 'inPlace';
export type Setting = RolloutSetting | 'paused' | 'minReady' | 'timeLimit' | 'timeToLive';

/** It holds for every version of the kind. `apiVersion` is the one that new objects get. */
export interface Traits extends KindId {
  /** What people call it, where another kind has the same name. */
  title?: string;
  /** Forms neither offer it nor convert it. */
  isUnlisted?: boolean;
  /** Where it keeps its pod's `metadata` and `spec`. */
  template?: Path;
  /** It has containers and volumes where a Pod does, and adds them to other pods. */
  injects?: boolean;
  /** Where its Job settings are, if its pods run to completion. */
  job?: Path;
  /** How `spec.selector` is written, if it keeps pods running. */
  selector?: 'labels' | 'matchLabels';
  /** How many pods it runs, where that is not up to `parallelism`: `spec.replicas`, or one on each node. */
  pods?: 'replicas' | 'perNode';
  /** Its pods are numbered, and replaced from the last down. */
  isOrdered?: boolean;
  /** It has `volumeClaimTemplates`. */
  hasClaims?: boolean;
  /** The scheduler knows this controller, and spreads its pods unasked. */
  isSpread?: boolean;
  /** What its controller adds to a pod, and what each value stands for. */
  podLabels?: Readonly<Record<string, 'name' | 'revision' | 'subset' | 'pod'>>;
  /** Dotted paths, from the spec that holds the template. */
  settings?: Partial<Record<Setting, string>>;
  /** The default strategy, if it replaces running pods, and its default limits. */
  rolling?: { strategy: string; maxSurge: number | string; maxUnavailable: number | string };
  /** A share of unavailable pods rounds down, unless this says otherwise. */
  roundsUp?: 'always' | 'withoutSurge';
  /** What else its `spec` must have. */
  required?: JsonObject;
  /** The kind whose settings carry over, in both directions, when one is turned into the other. */
  like?: Traits;
  /** What its controller makes on the way to a pod, and where it keeps that object's `spec`. */
  through?: KindId & { plural: string; path: Path };
  /** Where it lists its subsets, and the kind that it runs in each. */
  subsets?: { path: Path; of: WorkloadKind };
}

/** For the value of the setting `inPlace`. */
export const isInPlace = (policy: unknown) =>
  policy === 'InPlaceIfPossible' || policy === 'InPlaceOnly';

export type WorkloadKind = Traits & { template: Path };

const template = ['spec', 'template'];
const app = { apiVersion: 'apps/v1', template, selector: 'matchLabels' } as const;
const replicated = { ...app, pods: 'replicas', isSpread: true } as const;

/** The limits of a rollout, where they share a parent. */
export const limitsIn = (parent: string) => ({
  maxSurge: `${parent}.maxSurge`,
  maxUnavailable: `${parent}.maxUnavailable`,
  partition: `${parent}.partition`,
});

const BY_UPDATE_STRATEGY = {
  strategy: 'updateStrategy.type',
  ...limitsIn('updateStrategy.rollingUpdate'),
};
const ONE_BY_ONE = { strategy: 'RollingUpdate', maxSurge: 0, maxUnavailable: 1 };

export const DEPLOYMENT: WorkloadKind = {
  ...replicated,
  kind: 'Deployment',
  through: { apiVersion: 'apps/v1', kind: 'ReplicaSet', plural: 'replicasets', path: [] },
  podLabels: { 'pod-template-hash': 'revision' },
  settings: { strategy: 'strategy.type', ...limitsIn('strategy.rollingUpdate'), paused: 'paused' },
  rolling: { ...ONE_BY_ONE, maxSurge: '25%', maxUnavailable: '25%' },
};

export const STATEFUL_SET: WorkloadKind = {
  ...replicated,
  kind: 'StatefulSet',
  isOrdered: true,
  hasClaims: true,
  podLabels: {
    'controller-revision-hash': 'revision',
    'statefulset.kubernetes.io/pod-name': 'pod',
    'apps.kubernetes.io/pod-index': 'pod',
  },
  settings: { ...BY_UPDATE_STRATEGY, minReady: 'minReadySeconds' },
  rolling: ONE_BY_ONE,
};

export const DAEMON_SET: WorkloadKind = {
  ...app,
  kind: 'DaemonSet',
  pods: 'perNode',
  podLabels: { 'controller-revision-hash': 'revision', 'pod-template-generation': 'pod' },
  settings: BY_UPDATE_STRATEGY,
  rolling: ONE_BY_ONE,
  roundsUp: 'always',
};

export const JOB: WorkloadKind = {
  apiVersion: 'batch/v1',
  kind: 'Job',
  template,
  job: ['spec'],
  podLabels: {
    'job-name': 'name',
    'controller-uid': 'pod',
    'batch.kubernetes.io/job-name': 'name',
    'batch.kubernetes.io/controller-uid': 'pod',
    'batch.kubernetes.io/job-completion-index': 'pod',
  },
  settings: {
    paused: 'suspend',
    timeLimit: 'activeDeadlineSeconds',
    timeToLive: 'ttlSecondsAfterFinished',
  },
};

export const BUILT_IN_TRAITS: readonly Traits[] = [
  DEPLOYMENT,
  STATEFUL_SET,
  DAEMON_SET,
  JOB,
  {
    ...JOB,
    kind: 'CronJob',
    template: ['spec', 'jobTemplate', ...template],
    job: ['spec', 'jobTemplate', 'spec'],
    through: { apiVersion: 'batch/v1', kind: 'Job', plural: 'jobs', path: ['spec', 'jobTemplate'] },
    required: { schedule: '0 * * * *' },
  },
  { apiVersion: 'v1', kind: 'Pod', template: [] },
  { ...replicated, kind: 'ReplicaSet' },
  { ...replicated, apiVersion: 'v1', kind: 'ReplicationController', selector: 'labels' },
  { apiVersion: 'v1', kind: 'PodTemplate', template: ['template'], isUnlisted: true },
];

/** Its template is found where it has one, as it may borrow a Deployment's instead. */
export const ARGO_ROLLOUT: Traits = {
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'Rollout',
  selector: 'matchLabels',
  pods: 'replicas',
  podLabels: { 'rollouts-pod-template-hash': 'revision' },
};
