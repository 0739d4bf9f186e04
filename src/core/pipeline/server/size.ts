import { sum } from '../../base/collections.ts';
import { type Finding, findingAt } from '../../base/finding.ts';
import { goJsonBytes } from '../../base/go/json.ts';
import { type Json, type JsonObject, stringAt, valueAt } from '../../base/json.ts';
import { byteLength } from '../../base/text.ts';
import { DEFAULT_NAMESPACE } from '../../base/well-known.ts';
import type { WrittenObject } from '../../render/documents.ts';
import type { Kind } from '../../rules/plugin.ts';
import { LAST_APPLIED, manifestToKeep, MOST_ANNOTATION_BYTES } from '../../update/last-applied.ts';

const KIB = 1024;
const MOST_REQUEST_BYTES = 3072 * KIB;
const MOST_STORED_BYTES = 1536 * KIB;

/** Go writes `<` as `\u003c`, and no character of YAML grows by more than that. */
const MOST_GROWTH = 6;

/** And no value of an object grows by more than this: a number counts as one, and may have 20 digits. */
const MOST_VALUE_GROWTH = 24;
const SURELY_SMALL = MOST_ANNOTATION_BYTES - KIB;

/** Spares nearly every object the measuring. Only an alias can make a short text a large object. */
export function isSurelySmall(value: JsonObject, written?: WrittenObject): boolean {
  if (written && !written.hasAliases) return written.text.length * MOST_GROWTH < SURELY_SMALL;
  return roomLeft(value, SURELY_SMALL / MOST_VALUE_GROWTH) >= 0;
}

/** Counts down from `room` by the length of keys and strings, and stops once that is used up. */
function roomLeft(value: Json | undefined, room: number): number {
  if (typeof value === 'string') return room - value.length;
  if (typeof value !== 'object' || value === null) return room - 1;
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length && room >= 0; i++) room = roomLeft(value[i], room - 1);
  } else {
    for (const key in value) if (room >= 0) room = roomLeft(value[key], room - key.length);
  }
  return room;
}

/** Aliases can stand for gigabytes, which must be found out before anything spells them out. */
export const isBeyondAnyRequest = (written: JsonObject) =>
  roomLeft(written, MOST_REQUEST_BYTES) < 0;

const about = (source: Finding['source'], reason: string, message: string): Finding => ({
  ...findingAt(source, reason, ['kind'], message),
  field: '',
});

export const REQUEST_TOO_LARGE = about(
  'error',
  'RequestEntityTooLarge',
  'As JSON this object is over 3 MiB, the most that the server takes. Split it up.',
);

const TOO_LARGE_TO_STORE = about(
  'unchecked',
  'TooLargeToStore',
  'This object is over 1.5 MiB. A dry run accepts it, but etcd refuses to store it unless its limit was raised. Split it up.',
);

const TOO_LARGE_TO_APPLY = about(
  'unchecked',
  'TooLargeToApply',
  'kubectl apply copies this object into its annotations, which hold 256 KiB, and is refused. Use kubectl create or kubectl apply --server-side.',
);

/** With the copy that `kubectl apply` adds, which ends in a line break. */
function annotationBytes(written: JsonObject, namespace: string | undefined): number {
  const kept = manifestToKeep(written, namespace);
  const entries = Object.entries(valueAt(kept ?? written, ['metadata', 'annotations']) ?? {});
  const own = sum(entries, ([key, value]) => byteLength(`${key}${value}`));
  return own + (kept ? LAST_APPLIED.length + goJsonBytes(kept) + 1 : 0);
}

/** A built-in kind is stored in a binary form, which is smaller than JSON by this much at most. */
function leastStoredBytes(written: JsonObject, kind: Kind, json: number): number {
  if (kind.decode) return json;
  const isBase64 = written.kind === 'Secret' || 'binaryData' in written;
  return (MOST_REQUEST_BYTES - roomLeft(written, MOST_REQUEST_BYTES)) * (isBase64 ? 0.75 : 1);
}

/** The first limit on its size that a manifest meets on its way into a cluster. */
export function sizeFinding(
  written: JsonObject,
  kind: Kind,
  isFirstApply: boolean,
): Finding | undefined {
  const named = stringAt(written, ['metadata', 'namespace']);
  const namespace = kind.namespaced ? (named ?? DEFAULT_NAMESPACE) : undefined;
  // kubectl fills in the namespace, and ends the request with a line break.
  const added = namespace && !named ? `"namespace":"${namespace}",\n` : '\n';
  const json = goJsonBytes(written) + added.length;
  if (json > MOST_REQUEST_BYTES) return REQUEST_TOO_LARGE;
  if (leastStoredBytes(written, kind, json) > MOST_STORED_BYTES) return TOO_LARGE_TO_STORE;
  const mayOverflow = isFirstApply && json * 2 > MOST_ANNOTATION_BYTES - KIB;
  return mayOverflow && annotationBytes(written, namespace) > MOST_ANNOTATION_BYTES
    ? TOO_LARGE_TO_APPLY
    : undefined;
}
