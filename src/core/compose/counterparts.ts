import type { Intent } from '../base/intent.ts';
import { type JsonObject, stringAt, valueAt } from '../base/json.ts';
import { titleOf, type WorkloadKind } from './workloads.ts';

type Pair = readonly [string, string];

/** Settings that a Kubernetes kind and its Kruise counterpart both have, in different places under `spec`. */
const COUNTERPARTS: readonly { kinds: Pair; settings: readonly Pair[] }[] = [
  {
    kinds: ['Deployment', 'CloneSet'],
    settings: [
      ['strategy.rollingUpdate.maxSurge', 'updateStrategy.maxSurge'],
      ['strategy.rollingUpdate.maxUnavailable', 'updateStrategy.maxUnavailable'],
      ['paused', 'updateStrategy.paused'],
    ],
  },
  {
    kinds: ['StatefulSet', 'Advanced StatefulSet'],
    settings: [['minReadySeconds', 'updateStrategy.rollingUpdate.minReadySeconds']],
  },
  {
    kinds: ['Job', 'BroadcastJob'],
    settings: [
      ['activeDeadlineSeconds', 'completionPolicy.activeDeadlineSeconds'],
      ['ttlSecondsAfterFinished', 'completionPolicy.ttlSecondsAfterFinished'],
      ['suspend', 'paused'],
    ],
  },
];

/** Each of these two says in its own words that pods are replaced a few at a time, which is also its default. */
const ROLLING_TYPES = new Map([
  ['Deployment', { path: ['spec', 'strategy', 'type'], type: 'RollingUpdate' }],
  ['CloneSet', { path: ['spec', 'updateStrategy', 'type'], type: 'ReCreate' }],
]);

const inSpec = (dotted: string) => ['spec', ...dotted.split('.')];

/** Moves the settings that the new kind keeps elsewhere. */
export function moveToCounterpart(
  object: JsonObject,
  from: WorkloadKind,
  to: WorkloadKind,
): Intent[] {
  const [source, target] = [titleOf(from), titleOf(to)];
  const found = COUNTERPARTS.find(
    ({ kinds }) => source !== target && kinds.includes(source) && kinds.includes(target),
  );
  if (!found || stringAt(object, ['spec', 'updateStrategy', 'type']) === 'OnDelete') return [];
  const intents = found.settings.flatMap(([own, kruise]): Intent[] => {
    const [path, next] =
      source === found.kinds[0] ? [inSpec(own), inSpec(kruise)] : [inSpec(kruise), inSpec(own)];
    const canMove = valueAt(object, path) !== undefined && valueAt(object, next) === undefined;
    return canMove ? [{ op: 'move', path, to: next, keep: 1 }] : [];
  });
  const rolling = ROLLING_TYPES.get(source);
  if (rolling && stringAt(object, rolling.path) === rolling.type)
    intents.push({ op: 'remove', path: rolling.path, keep: 1 });
  return intents;
}
