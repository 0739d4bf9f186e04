import type { Intent } from '../base/intent.ts';
import { type JsonObject, valueAt } from '../base/json.ts';
import { settingPath } from '../schema/kinds.ts';
import type { Traits } from '../schema/traits.ts';

const CARRIED = [
  'maxSurge',
  'maxUnavailable',
  'paused',
  'minReady',
  'timeLimit',
  'timeToLive',
] as const;

/** Between two kinds that are alike, moves the settings that the new one keeps elsewhere. */
export function moveToCounterpart(object: JsonObject, from: Traits, to: Traits): Intent[] {
  const strategy = settingPath(from, 'strategy');
  const written = strategy && valueAt(object, strategy);
  if ((from.like !== to && to.like !== from) || written === 'OnDelete') return [];
  const intents = CARRIED.flatMap((setting): Intent[] => {
    const [path, next] = [settingPath(from, setting), settingPath(to, setting)];
    const canMove =
      path && next && valueAt(object, path) !== undefined && valueAt(object, next) === undefined;
    return canMove ? [{ op: 'move', path, to: next, keep: 1 }] : [];
  });
  // Each kind has its own word for its default strategy.
  const isReworded = written === from.rolling?.strategy && written !== to.rolling?.strategy;
  return strategy && isReworded ? [...intents, { op: 'remove', path: strategy, keep: 1 }] : intents;
}
