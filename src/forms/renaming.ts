import { create } from 'zustand';
import type { JsonObject } from '../core/base/json.ts';
import { chained, type Rename, renamesBetween } from '../core/compose/renames.ts';
import type { ObjectRef } from '../persist/workspace.ts';
import type { SelectedObject } from '../state/objects.ts';

/** By object key, what forms have renamed since the user last answered the offer to follow it. */
type Pending = ReadonlyMap<string, { ref: ObjectRef; renames: readonly Rename[] }>;

export const useRenames = create<{ pending: Pending }>(() => ({ pending: new Map() }));

/** The series of edits under way. Each keystroke replaces the renames of the one before. */
let series: { base: SelectedObject; before: JsonObject; earlier: readonly Rename[] } | undefined;

/** Notes what an edit of `object` renamed. `base` is the same for all the edits of a series. */
export function noteRenames(object: SelectedObject, base: SelectedObject, after: JsonObject): void {
  const { key, ref, value } = object;
  const pending = new Map(useRenames.getState().pending);
  if (series?.base !== base)
    series = { base, before: value, earlier: pending.get(key)?.renames ?? [] };
  const renames = chained(series.earlier, renamesBetween(series.before, after));
  if (renames.length > 0) pending.set(key, { ref, renames });
  else if (!pending.delete(key)) return;
  useRenames.setState({ pending });
}

/** Whatever is typed next renames from the names as they are now. */
export function forgetRenames(): void {
  series = undefined;
  clearPending();
}

export function clearPending(): void {
  useRenames.setState({ pending: new Map() });
}
