import { remembered } from '../../base/memo.ts';
import { type Path, startsWith } from '../../base/path.ts';
import type { KeyReach } from '../../render/renderer.ts';
import { chartsIn } from '../chart/dependencies.ts';
import { objectsIn, type Release } from '../release/release.ts';
import { LISTING, type Slot } from '../release/slot.ts';
import { upToList } from '../values/coalesce.ts';
import { keysBehind } from '../values/origins.ts';

/** The objects that have a key's value, or that its templates would make otherwise with another. */
export function reachOf(release: Release, file: string, written: Path): KeyReach {
  const { root } = release.outcome.inputs;
  const owner = chartsIn(root).find(({ chart }) => chart.defaults[0]?.locate([]).file === file);
  const key = [...(owner?.path ?? []), ...upToList(written)];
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
  const objects = readers
    .filter((object) => traced.includes(object) || !traced.some(({ run }) => run === object.run))
    .map(({ read }) => read.value);
  const idle = [...release.outcome.runs]
    .filter(([{ name }, run]) => !name.endsWith('NOTES.txt') && run.log.slots.some(isKnown))
    .filter(([, run]) => !readers.some((object) => object.run === run))
    .map(([{ name }]) => name.slice(name.indexOf('/') + 1));
  return { objects, idle: idle.sort() };
}
