import { sum } from '../../base/collections.ts';
import { memoByObject } from '../../base/memo.ts';
import { fail } from '../build/fault.ts';
import { type Gvk, isOfKind, sameGvk } from '../build/identity.ts';
import { compareKinds } from '../build/order.ts';
import { FIELD_LISTS } from '../read/shapes.ts';
import type { FieldSpec } from './field-spec.ts';

/** The fields that may hold the name of an object of this kind. */
export interface NameReference extends Gvk {
  referrers: readonly FieldSpec[];
}

export type FieldList = (typeof FIELD_LISTS)[number];

/** Which fields each transformer changes. */
export interface FieldConfig extends Record<FieldList, readonly FieldSpec[]> {
  nameReference: readonly NameReference[];
}

const byKind = <T extends Gvk>(list: readonly T[]) => list.toSorted((a, b) => compareKinds(a, b));

export function configOf(
  specsOf: (list: FieldList) => readonly FieldSpec[] | undefined,
  nameReference: readonly NameReference[],
): FieldConfig {
  const lists = Object.fromEntries(FIELD_LISTS.map((list) => [list, byKind(specsOf(list) ?? [])]));
  return { ...(lists as Record<FieldList, FieldSpec[]>), nameReference: byKind(nameReference) };
}

export const NO_FIELDS = /* @__PURE__ */ configOf(() => [], []);

/** Matches `FsSlice.MergeAll`, for which a spec for one kind keeps out a later one for all kinds. */
export function mergeSpecs(known: readonly FieldSpec[], more: readonly FieldSpec[]): FieldSpec[] {
  const merged = [...known];
  for (const spec of more) {
    const same = merged.find((other) => other.path === spec.path && isOfKind(other, spec));
    const at = spec.by ?? same?.by;
    if (!same) merged.push(spec);
    else if (same.create !== spec.create && at)
      fail(at, `${spec.path} is configured both with and without "create: true". Make them agree.`);
  }
  return merged;
}

function mergeReferences(known: readonly NameReference[], more: readonly NameReference[]) {
  let merged = known;
  for (const reference of more) {
    merged = merged.some((other) => sameGvk(other, reference))
      ? merged.map((other) =>
          sameGvk(other, reference)
            ? { ...other, referrers: mergeSpecs(other.referrers, reference.referrers) }
            : other,
        )
      : [...merged, reference];
  }
  return merged;
}

const sizeOf = (config: FieldConfig) =>
  sum(FIELD_LISTS, (list) => config[list].length) +
  sum(config.nameReference, ({ referrers }) => 1 + referrers.length);

const mergerOf = memoByObject((known: FieldConfig) =>
  memoByObject((more: FieldConfig) => {
    const merged = configOf(
      (list) => mergeSpecs(known[list], more[list]),
      mergeReferences(known.nameReference, more.nameReference),
    );
    // Nearly every merge adds nothing, and the next one is then already known.
    const size = sizeOf(merged);
    if (size === sizeOf(known)) return known;
    return known === NO_FIELDS && size === sizeOf(more) ? more : merged;
  }),
);

export const mergeConfigs = (known: FieldConfig, more: FieldConfig) => mergerOf(known)(more);
