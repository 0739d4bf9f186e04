import type { Author } from '../base/author.ts';
import type { Finding } from '../base/finding.ts';
import type { JsonObject } from '../base/json.ts';
import type { Remark } from '../rules/surroundings.ts';
import type { Shape } from '../schema/shape.ts';

/** How an object is sent: by client-side `kubectl apply`, by server-side apply, or whole, as by `kubectl replace`. */
export const UPDATE_MODES = ['apply', 'server-side', 'replace'] as const;
export type UpdateMode = (typeof UPDATE_MODES)[number];

/** The server's answer for one object. Only `findings` is known for a kind that is not served. */
export interface Review {
  findings: Finding[];
  stored?: JsonObject;
  /** For a workload whose pods admission changes or checks further: one of them, as stored. */
  pod?: JsonObject;
  /** The baseline as the cluster holds it. */
  previous?: JsonObject;
  shape?: Shape;
  /** How it was sent. */
  mode?: UpdateMode;
  remarks?: readonly Remark[];
}

/** Is shown an object after each step that may change it. */
export type Watcher = (origin: Author | string, object: unknown) => void;

interface Watchers {
  step?: Watcher;
  /** For a workload's pod. */
  podStep?: Watcher;
}

/** Asks about an object that is in no file. Without `mode`, an update goes as the options say, or as its target is applied. */
export type TryOut = (
  written: JsonObject,
  baseline?: JsonObject,
  mode?: UpdateMode,
  watchers?: Watchers,
) => Review;
