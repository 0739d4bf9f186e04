import type { Finding, Fix } from '../../base/finding.ts';
import type { Intent } from '../../base/intent.ts';
import { childOf, deepEqual, isObject, type Json, valueAt } from '../../base/json.ts';
import { type Key, type Path, startsWith } from '../../base/path.ts';
import { isEncrypted } from '../../yaml/encrypted.ts';

const isLaterItem = (key: Key) => typeof key === 'number' && key > 0;

/** Something of another form is written on the way, such as a string where a map belongs. */
function isBlocked(written: Json | undefined, path: Path): boolean {
  for (let depth = 0; depth < path.length; depth++) {
    const key = path[depth] ?? '';
    // A list that has yet to be written starts at its first item.
    if (written === undefined || written === null) return path.slice(depth).some(isLaterItem);
    if (!(typeof key === 'number' ? Array.isArray(written) : isObject(written))) return true;
    if (Array.isArray(written) && Number(key) > written.length) return true;
    written = childOf(written, key);
  }
  return false;
}

function changesNothing(written: Json, intent: Intent): boolean {
  const value = valueAt(written, intent.path);
  if (intent.op === 'set') return deepEqual(value, intent.value);
  return intent.op !== 'insert' && value === undefined;
}

function works({ intents }: Fix, written: Json): boolean {
  if (!intents) return true;
  const isStuck = (intent: Intent, index: number) => {
    const isClear = (path: Path) =>
      !isBlocked(written, path) ||
      intents
        .slice(0, index)
        .some((earlier) =>
          startsWith(path, earlier.op === 'insert' ? earlier.path.slice(0, -1) : earlier.path),
        );
    if (intent.op === 'set' || intent.op === 'insert') return !isClear(intent.path);
    return intent.op === 'move' && !changesNothing(written, intent) && !isClear(intent.to);
  };
  return !intents.some(isStuck) && !intents.every((intent) => changesNothing(written, intent));
}

/**
 * The fixes that can be made in the text. Rules see the object after decoding and defaulting, so
 * they may offer to remove what is not written, or to write inside a value of the wrong type.
 */
export function workableFixes({ fixes }: Finding, written: Json): readonly Fix[] | undefined {
  if (!fixes || isEncrypted(written)) return undefined;
  if (fixes.every((fix) => works(fix, written))) return fixes;
  const workable = fixes.filter((fix) => works(fix, written));
  return workable.length > 0 ? workable : undefined;
}
