// Rollouts that keep their pods, and only restart the containers whose image changes.
import type { JsonObject } from '../base/json.ts';
import { type Path, startsWith } from '../base/path.ts';
import { listOf } from '../base/wording.ts';
import { settingOf } from '../schema/kinds.ts';
import { isInPlace } from '../schema/traits.ts';
import type { Change } from './changes.ts';
import { inPlace, later, restarts, type Rollout, stay } from './outcomes.ts';

/** The container whose image this change replaces. */
function newImageOf({ type, trail }: Change, podSpec: Path): string | undefined {
  const [list, name, key] = trail.slice(podSpec.length);
  return type === 'changed' && list === 'containers' && key === 'image' ? name : undefined;
}

/** For a kind that can update in place, whether or not it is asked to. */
export function rollInPlace(
  workload: JsonObject,
  template: Path,
  changes: readonly Change[],
): Rollout {
  const podSpec = [...template, 'spec'];
  const inSpec = changes.filter(({ trail }) => startsWith(trail, podSpec));
  const obstacle = inSpec.find((change) => !newImageOf(change, podSpec));
  if (!isInPlace(settingOf(workload, 'inPlace'))) {
    const tip = obstacle ? '' : ' With InPlaceIfPossible, they would be kept.';
    return restarts(`Each pod is deleted and created again.${tip}`);
  }
  if (obstacle) {
    const what = obstacle.trail.slice(podSpec.length).join(' › ');
    return restarts(
      `Only images, labels and annotations can change in place. Because of ${what}, each pod is created again.`,
    );
  }
  const names = inSpec.flatMap((change) => newImageOf(change, podSpec) ?? []);
  const containers =
    names.length > 0
      ? `Only ${listOf(names, 'and')} ${names.length > 1 ? 'restart' : 'restarts'}, with the new image.`
      : 'No container restarts.';
  return inPlace(`Each pod keeps its name, node and address. ${containers}`);
}

/** A running pod can get a new image for an injected container, and nothing else. */
export function rollInjected(set: JsonObject, changes: readonly Change[]): Rollout {
  const ofSidecars = changes.filter(
    ({ trail: [, key] }) => key === 'containers' || key === 'initContainers',
  );
  const names = ofSidecars.flatMap((change) => newImageOf(change, ['spec']) ?? []);
  if (ofSidecars.length === 0)
    return stay('The sidecars are the same. Any other change applies to pods created from now on.');
  if (names.length < ofSidecars.length)
    return later('More than a sidecar’s image changes, so only pods created from now on get it.');
  if (settingOf(set, 'strategy') === 'NotUpdate')
    return later('The strategy is NotUpdate: only pods created from now on get the new image.');
  return inPlace(
    `In each matching pod, only ${listOf(names, 'and')} ${names.length > 1 ? 'get' : 'gets'} the new image. The other containers keep running.`,
  );
}
