import { valueAt, type JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { KRUISE_ALPHA, KRUISE_BETA } from '../schema/kruise-group.ts';
import type { KindId } from '../schema/table.ts';

/** What forms must know to turn one kind that runs pods into another. */
export interface WorkloadKind extends KindId {
  /** Where its pod template is. */
  template: Path;
  /** Where its Job settings are, if its pods run to completion. */
  job?: Path;
  /** How `spec.selector` is written, if it keeps pods running. */
  selector?: 'labels' | 'matchLabels';
  /** Has `spec.replicas`, and so can be autoscaled. */
  scales?: boolean;
  /** What else its `spec` must have. */
  required?: JsonObject;
  /** What people call it, where another kind has the same name. */
  title?: string;
  /** For a UnitedDeployment: the kind that it runs in each subset. */
  holds?: WorkloadKind;
}

const template = ['spec', 'template'];
const app = { apiVersion: 'apps/v1', template, selector: 'matchLabels' } as const;

export const DEPLOYMENT: WorkloadKind = { ...app, kind: 'Deployment', scales: true };

const STATEFUL_SET: WorkloadKind = { ...app, kind: 'StatefulSet', scales: true };
const CLONE_SET: WorkloadKind = { ...DEPLOYMENT, apiVersion: KRUISE_ALPHA, kind: 'CloneSet' };
const ADVANCED_STATEFUL_SET = {
  ...STATEFUL_SET,
  apiVersion: KRUISE_BETA,
  title: 'Advanced StatefulSet',
};

const inBothVersions = (kind: Omit<WorkloadKind, 'apiVersion'>): WorkloadKind[] =>
  [KRUISE_ALPHA, KRUISE_BETA].map((apiVersion) => ({ ...kind, apiVersion }));

const united = (key: string, holds: WorkloadKind): WorkloadKind => ({
  ...CLONE_SET,
  kind: 'UnitedDeployment',
  template: ['spec', 'template', key, ...template],
  holds,
});

/** Where several have one title, the first is the one to convert to. */
export const WORKLOAD_KINDS: readonly WorkloadKind[] = [
  DEPLOYMENT,
  STATEFUL_SET,
  { ...app, kind: 'DaemonSet' },
  { apiVersion: 'batch/v1', kind: 'Job', template, job: ['spec'] },
  {
    apiVersion: 'batch/v1',
    kind: 'CronJob',
    template: ['spec', 'jobTemplate', 'spec', 'template'],
    job: ['spec', 'jobTemplate', 'spec'],
    required: { schedule: '0 * * * *' },
  },
  { apiVersion: 'v1', kind: 'Pod', template: [] },
  { ...app, kind: 'ReplicaSet', scales: true },
  { apiVersion: 'v1', kind: 'ReplicationController', template, selector: 'labels', scales: true },
  CLONE_SET,
  ADVANCED_STATEFUL_SET,
  { ...ADVANCED_STATEFUL_SET, apiVersion: KRUISE_ALPHA },
  ...inBothVersions({ ...app, kind: 'DaemonSet', title: 'Advanced DaemonSet' }),
  ...inBothVersions({ kind: 'BroadcastJob', template, job: ['spec'] }),
  united('deploymentTemplate', DEPLOYMENT),
  united('cloneSetTemplate', CLONE_SET),
  united('statefulSetTemplate', STATEFUL_SET),
  united('advancedStatefulSetTemplate', ADVANCED_STATEFUL_SET),
];

export const titleOf = ({ title, kind }: WorkloadKind) => title ?? kind;

/** The API groups that once served these kinds, in versions that are gone. */
const FORMER_VERSION = /^(apps|batch|extensions)\/v\d\w*$/;

/** A Deployment of `extensions/v1beta1` counts as a Deployment; Volcano's Job is not a Job. */
export function workloadKindOf(object: JsonObject): WorkloadKind | undefined {
  const { apiVersion, kind } = object;
  const namesakes = WORKLOAD_KINDS.filter((candidate) => candidate.kind === kind);
  const served = namesakes.filter((one) => one.apiVersion === apiVersion);
  const isFormer = typeof apiVersion !== 'string' || FORMER_VERSION.test(apiVersion);
  const holding = served.find((one) => one.holds && valueAt(object, one.template.slice(0, 3)));
  return holding ?? served[0] ?? (isFormer ? namesakes[0] : undefined);
}

/** Where the labels are that the workload finds its pods by. */
export function selectorPath({ selector }: WorkloadKind): Path | undefined {
  return (
    selector && (selector === 'labels' ? ['spec', 'selector'] : ['spec', 'selector', selector])
  );
}

export const SCALABLE_KINDS = WORKLOAD_KINDS.filter(({ scales }) => scales);
