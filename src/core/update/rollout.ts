import { deepEqual, itemsOf, type Json, type JsonObject, stringAt, valueAt } from '../base/json.ts';
import { type Path, startsWith } from '../base/path.ts';
import { count, listOf } from '../base/wording.ts';
import { workloadKindOf } from '../compose/workloads.ts';
import { podsOf } from '../rules/int-or-percent.ts';
import { isKruise, SUBSETS } from '../schema/kruise-group.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import type { Change } from './changes.ts';
import { releasesKruisePods, rollKruise, rollSidecarSet } from './kruise-rollout.ts';
import { later, mayRestart, ON_DELETE, restarts, type Rollout, stay, stop } from './outcomes.ts';
import { podNameIn, withScaling } from './scaling.ts';

const kindOf = (object: JsonObject) =>
  `${stringAt(object, ['apiVersion'])} ${stringAt(object, ['kind'])}`;
const replicasOf = (object: JsonObject) => Number(valueAt(object, ['spec', 'replicas']) ?? 0);

// Matches ResolveFenceposts.
function rollDeployment(deployment: JsonObject): Rollout {
  if (valueAt(deployment, ['spec', 'paused'])) {
    return later('The Deployment is paused. Its pods are replaced once it is resumed.');
  }
  if (stringAt(deployment, ['spec', 'strategy', 'type']) === 'Recreate') {
    return restarts('Every pod stops before the new ones start, so nothing serves in between.');
  }
  const replicas = replicasOf(deployment);
  const limit = (key: string) => valueAt(deployment, ['spec', 'strategy', 'rollingUpdate', key]);
  const surge = podsOf(limit('maxSurge'), replicas, Math.ceil);
  const unavailable = podsOf(limit('maxUnavailable'), replicas, Math.floor) || Number(surge === 0);
  return restarts(
    `A rolling update to ${count(replicas, 'new pod')}, with at most ${surge} extra and ${Math.min(unavailable, replicas)} unavailable at a time.`,
  );
}

const isOnDelete = (set: JsonObject) =>
  stringAt(set, ['spec', 'updateStrategy', 'type']) === 'OnDelete';
const rollingLimit = (set: JsonObject, key: string) =>
  valueAt(set, ['spec', 'updateStrategy', 'rollingUpdate', key]);

function rollStatefulSet(set: JsonObject): Rollout {
  if (isOnDelete(set)) return ON_DELETE;
  if (stringAt(set, ['spec', 'updateStrategy', 'type']) === 'Recreate') {
    return restarts('Every pod stops before the first new one starts.');
  }
  const [replicas, partition] = [replicasOf(set), Number(rollingLimit(set, 'partition') ?? 0)];
  if (partition >= replicas) return later(`The partition of ${partition} holds back every pod.`);
  const pod = (index: number) => podNameIn(set, index);
  const batch = Math.max(podsOf(rollingLimit(set, 'maxUnavailable'), replicas, Math.floor), 1);
  const replaced =
    replicas - partition === 1
      ? `${pod(partition)} is replaced.`
      : `Pods are replaced ${batch === 1 ? 'one' : batch} at a time, from ${pod(replicas - 1)} down to ${pod(partition)}.`;
  return restarts(partition > 0 ? `${replaced} The partition holds back the rest.` : replaced);
}

function rollDaemonSet(set: JsonObject): Rollout {
  if (isOnDelete(set)) return ON_DELETE;
  const nodes = (amount: Json | undefined) =>
    typeof amount === 'string' ? `${amount} of the nodes` : count(Number(amount), 'node');
  const surge = rollingLimit(set, 'maxSurge');
  return restarts(
    podsOf(surge, 100, Math.ceil) > 0
      ? `A new pod starts before the old one stops, on at most ${nodes(surge)} at a time.`
      : `The old pod stops before the new one starts, on at most ${nodes(rollingLimit(set, 'maxUnavailable'))} at a time.`,
  );
}

const onlyNewPods = () => later('Only pods created from now on use the new template.');

/** What a changed pod template does, by `apiVersion kind`. */
const ON_NEW_TEMPLATE = new Map<string, (workload: JsonObject) => Rollout>([
  ['apps/v1 Deployment', rollDeployment],
  ['apps/v1 StatefulSet', rollStatefulSet],
  ['apps/v1 DaemonSet', rollDaemonSet],
  ['apps/v1 ReplicaSet', onlyNewPods],
  ['v1 ReplicationController', onlyNewPods],
  ['v1 PodTemplate', onlyNewPods],
  ['batch/v1 Job', onlyNewPods],
  ['batch/v1 CronJob', () => later('The next Job uses the new template.')],
]);

function rollPod(pod: JsonObject, changes: readonly Change[]): Rollout {
  const sidecars = itemsOf(valueAt(pod, ['spec', 'initContainers']))
    .filter((container) => stringAt(container, ['restartPolicy']) === 'Always')
    .map((container) => stringAt(container, ['name']));
  const names = changes.flatMap(({ trail: [, list, name = '', key] }) =>
    key === 'image' && (list === 'containers' || sidecars.includes(name)) ? [name] : [],
  );
  if (names.length === 0) return stay('No container that keeps running gets a new image.');
  const detail = `The pod stays, and starts ${listOf(names, 'and')} again with the new image.`;
  return { restart: 'yes', title: 'Containers restart', detail };
}

/** What the controller does besides rolling out a template. */
function otherEffect(before: JsonObject, after: JsonObject): Rollout {
  const turnsOn = (key: string, from: JsonObject, to: JsonObject) =>
    !valueAt(from, ['spec', key]) && valueAt(to, ['spec', key]);
  if (after.kind === 'Job' && turnsOn('suspend', before, after)) {
    return stop('Suspending a Job deletes its running pods.');
  }
  const releases =
    (isKruise(after) && releasesKruisePods(before, after)) ||
    turnsOn('paused', after, before) ||
    (isOnDelete(before) && !isOnDelete(after)) ||
    Number(rollingLimit(after, 'partition') ?? 0) < Number(rollingLimit(before, 'partition') ?? 0);
  if (releases && !isOnDelete(after)) {
    return mayRestart(
      'The template is the same, but pods that were held on an earlier one are replaced.',
    );
  }
  if (isKruise(after) && !deepEqual(valueAt(before, SUBSETS), valueAt(after, SUBSETS))) {
    const detail =
      'The pod template is the same, but pods are added to and removed from subsets to match their new sizes and patches.';
    return { restart: 'unknown', title: 'Pods may move', detail };
  }
  return stay('The pod template is the same.');
}

function rollTemplate(workload: JsonObject, template: Path, changes: readonly Change[]): Rollout {
  if (isKruise(workload) && workloadKindOf(workload))
    return rollKruise(workload, template, changes);
  const detail = 'The pod template changes. What that does is up to this kind’s controller.';
  return ON_NEW_TEMPLATE.get(kindOf(workload))?.(workload) ?? mayRestart(detail);
}

/** Gives nothing for a kind that has no bearing on running pods. */
export function predictRollout(
  before: JsonObject,
  after: JsonObject,
  changes: readonly Change[],
): Rollout | undefined {
  const id = kindOf(after);
  const touches = (path: Path) => changes.some(({ trail }) => startsWith(trail, path));
  if (id === 'v1 Pod') return rollPod(after, changes);
  if (
    (id === 'v1 ConfigMap' || id === 'v1 Secret') &&
    (touches(['data']) || touches(['binaryData']))
  ) {
    return stay(
      'Mounted files refresh after a short delay. Environment variables and subPath mounts keep the old values until their container restarts.',
    );
  }
  if (isKruise(after) && after.kind === 'SidecarSet') return rollSidecarSet(after, changes);
  const template = podTemplatePath(after);
  if (!template) return undefined;
  const rollout = !touches(template)
    ? otherEffect(before, after)
    : valueAt(before, ['spec', 'replicas']) === 0
      ? stay('It had no replicas, so there is no pod to replace.')
      : rollTemplate(after, template, changes);
  return withScaling(rollout, before, after);
}
