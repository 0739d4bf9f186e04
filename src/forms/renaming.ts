import type { JsonObject } from '../core/base/json.ts';
import { namespaceOf } from '../core/compose/names.ts';
import { chained, type Rename, renamesBetween } from '../core/compose/renames.ts';
import { identityOf, objectKey } from '../core/schema/identity.ts';
import { createViewStore } from '../state/layout.ts';

/** By `renamedKey`, what forms have renamed since the user last answered the offer to follow it. */
type Pending = ReadonlyMap<string, readonly Rename[]>;

export const useRenames = createViewStore<{ pending: Pending }>({ pending: new Map() });

/** Not its place, which another object takes when one is added or deleted above it. */
export const renamedKey = (object: JsonObject) => objectKey(identityOf(object));

/** The edits under way. */
let series: { base: object; before: JsonObject; earlier: Pending } | undefined;

interface Edited {
  /** The same for all the edits of a series. */
  base: object;
  current: JsonObject;
  after: JsonObject;
}

/** Each keystroke replaces the renames of the one before, unless something else changed between. */
export function noteRenames({ base, current, after }: Edited): void {
  const { pending } = useRenames.getState();
  const going = series?.base === base;
  const { before, earlier } = (going && series) || { before: current, earlier: pending };
  series = { base, before, earlier };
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
