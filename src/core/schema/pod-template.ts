import { isObject, type Json, type JsonObject, stringOf } from '../base/json.ts';
import type { Path } from '../base/path.ts';

const IN_SPEC: Path = ['spec', 'template'];
const IN_JOB: Path = ['spec', 'jobTemplate', 'spec', 'template'];

const TEMPLATE_PATHS = new Map<string, Path>([
  ['Pod', []],
  ['PodTemplate', ['template']],
  ['ReplicationController', IN_SPEC],
  ['ReplicaSet', IN_SPEC],
  ['Deployment', IN_SPEC],
  ['StatefulSet', IN_SPEC],
  ['DaemonSet', IN_SPEC],
  ['Job', IN_SPEC],
  ['CronJob', IN_JOB],
  ['CloneSet', IN_SPEC],
  ['BroadcastJob', IN_SPEC],
]);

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
  return (
    TEMPLATE_PATHS.get(stringOf(object.kind)) ?? findTemplate(object.spec, 'spec', MAX_LEVELS_DOWN)
  );
}
