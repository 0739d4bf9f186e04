import type { Finding } from '../base/finding.ts';
import type { JsonObject } from '../base/json.ts';

/** Chooses among objects as written. It is called again later, so it must always choose alike. */
export type Choose = (objects: readonly JsonObject[]) => readonly JsonObject[];

/** Something that one object's review shows about another, such as the policy that changed it. */
export interface Remark {
  /** As written. */
  about: JsonObject;
  finding: Finding;
}

/** The rest of the workspace, as one review sees it. */
export interface Surroundings {
  /** The review is repeated when the chosen objects of this kind change, and only then. */
  find(kind: string, choose: Choose): readonly JsonObject[];
  /** An object that was found, as the cluster would keep it. */
  stored(written: JsonObject): JsonObject;
  remark(remark: Remark): void;
  /** The same, for a review on the side, whose remarks do not count. */
  aside(): Surroundings;
}
