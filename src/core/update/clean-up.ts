import { append } from '../base/collections.ts';
import { isError } from '../base/finding.ts';
import type { Intent } from '../base/intent.ts';
import { isEmpty, isObject, type Json, type JsonObject, valueAt } from '../base/json.ts';
import { formatPath, type Path } from '../base/path.ts';
import { firstDifference } from '../schema/compare.ts';
import { childShape, fieldOf, type Shape, shapeAt } from '../schema/shape.ts';
import { diffIntents } from '../yaml/diff.ts';
import { assignedPaths, BOOKKEEPING } from './assigned.ts';
import { lastAppliedOf, isLive } from './last-applied.ts';
import type { Review, TryOut } from './try-out.ts';
import { without } from './without.ts';

/** The server would fill these in again, but a manifest without them misleads its reader. */
const TELLING = /^(metadata\.(name|namespace)|spec\.(podSelector|policyTypes)|.*\.emptyDir)$/;

/** Every optional field, grouped so that the same field of all items, or all keys of a map, go together. */
function removableFields(object: JsonObject, root: Shape | undefined): Path[][] {
  const groups = new Map<string, Path[]>();
  function visit(value: Json | undefined, shape: Shape | undefined, path: Path, group: string) {
    if (Array.isArray(value)) {
      value.forEach((item, index) =>
        visit(item, childShape(shape, index), [...path, index], group),
      );
    }
    if (!isObject(value) || (shape?.type !== 'struct' && shape?.type !== 'map')) return;
    for (const key in value) {
      const [at, name] = [[...path, key], `${group} ${shape.type === 'map' ? '*' : key}`];
      const isNeeded = fieldOf(shape, key)?.required || TELLING.test(formatPath(at));
      if (!isNeeded && path.length > 0) append(groups, name, at);
      visit(value[key], childShape(shape, key), at, name);
    }
  }
  visit(object, root, [], '');
  // Parents go first; and of two fields that stand for each other, the older has the shorter name.
  return [...groups.keys()].sort().map((name) => groups.get(name) ?? []);
}

/** The values that the cluster picked, which excludes any that the last applied manifest asked for. */
function pickedByCluster(object: JsonObject): Path[] {
  if (!isLive(object)) return [];
  const asked = lastAppliedOf(object);
  const isService = object.kind === 'Service';
  return assignedPaths(object).filter((path) => !isService || !valueAt(asked, path));
}

const errorCount = ({ findings }: Review) => findings.filter(isError).length;

function withoutDefaults(
  object: JsonObject,
  baseline: JsonObject | undefined,
  tryOut: TryOut,
): JsonObject {
  const [created, updated] = [tryOut(object), baseline && tryOut(object, baseline)];
  const { shape } = created;
  const essence = ({ stored = {} }: Review) => without(stored, BOOKKEEPING);
  const isSame = (a: Review, b: Review) =>
    errorCount(a) === errorCount(b) && !firstDifference(essence(a), essence(b), shape);

  let clean = object;
  for (const group of removableFields(object, shape)) {
    const present = group.filter((path) => valueAt(clean, path) !== undefined);
    if (present.length === 0) continue;
    const { stored } = tryOut(without(clean, present));
    const restored = present.filter(
      (path) =>
        !firstDifference(
          valueAt(stored, path),
          valueAt(created.stored, path),
          shapeAt(shape, path),
        ),
    );
    if (restored.length === 0) continue;
    const fewer = without(clean, restored);
    if (isSame(tryOut(fewer), created) && (!updated || isSame(tryOut(fewer, baseline), updated))) {
      clean = fewer;
    }
  }
  // Some defaults apply only once another field is gone.
  return clean === object ? clean : withoutDefaults(clean, baseline, tryOut);
}

/**
 * Strips what a cluster added to an object: status, bookkeeping, the values it picked, and every
 * field that the server would fill in just the same, both on creating it and over its baseline.
 */
export function cleanUp(
  written: JsonObject,
  baseline: JsonObject | undefined,
  tryOut: TryOut,
): Intent[] {
  const stripped = without(written, [...BOOKKEEPING, ...pickedByCluster(written)]);
  const emptied = [['metadata', 'annotations']].filter((path) => isEmpty(valueAt(stripped, path)));
  return diffIntents(written, withoutDefaults(without(stripped, emptied), baseline, tryOut));
}
