import type { JsonObject } from '../base/json.ts';

/** What the user's cluster adds to a bare server. Plain data, which is never changed in place. */
export interface ClusterSnapshot {
  /** That of the kubectl context. */
  name: string;
  /** An ISO 8601 time. */
  takenAt: string;
  /** The server's own, such as `v1.34.3`. A paste has none. */
  version?: string;
  /** The feature gates that differ from that version's defaults. */
  gates?: Readonly<Record<string, boolean>>;
  /** The kinds that each API version serves, or `null` where it did not answer. A paste has none. */
  apis?: Readonly<Record<string, readonly string[] | null>>;
  /**
   * What it has all of, so that what it lacks is missing: a kind, the `listing` of a part of one,
   * or `ALL_APIS`. Of anything else, the cluster may have more.
   */
  listed: readonly string[];
  /** What could not be read, each with the reason. */
  leftOut: Readonly<Record<string, string>>;
  /** By kind, in the order of namespace and name, and with only the fields that are safe to keep. */
  objects: Readonly<Record<string, readonly JsonObject[]>>;
}

/** Stands for a snapshot's file in a link, so that the settings that name it stay valid. */
export const EMPTY_SNAPSHOT =
  '{"manifestDesignerCluster": 1, "name": "Left out of the link", "takenAt": "1970-01-01T00:00:00Z", "listed": [], "leftOut": {}, "objects": {}}\n';

export const ALL_APIS = 'APIs';

export const listing = (kind: string, part: string) => `${kind} ${part}`;

/** Small enough for the page itself to hold. */
export interface ClusterSummary extends Omit<ClusterSnapshot, 'objects' | 'apis' | 'listed'> {
  /** `kept` in this browser, part of a `link`, or a `file` that the repository's settings name. */
  from: 'kept' | 'link' | 'file';
  /** Differs whenever the objects may, for one that is kept. */
  revision?: string;
  /** The number of objects of each kind. */
  counts: Readonly<Record<string, number>>;
  /** The supported version that stands for the server's. */
  minor?: string;
  /** What a chart finds in its capabilities. */
  apiVersions?: readonly string[];
}
