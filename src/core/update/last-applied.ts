import { isObject, type Json, type JsonObject, stringAt, valueAt } from '../base/json.ts';
import { readDocument } from '../yaml/read.ts';

/** Where kubectl keeps the manifest that it last applied. */
export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

const goEscape = (character: string) =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** JSON as Go writes it. Its length counts towards the limit on annotations. */
export function goJson(value: Json | undefined): string {
  if (typeof value === 'bigint') return String(value);
  if (Array.isArray(value)) return `[${value.map(goJson).join()}]`;
  if (!isObject(value)) return JSON.stringify(value).replace(/[<>&\u2028\u2029]/g, goEscape);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const members = keys.sort().map((key) => `${goJson(key)}:${goJson(value[key])}`);
  return `{${members.join()}}`;
}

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

/** The manifest with its namespace filled in and a copy of itself attached. Matches GetModifiedConfiguration. */
export function withLastApplied(written: JsonObject, namespace: string | undefined): JsonObject {
  const { metadata = {} } = written;
  const own = valueAt(metadata, ['annotations']) ?? {};
  if (!isObject(metadata) || !isObject(own)) return written;
  const entries = Object.entries(own).map(([key, value]) => [key, value ?? ''] as const);
  const annotations = Object.fromEntries(entries.filter(([key]) => key !== LAST_APPLIED));
  const manifest = { ...written, metadata: { ...metadata, namespace, annotations } };
  annotations[LAST_APPLIED] = `${goJson(manifest)}\n`;
  return manifest;
}
