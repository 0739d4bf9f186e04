import { checkFileSize, checkWorkspaceSize } from '../../core/base/bytes.ts';
import { sum } from '../../core/base/collections.ts';
import type { JsonObject } from '../../core/base/json.ts';
import { LimitError, LIMITS } from '../../core/base/limits.ts';
import { byteLength } from '../../core/base/text.ts';
import { count } from '../../core/base/wording.ts';
import { identityOf, objectKey } from '../../core/schema/identity.ts';
import { indexBaselines } from '../../core/pipeline/baselines.ts';
import { readDocument, requireObjects } from '../../core/yaml/read.ts';
import { stringify } from '../../core/yaml/write.ts';
import { readObjects } from '../../state/objects.ts';
import { changeSettings, useWorkspace } from '../../state/store.ts';

const keyOf = (object: JsonObject) => objectKey(identityOf(object));

/** Throws, with a message for the user, unless all of the text is objects that a cluster could hold. */
export function readBaselines(text: string): JsonObject[] {
  checkFileSize('The baseline', byteLength(text));
  const objects = requireObjects(text);
  if (objects.length === 0) throw new Error('There is no object in this text.');
  if (!objects.every(canBeBaseline)) {
    throw new Error('Each object needs an apiVersion, a kind and a metadata.name.');
  }
  return objects;
}

export function canBeBaseline(object: JsonObject): boolean {
  const { apiVersion, kind, name } = identityOf(object);
  return Boolean(apiVersion && kind && name);
}

/** The page keeps one object in each text. */
export const objectIn = (text: string) => readDocument(text).objects[0]?.value ?? {};

function currentBaselines(): Map<string, string> {
  const { baselines = [] } = useWorkspace.getState().workspace.settings;
  return new Map(baselines.map((text) => [keyOf(objectIn(text)), text]));
}

/** Tells whether one of the workspace's baselines belongs to none of its manifests. */
export function findUnmatched(): (baseline: JsonObject) => boolean {
  const baselineOf = indexBaselines([...currentBaselines().values()].map(objectIn));
  const found = readObjects().map(({ value }) => baselineOf(identityOf(value)));
  const matched = new Set(found.map((baseline) => baseline && keyOf(baseline)));
  return (baseline) => !matched.has(keyOf(baseline));
}

export function titleOf(baseline: JsonObject): string {
  const { kind, name, namespace } = identityOf(baseline);
  return `${kind} ${namespace && `${namespace}/`}${name}`;
}

function save(baselines: Map<string, string>): void {
  changeSettings({ baselines: baselines.size > 0 ? [...baselines.values()] : undefined });
}

/** Each takes the place of an earlier baseline of the same object. Throws past a limit. */
export function addBaselines(objects: readonly JsonObject[]): void {
  const baselines = currentBaselines();
  for (const object of objects) {
    baselines.set(keyOf(object), stringify(object));
  }
  checkWorkspaceSize(sum([...baselines.values()], byteLength));
  if (baselines.size > LIMITS.workspaceObjects) {
    throw new LimitError(
      `A workspace holds at most ${count(LIMITS.workspaceObjects, 'baseline')}.`,
    );
  }
  save(baselines);
}

export function removeBaseline(object: JsonObject): void {
  const baselines = currentBaselines();
  baselines.delete(keyOf(object));
  save(baselines);
}
