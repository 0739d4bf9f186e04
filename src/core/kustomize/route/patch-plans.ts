import { sum } from '../../base/collections.ts';
import type { Intent } from '../../base/intent.ts';
import {
  childOf,
  deepEqual,
  isEmpty,
  isObject,
  itemsOf,
  type Json,
  keysOf,
  mapOf,
  valueAt,
} from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { applyIntents, diffIntents } from '../../yaml/edit.ts';
import type { AppliedPatch } from '../build/resource.ts';
import { spotsOf } from '../trace/writers.ts';
import { editInPlace } from './in-place.ts';
import { reviseMerge, type Revision } from './merge-patch.ts';
import { needlessOperations, operationsBetween } from './operations.ts';
import { addPatch, headOfPatch, nameForPatch, removePatch, targetFor } from './patch-files.ts';
import type { Scene } from './scene.ts';
import { atStage } from './unrender.ts';
import { appending, editSource, type Plan } from './write.ts';

/** Values that a merge patch may repeat from the base, before a JSON patch reads better. */
const MOST_REPEATED = 5;

/** An item that is only named repeats little, and unlike an index it outlasts a change to the base. */
const WEIGHT_OF_NAME = 1 / 4;

const isOnlyName = (item: Json) => keysOf(item).length === 1 && leavesOf(item) === 1;

function leavesOf(value: Json | undefined): number {
  if (Array.isArray(value))
    return sum(value, (item) => (isOnlyName(item) ? WEIGHT_OF_NAME : leavesOf(item)));
  return isObject(value) ? sum(Object.values(value), leavesOf) : Number(value !== undefined);
}

/** What a patch should leave. A map or list that only the patch made goes with its last entry. */
function wantedOf(
  scene: Scene,
  { before, after }: Pick<AppliedPatch, 'before' | 'after'>,
  intents: readonly Intent[],
): Json {
  const rendered = applyIntents(scene.value, intents);
  let wanted = applyIntents(mapOf(after.value), atStage(scene, after.value, intents));
  for (const { path } of intents) {
    for (let parent = path.slice(0, -1); parent.length > 0; parent = parent.slice(0, -1)) {
      const [left, shown] = [valueAt(wanted, parent), valueAt(rendered, parent)];
      if (
        left &&
        isEmpty(left) &&
        valueAt(before.value, parent) === undefined &&
        !(shown && isEmpty(shown))
      )
        wanted = applyIntents(wanted, [{ op: 'remove', path: parent }]);
    }
  }
  return wanted;
}

/** Nothing if it would have to repeat much of the base. */
function revisedMerge(scene: Scene, revision: Revision, intents: readonly Intent[]) {
  const patch = mapOf(reviseMerge(revision, scene.rulesFor(revision.base)));
  const said = sum(intents, (intent) => ('value' in intent ? leavesOf(intent.value) : 1));
  return leavesOf(patch) - leavesOf(revision.patch) - said > MOST_REPEATED ? undefined : patch;
}

function saysNothing(patch: Json): boolean {
  const others = (map: Json | undefined, ...names: string[]) =>
    keysOf(map).some((key) => !names.includes(key));
  return (
    !others(patch, 'apiVersion', 'kind', 'metadata') &&
    !others(mapOf(patch).metadata, 'name', 'namespace')
  );
}

function mergePlan(scene: Scene, applied: AppliedPatch, intents: readonly Intent[]): Plan {
  const { patch, before, after } = applied;
  return () => {
    const wanted = wantedOf(scene, applied, intents);
    if (deepEqual(wanted, before.value)) return removePatch(scene, applied);
    const revised = revisedMerge(
      scene,
      { patch: patch.value, base: before.value, now: after.value, wanted },
      intents,
    );
    if (!revised) return undefined;
    // A change to the metadata must not take along the name that the patch finds its object by.
    const { name, namespace } = mapOf(mapOf(patch.value).metadata);
    const named = { ...revised, metadata: { name, namespace, ...mapOf(revised.metadata) } };
    if (saysNothing(named)) return removePatch(scene, applied);
    const changes = diffIntents(patch.value, named, patch.by.path);
    return [editSource(scene, patch.by.document, changes, scene.routing.options.order)];
  };
}

/** Ways to change what a JSON patch already does. */
function jsonPlans(scene: Scene, applied: AppliedPatch, intents: readonly Intent[]): Plan[] {
  const { patch, before, after } = applied;
  const { document } = patch.by;
  const shorten: Plan = () => {
    const wanted = wantedOf(scene, applied, intents);
    if (deepEqual(wanted, before.value)) return removePatch(scene, applied);
    const dropped = needlessOperations(applied, wanted)?.map((index): Intent => ({
      op: 'remove',
      path: [index],
    }));
    return dropped && [editSource(scene, document, dropped)];
  };
  const reword: Plan = () => {
    const staged = atStage(scene, after.value, intents);
    return editInPlace(
      scene,
      after,
      staged,
      (spot) => spot.document === document && spot.path[1] === 'value',
    );
  };
  // What replaced a field now removes it, or the other way round.
  const reverse: Plan = () => {
    const [operation, more] = operationsBetween(
      mapOf(after.value),
      wantedOf(scene, applied, intents),
    );
    const index = itemsOf(patch.value).findLastIndex(
      (one) => childOf(one, 'path') === operation?.path,
    );
    if (!operation || more || index < 0) return undefined;
    const value = { ...operation, op: operation.op === 'add' ? 'replace' : operation.op };
    return [editSource(scene, document, [{ op: 'set', path: [index], value }])];
  };
  return [shorten, reword, reverse];
}

function extendJson(scene: Scene, applied: AppliedPatch, intents: readonly Intent[]): Plan {
  const { patch, after } = applied;
  return () => {
    const operations = operationsBetween(mapOf(after.value), wantedOf(scene, applied, intents));
    const added = operations.toReversed().map((operation) => appending(patch.by, operation));
    return [editSource(scene, patch.by.document, added)];
  };
}

function newPlans(scene: Scene, intents: readonly Intent[]): Plan[] {
  const { overlay, resource } = scene;
  if (!overlay || !resource.patchable) return [];
  const { body } = resource.patchable;
  const base = mapOf(body.value);
  const id = nameForPatch(scene, resource.patchable.id);
  const merge: Plan = () => {
    const head = headOfPatch(base.apiVersion, id);
    const patch = revisedMerge(
      scene,
      {
        patch: head,
        base,
        now: base,
        wanted: wantedOf(scene, { before: body, after: body }, intents),
      },
      intents,
    );
    return patch && !saysNothing(patch) ? addPatch(scene, overlay, id, patch) : undefined;
  };
  const json: Plan = () => {
    const operations = operationsBetween(
      base,
      wantedOf(scene, { before: body, after: body }, intents),
    );
    return operations.length > 0
      ? addPatch(scene, overlay, id, operations, targetFor(scene, id))
      : undefined;
  };
  return [merge, json];
}

/** The ways to say something in a patch: first in one that the object has, and a merge before JSON. */
export function patchPlans(
  scene: Scene,
  intents: readonly Intent[],
): { revising: Plan[]; adding: Plan[] } {
  const own = scene.resource.patches
    .filter(
      ({ listing, patch, isShared }) => !isShared && scene.owns(listing.by) && scene.owns(patch.by),
    )
    .toReversed();
  const lists = own.filter(({ patch }) => Array.isArray(patch.value));
  const merges = own.filter((applied) => !lists.includes(applied));
  const extending = lists.slice(0, 1).map((applied) => extendJson(scene, applied, intents));
  return {
    revising: [
      ...lists.flatMap((applied) => jsonPlans(scene, applied, intents)),
      ...byAuthorship(scene, merges, intents).map((applied) => mergePlan(scene, applied, intents)),
    ],
    adding: [...extending, ...newPlans(scene, intents)],
  };
}

/** How much of a path a merge patch spells out already. */
const depthIn = (patch: Json | undefined, [key, ...rest]: Path): number => {
  const inner = typeof key === 'number' ? itemsOf(patch) : [key && childOf(patch, key)];
  return Math.max(0, ...inner.map((one) => (one === undefined ? 0 : 1 + depthIn(one, rest))));
};

/** The patches that wrote one of the paths come first, then those that come closest to one. */
function byAuthorship(
  { resource }: Scene,
  patches: AppliedPatch[],
  intents: readonly Intent[],
): AppliedPatch[] {
  const writers = new Set(
    intents.flatMap(({ path }) => spotsOf(resource.body, path)).map(({ document }) => document),
  );
  const wrote = ({ patch }: AppliedPatch) => Number(writers.has(patch.by.document));
  const depth = ({ patch }: AppliedPatch) => sum(intents, ({ path }) => depthIn(patch.value, path));
  return patches.toSorted((a, b) => wrote(b) - wrote(a) || depth(b) - depth(a));
}
