import { groupBy } from '../../base/collections.ts';
import type { Json } from '../../base/json.ts';
import { type FieldSet, fieldsOf } from './field-set.ts';
import { assemble, type Layout, type Part, partsOf } from './layout.ts';

/** Items that the manifest does not name keep their places, and the others come in its order. */
function interleave<T extends { id: string }>(live: readonly T[], given: readonly T[]): T[] {
  const [named, held] = [given, live].map((items) => new Set(items.map(({ id }) => id)));
  const shared = given.flatMap(({ id }, index) => (held?.has(id) ? { id, end: index + 1 } : []));
  const runs: (readonly T[])[] = [];
  let [next, taken] = [0, 0];
  for (const item of live) {
    const due = shared[next];
    if (!named?.has(item.id)) runs.push([item]);
    else if (item.id === due?.id) {
      runs.push(given.slice(taken, due.end));
      [next, taken] = [next + 1, due.end];
    }
  }
  return [...runs, given.slice(taken)].flat();
}

/** Lays a manifest over the stored value. It removes nothing, not even with `null` for a block. */
export function merge(live: Json | undefined, given: Json, layout: Layout): Json {
  const old = partsOf(live, layout);
  if (live === undefined || !old?.length) return given;
  if (given === null) return live;
  const parts = partsOf(given, layout);
  if (!parts || Array.isArray(live) !== Array.isArray(given)) return given;
  const byId = groupBy(old, ({ id }) => id);
  const merged = parts.map((part) => {
    const [namesake, repeat] = byId.get(part.id) ?? [];
    return { ...part, value: merge(repeat ? undefined : namesake?.value, part.value, part.layout) };
  });
  return assemble(live, interleave(old, merged));
}

type Sets = readonly (FieldSet | undefined)[];

/** Whoever owns something in a declared field keeps that field in being. */
const holds = (set: FieldSet | undefined, { isDeclared }: Part) =>
  set !== undefined && (set.isMember || isDeclared);

/** Drops the parts that `isGone` picks by which sets hold them, within the first set. What is emptied becomes null. */
function dropped(value: Json, layout: Layout, sets: Sets, isGone: (held: boolean[]) => boolean) {
  const parts = sets[0]?.children.size ? partsOf(value, layout) : undefined;
  if (!parts?.length) return value;
  const kept = parts.flatMap((part): Part[] => {
    const inner = sets.map((set) => set?.children.get(part.id));
    if (isGone(inner.map((set) => holds(set, part)))) return [];
    return [{ ...part, value: dropped(part.value, part.layout, inner, isGone) }];
  });
  return kept.length > 0 ? assemble(value, kept) : null;
}

/** Removes what the last apply owned and nobody owns now, with the defaults in it. Matches Updater.prune. */
export function prune(merged: Json, layout: Layout, last: FieldSet, owned: FieldSet): Json {
  const all = fieldsOf(merged, layout);
  const bare = dropped(merged, layout, [last], ([wasOurs = false]) => wasOurs);
  const claimed = dropped(
    merged,
    layout,
    [all, fieldsOf(bare, layout), owned],
    ([exists = false, isLeft, isOwned]) => exists && !isLeft && !isOwned,
  );
  return dropped(
    merged,
    layout,
    [last, all, fieldsOf(claimed, layout)],
    ([wasOurs = false, exists = false, isLeft]) => wasOurs && exists && !isLeft,
  );
}
