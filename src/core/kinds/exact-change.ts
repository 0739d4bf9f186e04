import { isEmpty } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import type { Cursor } from '../rules/cursor.ts';

/** Where a map differs for Go's DeepEqual, to which `{}` is not the absent map that was stored. */
export function exactChange<K extends string>(
  next: { [P in K]?: Record<string, string> },
  old: { [P in K]?: Record<string, string> },
  at: Cursor<unknown>,
  key: K,
): Path | undefined {
  return at.changed([key], old[key]) ?? (next[key] && isEmpty(next[key]) ? [key] : undefined);
}
