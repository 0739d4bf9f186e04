import type { Json } from '../../core/base/json.ts';
import type { Follower } from './edit.ts';

/** Removes a field's siblings when it is set to a value that does not allow them, or is unset so. */
export function droppingUnless(
  keys: readonly string[],
  allows: (value: Json | undefined) => boolean,
): Follower {
  return (intent) => {
    if (allows(intent.op === 'set' ? intent.value : undefined)) return [];
    const keep = intent.op === 'remove' ? intent.keep : undefined;
    return keys.map((key) => ({ op: 'remove', path: intent.path.with(-1, key), keep }));
  };
}

export const together =
  (...followers: Follower[]): Follower =>
  (intent, written) =>
    followers.flatMap((follow) => follow(intent, written));

/** A kind that is among the known ones brings its `apiVersion` along. */
export function withApiVersion(
  known: () => readonly { apiVersion?: Json; kind?: Json }[],
): Follower {
  return (intent) => {
    if (intent.op !== 'set') return [];
    const value = known().find(({ kind }) => kind === intent.value)?.apiVersion;
    return value ? [{ op: 'set', path: intent.path.with(-1, 'apiVersion'), value }] : [];
  };
}
