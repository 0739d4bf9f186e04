import { deepEqual, itemsOf, type JsonObject, stringAt, valueAt } from '../base/json.ts';
import { type Path, startsWith } from '../base/path.ts';
import { count, listOf } from '../base/wording.ts';
import { settingOf, traitsOf } from '../schema/kinds.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import type { Traits } from '../schema/traits.ts';
import type { Change } from './changes.ts';
import { rollInjected, rollInPlace } from './in-place.ts';
import { later, mayRestart, restarts, type Rollout, stay, stop } from './outcomes.ts';
import { paceOf } from './pace.ts';
import { podNameIn, withScaling } from './scaling.ts';

/** Those that one controller runs. */
function replicasOf(workload: JsonObject): number | undefined {
  const replicas = valueAt(workload, ['spec', 'replicas']);
  return typeof replicas === 'number' && !traitsOf(workload)?.subsets ? replicas : undefined;
}

const isOnDelete = (workload: JsonObject) => settingOf(workload, 'strategy') === 'OnDelete';

/** The same rollout, as far as the workload's settings let it go. */
function heldBack(rollout: Rollout, workload: JsonObject): Rollout {
  if (rollout.restart === 'no' || rollout.restart === 'later') return rollout;
  if (isOnDelete(workload))
    return later('The strategy is OnDelete: each pod changes only when you delete it.');
  if (settingOf(workload, 'paused'))
    return later('The update is paused. Pods change once it is resumed.');
  const replicas = replicasOf(workload);
  const { partition } = paceOf(workload, replicas ?? 100);
  if (partition === 0) return rollout;
  if (partition === replicas) return later('The partition holds back every pod.');
  const held = replicas ? `${partition} of ${count(replicas, 'pod')}` : 'some';
  return { ...rollout, detail: `${rollout.detail} The partition holds back ${held}.` };
}

function replacement(workload: JsonObject, { pods, isOrdered }: Traits): string {
  const replicas = replicasOf(workload);
  const { maxSurge, maxUnavailable, partition } = paceOf(workload, replicas ?? 100);
  if (settingOf(workload, 'strategy') === 'Recreate') {
    return 'Every pod stops before the new ones start, so nothing serves in between.';
  }
  if (pods === 'perNode') {
    const amount = settingOf(workload, maxSurge > 0 ? 'maxSurge' : 'maxUnavailable');
    const nodes =
      typeof amount === 'string' ? `${amount} of the nodes` : count(Number(amount), 'node');
    const order =
      maxSurge > 0
        ? 'A new pod starts before the old one stops'
        : 'The old pod stops before the new one starts';
    return `${order}, on at most ${nodes} at a time.`;
  }
  if (replicas === undefined) return 'Each pod is deleted and created again.';
  if (!isOrdered) {
    return `A rolling update to ${count(replicas, 'new pod')}, with at most ${maxSurge} extra and ${Math.min(maxUnavailable, replicas)} unavailable at a time.`;
  }
  const [first, last] = [podNameIn(workload, replicas - 1), podNameIn(workload, partition)];
  return first === last
    ? `${last} is replaced.`
    : `Pods are replaced ${maxUnavailable === 1 ? 'one' : maxUnavailable} at a time, from ${first} down to ${last}.`;
}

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
  const { kind, rolling, subsets } = traitsOf(after) ?? {};
  const [wasPaused, isPaused] = [settingOf(before, 'paused'), settingOf(after, 'paused')];
  if (kind === 'Job' && isPaused && !wasPaused)
    return stop('Suspending a Job deletes its running pods.');
  const held = (workload: JsonObject) => paceOf(workload, replicasOf(after) ?? 100).partition;
  const releases = wasPaused || isOnDelete(before) || held(after) < held(before);
  if (rolling && releases && !isPaused && !isOnDelete(after)) {
    return mayRestart(
      'The template is the same, but pods that were held on an earlier one are replaced.',
    );
  }
  if (subsets && !deepEqual(valueAt(before, subsets.path), valueAt(after, subsets.path))) {
    const detail =
      'The pod template is the same, but pods are added to and removed from subsets to match their new sizes and patches.';
    return { restart: 'unknown', title: 'Pods may move', detail };
  }
  return stay('The pod template is the same.');
}

function rollTemplate(workload: JsonObject, template: Path, changes: readonly Change[]): Rollout {
  const traits = traitsOf(workload);
  if (!traits)
    return mayRestart('The pod template changes. What that does is up to this kind’s controller.');
  if (traits.required?.schedule) return later('The next Job uses the new template.');
  if (!traits.rolling) return later('Only pods created from now on use the new template.');
  const rollout = traits.settings?.inPlace
    ? rollInPlace(workload, template, changes)
    : restarts(replacement(workload, traits));
  return heldBack(rollout, workload);
}

/** Gives nothing for a kind that has no bearing on running pods. */
export function predictRollout(
  before: JsonObject,
  after: JsonObject,
  changes: readonly Change[],
): Rollout | undefined {
  const id = `${stringAt(after, ['apiVersion'])} ${stringAt(after, ['kind'])}`;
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
  if (traitsOf(after)?.injects) return heldBack(rollInjected(after, changes), after);
  const template = podTemplatePath(after);
  if (!template) return undefined;
  const rollout = !touches(template)
    ? otherEffect(before, after)
    : valueAt(before, ['spec', 'replicas']) === 0
      ? stay('It had no replicas, so there is no pod to replace.')
      : rollTemplate(after, template, changes);
  return withScaling(rollout, before, after);
}
