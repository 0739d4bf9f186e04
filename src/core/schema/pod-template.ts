import { isObject, type Json, type JsonObject, mapOf, valueAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import { traitsOf } from './kinds.ts';

const MAX_LEVELS_DOWN = 5;

function findTemplate(value: Json | undefined, key: string, levels: number): Path | undefined {
  if (!isObject(value)) return undefined;
  if (isObject(value.spec) && Array.isArray(value.spec.containers)) return [key];
  if (levels === 1) return undefined;
  for (const inner in value) {
    const found = findTemplate(value[inner], inner, levels - 1);
    if (found) return [key, ...found];
  }
  return undefined;
}

/**
 * Where an object keeps its pod's `metadata` and `spec`, even before they are written; `[]` for a
 * Pod. In a kind that we do not know, it is the first place under `spec` that looks like one.
 */
export function podTemplatePath(object: JsonObject): Path | undefined {
  return traitsOf(object)?.template ?? findTemplate(object.spec, 'spec', MAX_LEVELS_DOWN);
}

/** It is a pod or makes pods, which a PodTemplate does not. */
export const runsPods = (object: JsonObject) =>
  object.kind !== 'PodTemplate' && podTemplatePath(object) !== undefined;

/** Tests a list of objects for a pod of some sort, and remembers the answer for that list. */
export const somePodSpec = (test: (spec: JsonObject) => boolean) =>
  memoByObject((objects: readonly JsonObject[]) =>
    objects.some((object) => {
      const root = podTemplatePath(object);
      return root && test(mapOf(mapOf(valueAt(object, root)).spec));
    }),
  );
