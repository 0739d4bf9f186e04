import { heldByPartition } from '../admission/kruise/shares.ts';
import { type Json, type JsonObject, stringAt, valueAt } from '../base/json.ts';
import { type Path, startsWith } from '../base/path.ts';
import { count, listOf } from '../base/wording.ts';
import type { Change } from './changes.ts';
import { later, ON_DELETE, restarts, type Rollout, stay } from './outcomes.ts';

/** Where a kind keeps the settings of its rollout, from its spec, and the one that allows updates in place. */
interface Style {
  settings: Path;
  policy: string;
}

const FLAT: Style = { settings: ['updateStrategy'], policy: 'type' };
const ROLLING = ['updateStrategy', 'rollingUpdate'];
const STATEFUL: Style = { settings: ROLLING, policy: 'podUpdatePolicy' };

const STYLES = new Map<unknown, Style>([
  ['CloneSet', FLAT],
  ['cloneSetTemplate', FLAT],
  ['SidecarSet', FLAT],
  ['StatefulSet', STATEFUL],
  ['advancedStatefulSetTemplate', STATEFUL],
  ['DaemonSet', { settings: ROLLING, policy: 'rollingUpdateType' }],
]);

const settingOf = (spec: Json | undefined, style: Style | undefined, key: string | undefined) =>
  style && key ? valueAt(spec, [...style.settings, key]) : undefined;

/** The container whose image this change replaces, for a trail that starts in a pod's spec. */
function newImageOf({ type, trail }: Change, podSpec: Path): string | undefined {
  const [list, name, key] = trail.slice(podSpec.length);
  return type === 'changed' &&
    startsWith(trail, podSpec) &&
    list === 'containers' &&
    key === 'image'
    ? name
    : undefined;
}

const inPlace = (detail: string): Rollout => ({
  restart: 'in place',
  title: 'Pods update in place',
  detail,
});

function pace(spec: Json | undefined, style: Style | undefined): string {
  const [total, partition] = [valueAt(spec, ['replicas']), settingOf(spec, style, 'partition')];
  if (typeof total !== 'number') return partition ? ' The partition holds some back.' : '';
  const held = heldByPartition(partition, total);
  return held > 0 ? ` The partition holds back ${held} of ${count(total, 'pod')}.` : '';
}

function heldBack(spec: Json | undefined, style: Style | undefined): Rollout | undefined {
  if (stringAt(spec, ['updateStrategy', 'type']) === 'OnDelete') return ON_DELETE;
  if (settingOf(spec, style, 'paused') ?? valueAt(spec, ['paused']))
    return later('The update is paused. Pods change once it is resumed.');
  const total = valueAt(spec, ['replicas']);
  const isAll =
    typeof total === 'number' &&
    heldByPartition(settingOf(spec, style, 'partition'), total) >= total;
  return isAll ? later('The partition holds back every pod.') : undefined;
}

/** What a changed pod template does in one of Kruise's workloads. Matches defaultCalculateInPlaceUpdateSpec. */
export function rollKruise(
  workload: JsonObject,
  template: Path,
  changes: readonly Change[],
): Rollout {
  if (workload.kind === 'BroadcastJob')
    return later('Only pods on nodes that have not run the job yet use the new template.');
  const spec = valueAt(workload, template.slice(0, -1));
  const style = STYLES.get(template.at(-3) ?? workload.kind);
  const held = heldBack(spec, style);
  if (held) return held;

  const podSpec = [...template, 'spec'];
  const inSpec = changes.filter(({ trail }) => startsWith(trail, podSpec));
  const obstacle = inSpec.find((change) => !newImageOf(change, podSpec));
  const policy = settingOf(spec, style, style?.policy);
  const rest = pace(spec, style);
  if (policy !== 'InPlaceIfPossible' && policy !== 'InPlaceOnly') {
    const tip = style && !obstacle ? ' With InPlaceIfPossible, they would be kept.' : '';
    return restarts(`Each pod is deleted and created again.${rest}${tip}`);
  }
  if (obstacle) {
    const what = obstacle.trail.slice(podSpec.length).join(' › ');
    return restarts(
      `Only images, labels and annotations can change in place. Because of ${what}, each pod is created again.${rest}`,
    );
  }
  const names = inSpec.flatMap((change) => newImageOf(change, podSpec) ?? []);
  const containers =
    names.length > 0
      ? `Only ${listOf(names, 'and')} ${names.length > 1 ? 'restart' : 'restarts'}, with the new image.`
      : 'No container restarts.';
  return inPlace(`Each pod keeps its name, node and address. ${containers}${rest}`);
}

/** Whether pods that were held on an earlier template are now let go. */
export function releasesKruisePods(before: JsonObject, after: JsonObject): boolean {
  const style = STYLES.get(after.kind);
  const total = Number(valueAt(after, ['spec', 'replicas']) ?? 100);
  const partition = ({ spec }: JsonObject) =>
    heldByPartition(settingOf(spec, style, 'partition'), total);
  const isPaused = ({ spec }: JsonObject) => Boolean(settingOf(spec, style, 'paused'));
  return !isPaused(after) && (isPaused(before) || partition(after) < partition(before));
}

/** Kruise can give a running pod a new sidecar image, and nothing else. */
export function rollSidecarSet(set: JsonObject, changes: readonly Change[]): Rollout {
  const ofSidecars = changes.filter(
    ({ trail: [, key] }) => key === 'containers' || key === 'initContainers',
  );
  const names = ofSidecars.flatMap((change) => newImageOf(change, ['spec']) ?? []);
  if (ofSidecars.length === 0)
    return stay('The sidecars are the same. Any other change applies to pods created from now on.');
  if (names.length < ofSidecars.length)
    return later('More than a sidecar’s image changes, so only pods created from now on get it.');
  if (stringAt(set, ['spec', 'updateStrategy', 'type']) === 'NotUpdate')
    return later('The strategy is NotUpdate: only pods created from now on get the new image.');
  return (
    heldBack(set.spec, FLAT) ??
    inPlace(
      `In each matching pod, only ${listOf(names, 'and')} ${names.length > 1 ? 'get' : 'gets'} the new image. The other containers keep running.${pace(set.spec, FLAT)}`,
    )
  );
}
