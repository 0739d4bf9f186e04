import type { Author } from '../../base/author.ts';
import type { JsonObject } from '../../base/json.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { Surroundings } from '../../rules/surroundings.ts';

/** An object on its way through the server's own plugins. */
export interface Arrival<T> {
  object: T;
  /** The stored object, on an update. */
  old: T | undefined;
  /** For a pod that a workload would create: that workload. */
  owner: JsonObject | undefined;
  namespace: string;
  surroundings: Surroundings;
  at: Cursor<T>;
  /** To call after each author's changes. */
  credit: (author: Author) => void;
}

export type Stage<T> = (arrival: Arrival<T>) => void;
