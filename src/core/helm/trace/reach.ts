import type { JsonObject } from '../../base/json.ts';
import { remembered } from '../../base/memo.ts';
import { type Path, startsWith } from '../../base/path.ts';
import { objectsIn, type Release } from '../release/release.ts';
import { LISTING, type Slot } from '../release/slot.ts';
import { keysBehind } from '../values/origins.ts';

/** The objects that have a key's value, or that its templates would make otherwise with another. */
export function objectsAffectedBy(release: Release, key: Path): JsonObject[] {
  const { root } = release.outcome.inputs;
  const isMeant = (slot: Slot) => {
    if (!slot.isValue) return false;
    const isListing = slot.key === LISTING;
    const path = isListing ? slot.path.slice(0, -1) : slot.path;
    return keysBehind(root, path).some(
      (one) => startsWith(one, key) || (isListing && startsWith(key, one)),
    );
  };
  const verdicts = new Map<Slot, boolean>();
  const isKnown = (slot: Slot) => remembered(verdicts, slot, isMeant);
  const readers = objectsIn(release.outcome).filter(({ run }) => run.log.slots.some(isKnown));
  // Where a template makes several objects, the trace tells which of them the key is about.
  const traced = readers.filter(
    (object) =>
      object.run.manifests.length > 1 &&
      release.traceOf(object).spans.some(({ link }) => link && isKnown(link.slot)),
  );
  return readers
    .filter((object) => traced.includes(object) || !traced.some(({ run }) => run === object.run))
    .map(({ read }) => read.value);
}
