import type { Intent } from '../base/intent.ts';
import { deepEqual, fingerprint, isObject, type Json, own, stringAt } from '../base/json.ts';
import { type Pairing, pairItems } from '../base/pairing.ts';
import type { Path } from '../base/path.ts';

/** For each item of `after`, the index of the item that it was: an equal, a namesake, or a neighbour. */
export function matchItems(before: Json[], after: Json[]): Pairing {
  const ends: Pairing = [];
  const shortest = Math.min(before.length, after.length);
  let same = 0;
  for (; same < shortest && deepEqual(before[same], after[same]); same++) ends[same] = same;
  for (
    let back = 1;
    back <= shortest - same && deepEqual(before.at(-back), after.at(-back));
    back++
  )
    ends[after.length - back] = before.length - back;
  const origins = pairItems(after, before, [fingerprint, (item) => stringAt(item, ['name'])], ends);
  const taken = new Set(origins);
  let previous = -1;
  return origins.map((found) => {
    const next = previous + 1;
    const from = found ?? (next < before.length && !taken.has(next) ? next : undefined);
    taken.add(from);
    previous = from ?? previous;
    return from;
  });
}

function diffLists(before: Json[], after: Json[], path: Path, intents: Intent[]): void {
  const origins = matchItems(before, after);
  const kept = new Set(origins);
  for (let from = before.length - 1; from >= 0; from--) {
    if (!kept.has(from)) intents.push({ op: 'remove', path: [...path, from] });
  }
  // The kept items that have yet to take their place, last first.
  const waiting = [...before.keys()].filter((from) => kept.has(from)).reverse();
  after.forEach((value, to) => {
    const from = origins[to];
    if (from === undefined) return intents.push({ op: 'insert', path: [...path, to], value });
    const position = waiting.lastIndexOf(from);
    const ahead = waiting.length - 1 - position;
    waiting.splice(position, 1);
    if (ahead > 0) intents.push({ op: 'move', path: [...path, to + ahead], to: [...path, to] });
    return diff(before[from], value, [...path, to], intents);
  });
}

function diff(
  before: Json | undefined,
  after: Json | undefined,
  path: Path,
  intents: Intent[],
): void {
  if (before === after) return;
  if (after === undefined) intents.push({ op: 'remove', path });
  else if (Array.isArray(before) && Array.isArray(after)) diffLists(before, after, path, intents);
  else if (isObject(before) && isObject(after)) {
    for (const key of new Set([...Object.keys(after), ...Object.keys(before)])) {
      diff(own(before, key), own(after, key), [...path, key], intents);
    }
  } else intents.push({ op: 'set', path, value: after });
}

/** The intents that turn `before` into `after` and touch nothing else. Their paths start with `path`. */
export function diffIntents(
  before: Json | undefined,
  after: Json | undefined,
  path: Path = [],
): Intent[] {
  const intents: Intent[] = [];
  diff(before, after, path, intents);
  return intents;
}
