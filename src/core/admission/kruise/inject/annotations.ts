import { isObject, type Json, type JsonObject, mapOf, own, setOwn } from '../../../base/json.ts';
import { quoted } from '../../../base/wording.ts';
import type { MetadataPatch, SidecarSet } from '../types.ts';
import { Refusal } from './refusal.ts';

type Annotations = Record<string, string>;

const INJECTED_LIST = 'kruise.io/sidecarset-injected-list';
const WORKING_CONTAINERS = 'kruise.io/sidecarset-working-hotupgrade-container';

/** RFC 7386. The keys come out sorted, as Go writes a map. */
function mergePatch(target: Json | undefined, patch: Json): Json {
  if (!isObject(patch)) return patch;
  const base = mapOf(target);
  const merged: JsonObject = {};
  for (const key of Object.keys({ ...base, ...patch }).sort()) {
    const change = own(patch, key);
    if (change === null) continue;
    const before = own(base, key);
    setOwn(merged, key, change === undefined ? before : mergePatch(before, change));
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
  target: Annotations,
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

/** Of each pair for a hot upgrade, the first starts out as the one at work. */
export function noteWorkingContainers(target: Annotations, sidecars: readonly string[]): void {
  const working = sidecars.toSorted().map((name) => [name, `${name}-1`]);
  target[WORKING_CONTAINERS] = JSON.stringify(Object.fromEntries(working));
}

export function noteInjectedSets(target: Annotations, sets: readonly SidecarSet[]): void {
  const earlier = target[INJECTED_LIST]?.split(',') ?? [];
  const names = [...earlier, ...sets.map(({ metadata }) => metadata.name ?? '')].filter(Boolean);
  target[INJECTED_LIST] = [...new Set(names)].sort().join(',');
}
