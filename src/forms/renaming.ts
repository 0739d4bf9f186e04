import { create } from 'zustand';
import type { JsonObject } from '../core/base/json.ts';
import { chained, type Rename, renamesBetween } from '../core/compose/renames.ts';
import { namespaceOf } from '../core/compose/workloads.ts';
import { identityOf, objectKey } from '../core/pipeline/identity.ts';

/** By `renamedKey`, what forms have renamed since the user last answered the offer to follow it. */
type Pending = ReadonlyMap<string, readonly Rename[]>;

export const useRenames = create<{ pending: Pending }>(() => ({ pending: new Map() }));

/** Not its place, which another object takes when one is added or deleted above it. */
export const renamedKey = (object: JsonObject) => objectKey(identityOf(object));

/** The series of edits under way. Each keystroke replaces the renames of the one before. */
let series: { base: object; before: JsonObject; earlier: Pending } | undefined;

/** Notes what an edit renamed. `base` is the same for all the edits of a series. */
export function noteRenames(base: object, current: JsonObject, after: JsonObject): void {
  const { pending } = useRenames.getState();
  if (series?.base !== base) series = { base, before: current, earlier: pending };
  const { before, earlier } = series;
  const next = new Map(earlier);
  next.delete(renamedKey(before));
  const renames = chained(earlier.get(renamedKey(before)) ?? [], renamesBetween(before, after));
  // In another namespace, its old names never meant this object.
  if (renames.length > 0 && namespaceOf(before) === namespaceOf(after))
    next.set(renamedKey(after), renames);
  if (next.size + pending.size > 0) useRenames.setState({ pending: next });
}

/** Whatever is typed next renames from the names as they are now. */
export function forgetRenames(): void {
  series = undefined;
  clearPending();
}

export function clearPending(): void {
  useRenames.setState({ pending: new Map() });
}
