import type { Finding } from '../base/finding.ts';
import type { JsonObject } from '../base/json.ts';

export type ObjectsByKind = ReadonlyMap<string, readonly JsonObject[]>;

/** Files the objects of one kind, as written, to answer questions about them. Make one with `memoByObject`. */
export type Index<Question, T> = (
  objects: readonly JsonObject[],
) => (question: Question) => readonly T[];

/** Something that one object's review shows about another, such as the policy that changed it. */
export interface Remark {
  /** As written. */
  about: JsonObject;
  finding: Finding;
}

/** The rest of the cluster, as one review sees it. A review knows other objects only through this. */
export interface Surroundings {
  /**
   * Asks the user's cluster, what serves all targets, then the target's own objects. The question is kept, and must never
   * change. The review is repeated when it finds anything but the very same items, and only then.
   */
  find<Question, T>(kind: string, index: Index<Question, T>, question: Question): readonly T[];
  /** Asks the user's cluster alone, also about the objects that the target would replace. */
  inCluster<Question, T>(kind: string, index: Index<Question, T>, question: Question): readonly T[];
  /** Whether the user's cluster is known to have no more of a kind, or of a part of it, than is found. */
  hasAll(kind: string, part?: string): boolean;
  /** An object that was found, as the cluster would keep it. */
  stored(written: JsonObject): JsonObject;
  remark(remark: Remark): void;
}
