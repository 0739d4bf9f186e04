import type { Finding } from '../base/finding.ts';
import type { JsonObject } from '../base/json.ts';

export type ObjectsByKind = ReadonlyMap<string, readonly JsonObject[]>;

/**
 * Picks what bears on a review from the objects of one kind, as written. It is asked again when they
 * change, so it must always answer alike. Until then the list is the same array: index it with `memoByObject`.
 */
export type Choose<T> = (objects: readonly JsonObject[]) => readonly T[];

/** Something that one object's review shows about another, such as the policy that changed it. */
export interface Remark {
  /** As written. */
  about: JsonObject;
  finding: Finding;
}

/** The rest of the cluster, as one review sees it. A review knows other objects only through this. */
export interface Surroundings {
  /**
   * Chooses among what serves all targets, then among the target's own. The review is repeated when
   * the choice changes, and only then. Unless `isSame` says otherwise, its items compare by identity.
   */
  find<T>(kind: string, choose: Choose<T>, isSame?: (a: T[], b: T[]) => boolean): readonly T[];
  /** An object that was found, as the cluster would keep it. */
  stored(written: JsonObject): JsonObject;
  remark(remark: Remark): void;
}
