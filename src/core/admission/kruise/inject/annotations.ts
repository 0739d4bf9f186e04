import { isObject, type Json, type JsonObject, mapOf, own, setOwn } from '../../../base/json.ts';
import { quoted } from '../../../base/wording.ts';
import type { MetadataPatch } from '../types.ts';
import { Refusal } from './refusal.ts';

/** RFC 7386. The keys come out sorted, as Go writes a map. */
function mergePatch(target: Json | undefined, patch: Json): Json {
  if (!isObject(patch)) return patch;
  const base = mapOf(target);
  const merged: JsonObject = {};
  for (const key of Object.keys({ ...base, ...patch }).sort()) {
    const change = own(patch, key);
    if (change !== null) {
      setOwn(
        merged,
        key,
        change === undefined ? own(base, key) : mergePatch(own(base, key), change),
      );
    }
  }
  return merged;
}

function mergeJson(key: string, existing: string, patch: string): string {
  try {
    return JSON.stringify(mergePatch(JSON.parse(existing) as Json, JSON.parse(patch) as Json));
  } catch {
    throw new Refusal(
      `it merges JSON into the annotation ${quoted(key)}, and one of the two values is not JSON.`,
    );
  }
}

/** Matches PatchPodMetadata. */
export function patchAnnotations(
  target: Record<string, string>,
  { annotations = {}, patchPolicy }: MetadataPatch,
): void {
  for (const [key, value] of Object.entries(annotations)) {
    const existing = own(target, key);
    if (patchPolicy === 'MergePatchJson') {
      setOwn(target, key, existing ? mergeJson(key, existing, value) : value);
    } else if (
      patchPolicy === 'Overwrite' ||
      (patchPolicy === 'Retain' && existing === undefined)
    ) {
      setOwn(target, key, value);
    }
  }
}
