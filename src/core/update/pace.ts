import type { JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { podsOf } from '../rules/int-or-percent.ts';
import { settingOf, settingPath, traitsOf } from '../schema/kinds.ts';

/** What the limits of a workload's rollout come to, in pods, as its controller rounds them. */
export function paceOf(workload: JsonObject, replicas: number) {
  const { rolling, roundsUp } = traitsOf(workload) ?? {};
  const limit = (key: 'maxSurge' | 'maxUnavailable') => settingOf(workload, key) ?? rolling?.[key];
  const maxSurge = podsOf(limit('maxSurge'), replicas, Math.ceil);
  const isUp = roundsUp === 'always' || (roundsUp && maxSurge === 0);
  const unavailable = podsOf(limit('maxUnavailable'), replicas, isUp ? Math.ceil : Math.floor);
  const partition = settingOf(workload, 'partition');
  const held = Math.min(podsOf(partition, replicas, Math.ceil), replicas);
  // A share below 100% never holds back all of several pods.
  const sparesOne =
    held === replicas && held > 1 && typeof partition === 'string' && partition !== '100%';
  return {
    maxSurge,
    maxUnavailable: unavailable || Number(maxSurge === 0),
    partition: sparesOne ? held - 1 : held,
  };
}

/** Its strategy replaces running pods a few at a time. */
export function isRolling(workload: JsonObject): boolean {
  const rolls = traitsOf(workload)?.rolling?.strategy;
  return rolls !== undefined && (settingOf(workload, 'strategy') ?? rolls) === rolls;
}

/** If an update must start a new pod before it may stop an old one: the path to `maxUnavailable`. */
export function surgeFirstRule(workload: JsonObject, replicas: number): Path | undefined {
  const traits = traitsOf(workload);
  const surgesFirst =
    traits && isRolling(workload) && paceOf(workload, replicas).maxUnavailable === 0;
  return surgesFirst ? settingPath(traits, 'maxUnavailable') : undefined;
}
