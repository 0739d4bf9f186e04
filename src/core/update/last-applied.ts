import { goJson } from '../base/go/json.ts';
import { isObject, type JsonObject, stringAt, valueAt } from '../base/json.ts';
import { readDocument } from '../yaml/read.ts';

/** Where kubectl keeps the manifest that it last applied. */
export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

export const MOST_ANNOTATION_BYTES = 256 * 1024;

/** It was read from a cluster, rather than written for one. */
export function isLive(object: JsonObject): boolean {
  return ['uid', 'resourceVersion'].some((key) => stringAt(object, ['metadata', key]));
}

/** The manifest that a baseline was last applied from. One that is itself a manifest counts as applied. */
export function lastAppliedOf(baseline: JsonObject): JsonObject | undefined {
  if (!isLive(baseline)) return baseline;
  const text = stringAt(baseline, ['metadata', 'annotations', LAST_APPLIED]);
  return text ? readDocument(text).objects[0]?.value : undefined;
}

/** What kubectl keeps a copy of: the manifest with its namespace filled in. Nothing if it is malformed. */
export function manifestToKeep(written: JsonObject, namespace: string | undefined) {
  const { metadata = {} } = written;
  const own = valueAt(metadata, ['annotations']) ?? {};
  if (!isObject(metadata) || !isObject(own)) return undefined;
  const entries = Object.entries(own).map(([key, value]) => [key, value ?? ''] as const);
  const annotations = Object.fromEntries(entries.filter(([key]) => key !== LAST_APPLIED));
  return { ...written, metadata: { ...metadata, namespace, annotations } };
}

/** The manifest with a copy of itself attached. Matches GetModifiedConfiguration. */
export function withLastApplied(written: JsonObject, namespace: string | undefined): JsonObject {
  const manifest = manifestToKeep(written, namespace);
  if (manifest) manifest.metadata.annotations[LAST_APPLIED] = `${goJson(manifest)}\n`;
  return manifest ?? written;
}
