import { isObject, type JsonObject, stringAt, valueAt } from '../base/json.ts';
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

function findTemplate(object: JsonObject, path: Path): Path | undefined {
  if (Array.isArray(valueAt(object, [...path, 'spec', 'containers']))) return path;
  const value = valueAt(object, path);
  if (!isObject(value) || path.length >= MAX_LEVELS_DOWN) return undefined;
  for (const key in value) {
    const found = findTemplate(object, [...path, key]);
    if (found) return found;
  }
  return undefined;
}

/**
 * Where an object keeps its pod's `metadata` and `spec`, even before they are written; `[]` for a
 * Pod. In a kind that we do not know, it is the first place under `spec` that looks like one.
 */
export function podTemplatePath(object: JsonObject): Path | undefined {
  return TEMPLATE_PATHS.get(stringAt(object, ['kind']) ?? '') ?? findTemplate(object, ['spec']);
}
