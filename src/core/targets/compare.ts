import { groupBy } from '../base/collections.ts';
import { deepEqual, fingerprint } from '../base/json.ts';
import { pairItems } from '../base/pairing.ts';
import type { Build, ObjectId, TargetObject } from '../render/object.ts';
import type { FileTree } from '../render/tree.ts';
import { type Identity, objectKey } from '../schema/identity.ts';
import type { Schema } from '../schema/table.ts';
import { hiddenSecret } from '../secrets/hidden.ts';
import { isSecretKind } from '../secrets/secret.ts';
import { type Change, changesAsWritten } from '../update/changes.ts';

type Compared = Identity & { id: ObjectId };

/** One object in two targets, or in only one of them. */
export interface ObjectComparison {
  before?: Compared;
  after?: Compared;
  /** Apart from its name, and from what is common to many. */
  changes: Change[];
}

export interface BuildComparison {
  /** The changes that many objects have alike, such as the namespace. */
  common: { change: Change; objects: Compared[] }[];
  /** Those that differ in any way, in the order of the second target, and then those that it lacks. */
  objects: ObjectComparison[];
  alike: number;
}

const FEWEST_IN_COMMON = 3;

/** For each object of `after`, what it is in `before`. Prefixes, hashes and namespaces are seen through. */
function pairUp(before: Build, after: Build, tree: FileTree) {
  const declaration = ({ home }: TargetObject) => `${home.range.start} ${home.file}`;
  const writtenName = (object: TargetObject) => {
    const first = object.locate(['metadata', 'name']).at(-1);
    return (first && tree.read(first.file)?.text.slice(first.range.start, first.range.end)) ?? '';
  };
  const ways: ((object: TargetObject) => string)[] = [
    (object) => `${objectKey(object.identity)} ${declaration(object)}`,
    (object) => `${object.identity.name} ${declaration(object)}`,
    ({ identity }) => objectKey(identity),
    declaration,
    ({ identity }) => identity.name,
    writtenName,
    // Each overlay has one of its own, whatever it is called.
    ({ identity, id }) => (identity.kind === 'Namespace' ? '' : id),
  ];
  const ofKind = ways.map((way) => (one: TargetObject) => `${one.identity.kind} ${way(one)}`);
  const pairing = pairItems(after.objects, before.objects, ofKind);
  const pairs = new Map(after.objects.map((one, at) => [one, before.objects[pairing[at] ?? -1]]));
  const taken = new Set(pairing);
  return { pairs, left: before.objects.filter((_one, at) => !taken.has(at)) };
}

function changesOf(from: TargetObject, to: TargetObject, schema: Schema): Change[] {
  let [before = {}, after = {}] = [from.value, to.value];
  const { apiVersion, kind } = to.identity;
  if (isSecretKind(kind)) [before, after] = [hiddenSecret(before), hiddenSecret(after, before)];
  return changesAsWritten(before, after, schema.kind(apiVersion, kind)?.shape).filter(
    ({ trail }) => !deepEqual(trail, ['metadata', 'name']),
  );
}

const sideOf = ({ identity, id }: TargetObject) => ({ ...identity, id });

/** How the objects of one target differ from those of another. No value of a Secret is in it. */
export function compareBuilds(
  before: Build,
  after: Build,
  tree: FileTree,
  schema: Schema,
): BuildComparison {
  const { pairs, left } = pairUp(before, after, tree);
  const all = after.objects.map((object) => {
    const other = pairs.get(object);
    const changes = other ? changesOf(other, object, schema) : [];
    return { before: other && sideOf(other), after: sideOf(object), changes };
  });
  const differing = all.filter(
    (one) => one.changes.length > 0 || one.before?.name !== one.after.name,
  );

  const repeated = groupBy(
    differing.flatMap((one) => one.changes.map((change) => ({ object: one.after, change }))),
    ({ change }) => fingerprint([change.trail, change.before ?? null, change.after ?? null]),
  );
  const groups = [...repeated.values()].filter(({ length }) => length >= FEWEST_IN_COMMON);
  const inCommon = new Set(groups.flat().map(({ change }) => change));
  return {
    common: groups.flatMap((group) =>
      group
        .slice(0, 1)
        .map(({ change }) => ({ change, objects: group.map(({ object }) => object) })),
    ),
    objects: [
      ...differing.map((one) => ({
        ...one,
        changes: one.changes.filter((change) => !inCommon.has(change)),
      })),
      ...left.map((object) => ({ before: sideOf(object), changes: [] })),
    ],
    alike: all.length - differing.length,
  };
}
