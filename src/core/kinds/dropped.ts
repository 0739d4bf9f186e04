import type { Path } from '../base/path.ts';
import type { Cursor } from '../rules/cursor.ts';

/** For something that the server discards whatever its gates. `when` completes the sentence. */
export function adviseDiscarded<T>(at: Cursor<T>, path: Path, when: string): void {
  const details = { onKey: true, fixes: [at.fixRemoving(path, false)] };
  at.advise('DroppedField', path, `The server silently drops this ${when}.`, details);
}
