import { addTo } from '../../base/collections.ts';
import { stringAt, valueAt } from '../../base/json.ts';
import type { RunningPods } from '../cluster.ts';
import type { Context } from '../context.ts';
import { podMadeBy, siblingsOf } from '../controllers.ts';
import type { Incoming } from '../plugins/plugin.ts';
import { footprintOf } from '../pod.ts';
import type { Revision, Workload } from '../workload.ts';
import type { LiveWorkload } from './owners.ts';
import { revisionOf } from './pods.ts';

const FORMS: ReadonlyMap<string, Workload['form']> = new Map([
  ['Pod', 'lone'],
  ['StatefulSet', 'ordered'],
  ['DaemonSet', 'perNode'],
]);

/** Worked out on first use: most of a large cluster's pods are never scheduled again. */
function revisionFrom(pods: RunningPods, { services }: Context): Revision {
  let pod: Incoming | undefined;
  return {
    id: revisionOf(pods.labels),
    get pod() {
      return (pod ??= {
        footprint: pods.terminating ? { ...pods, terminating: undefined } : pods,
        spec: pods.spec ?? {},
        siblings: siblingsOf(pods.owned ?? {}, pods.labels, services.get(pods.namespace)),
      });
    },
  };
}

/** An ordered workload may have a template of which no pod has been made yet. */
function latestOf(
  { object, name, namespace }: Omit<LiveWorkload, 'pods'>,
  newest: Revision,
  context: Context,
): Revision {
  const id = stringAt(object, ['status', 'updateRevision']);
  if (!id || id === newest.id) return newest;
  const labels = { 'controller-revision-hash': id };
  const pod = podMadeBy(
    { labels, isDaemon: false },
    valueAt(object, ['spec', 'template']),
    namespace,
  );
  const { claims = [], ...footprint } = footprintOf(pod, name);
  const numbered =
    newest.pod.footprint.claims?.filter(({ madeFor }) => madeFor === 'ordinal') ?? [];
  const spec = { ...pod.spec, ...context.priorityOf(pod.spec) };
  return {
    id,
    pod: { ...newest.pod, footprint: { ...footprint, claims: [...numbered, ...claims] }, spec },
  };
}

/** A workload of the cluster, with nothing applied to it. */
export function asItRuns({ pods: groups, ...owner }: LiveWorkload, context: Context): Workload {
  const live = groups.map((pods) => ({ pods, revision: revisionFrom(pods, context) }));
  const newest = live.at(-1);
  if (!newest) throw new Error(`${owner.name} has no pods.`);
  const sizes = new Map<string, number>();
  for (const { pods, revision } of live) {
    if (!pods.terminating) addTo(sizes, revision.id, pods.nodes.length);
  }
  const form = FORMS.get(owner.kind) ?? 'replicated';
  const stated = valueAt(owner.object, ['spec', 'replicas']);
  const formerReplicas = typeof stated === 'number' ? stated : undefined;
  // In a rollout a Deployment has extra pods, and an ordered workload has none.
  const counted = [...sizes.values()].reduce(
    (total, size) => (form === 'ordered' ? total + size : Math.max(total, size)),
    0,
  );
  return {
    ...owner,
    form,
    replicas: formerReplicas ?? counted,
    formerReplicas: formerReplicas ?? (sizes.size === 1 ? counted : undefined),
    live,
    target: latestOf(owner, newest.revision, context),
  };
}
