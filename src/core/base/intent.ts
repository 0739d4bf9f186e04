import type { Json } from './json.ts';
import type { Path } from './path.ts';

/** A change to one object, by path. Forms and fixes send these; the YAML editor finds the bytes. */
export type Intent =
  /** Creates missing parents. A list or map is compared with what is there, and only what differs is written. */
  | { op: 'set'; path: Path; value: Json }
  /** With `keep`, parents left empty go too, except the first `keep` keys of the path. */
  | { op: 'remove'; path: Path; keep?: number }
  /** `path` ends in the new item's index. Creates the list if it is missing. */
  | { op: 'insert'; path: Path; value: Json }
  | { op: 'rename'; path: Path; key: string }
  /** Takes the value's comments along. `to` is read after the removal; a list index inserts. */
  | { op: 'move'; path: Path; to: Path; keep?: number };
