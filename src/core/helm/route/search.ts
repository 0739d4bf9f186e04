import { addTo } from '../../base/collections.ts';
import { deepEqual, isEmpty, type JsonObject, valueAt } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { type Path, samePath, startsWith } from '../../base/path.ts';
import { pathsDecidedBy } from '../../render/routing.ts';
import { diffIntents } from '../../yaml/edit.ts';
import { Refused } from '../../yaml/edit/refusal.ts';
import { ChartFault } from '../chart/chart-file.ts';
import type { Outcome } from '../release/engine.ts';
import { objectsIn, type PrintedObject, Release } from '../release/release.ts';
import type { Slot } from '../release/slot.ts';
import type { Feed } from '../trace/object-trace.ts';
import { coalesce, merged, NotAMap } from '../values/coalesce.ts';
import type { ValuesLayer } from '../values/layer.ts';
import { feedsFor, namesakeFeeds } from './feeds.ts';
import { withSetting } from './overrides.ts';
import { partProposals } from './parts.ts';
import { type Proposal, proposalsFor } from './proposals.ts';

/** A release with some values, and the object that it gives. */
export interface Trial {
  release: Release;
  object: PrintedObject;
}

interface Attempt {
  /** Of each layer. */
  values: JsonObject[];
  trial?: Trial;
  /** Infinite where it does not set the path. */
  harm: number;
}

const MOST_TRIALS = 40;
const MOST_PATHS = 3;

/** How many templates read each slot. */
const readersIn = memoByObject(({ runs }: Outcome) => {
  const readers = new Map<Slot, number>();
  for (const { log } of runs.values()) for (const slot of log.slots) addTo(readers, slot, 1);
  return readers;
});

const overlap = (a: Path, b: Path) => startsWith(a, b) || startsWith(b, a);

function differences(value: JsonObject, wanted: JsonObject): Path[] {
  const isReal = (path: Path) => !isEmpty(valueAt(value, path)) || !isEmpty(valueAt(wanted, path));
  return diffIntents(value, wanted).flatMap(pathsDecidedBy).filter(isReal);
}

/** Looks for values with which an object is as wanted. The trace suggests, and a render decides. */
export class Search {
  private readonly start: Trial;
  private readonly wanted: JsonObject;
  /** Each layer as the user wrote it, if edits have changed it since. */
  private readonly originals: readonly (JsonObject | undefined)[];
  private readonly changed: Path[];

  constructor(start: Trial, wanted: JsonObject, originals: readonly (JsonObject | undefined)[]) {
    this.start = start;
    this.wanted = wanted;
    this.originals = originals;
    this.changed = differences(start.object.read.value, wanted);
  }

  /** The trial that gives it, or the path that none could set. */
  run(): Trial | { stuckAt: Path } {
    let trial = this.start;
    for (let steps = 0; ; steps++) {
      const unmet = this.unmet(trial);
      const [path] = unmet;
      if (!path) return trial;
      // One that cannot be set may only follow from another.
      let next: Trial | undefined;
      for (const one of steps < this.changed.length + 2 ? unmet.slice(0, MOST_PATHS) : [])
        next ??= this.advance(trial, one);
      if (!next) return { stuckAt: path };
      trial = next;
    }
  }

  private unmet({ object }: Trial): Path[] {
    return differences(object.read.value, this.wanted).filter((path) =>
      this.changed.some((one) => overlap(one, path)),
    );
  }

  /** A checksum or a label may follow a value. But nothing should go, or change beside what was asked for. */
  private harmIn({ object }: Trial, path: Path): number {
    const { value } = object.read;
    const beside = differences(value, this.wanted).filter(
      (other) => !this.changed.some((one) => overlap(one, other)),
    );
    // That would be another object, and as a rule all the others would be renamed with it.
    if (beside.some((other) => samePath(other, ['metadata', 'name']))) return Infinity;
    const isAside = (other: Path) => other.includes('metadata') && !path.includes('metadata');
    return beside.filter((other) => valueAt(value, other) === undefined || !isAside(other)).length;
  }

  /** The trial that sets a path with the least harm. */
  private advance(from: Trial, path: Path): Trial | undefined {
    const unmet = this.unmet(from).length;
    const attempts: Attempt[] = [
      { values: from.release.spec.values.map(({ value }) => value), harm: Infinity },
    ];
    const attempt = (layers: readonly ValuesLayer[]): Attempt => {
      const values = layers.map(({ value }) => value);
      const known = attempts.find((other) => deepEqual(other.values, values));
      if (known) return known;
      const trial = this.try(layers);
      const left = trial ? this.unmet(trial) : [path];
      const isSet = trial && left.length < unmet && !left.some((other) => overlap(other, path));
      const made = { values, trial, harm: isSet ? this.harmIn(trial, path) : Infinity };
      attempts.push(made);
      return made;
    };

    let best: Attempt | undefined;
    for (const proposal of this.proposals(from, path)) {
      if (attempts.length > (best ? MOST_TRIALS / 4 : MOST_TRIALS)) break;
      const layers = this.layersWith(from.release, proposal);
      const made = layers && attempt(layers);
      if (made?.harm === 0) return made.trial;
      // What a revert harms may be the user's other values, so it counts only if it is no worse than setting the key.
      if (made && !proposal[0]?.reverts && made.harm < (best?.harm ?? Infinity)) best = made;
    }
    const least = best?.harm ?? -1;
    return attempts.find(({ harm }) => harm <= least)?.trial;
  }

  private *proposals({ release, object }: Trial, path: Path): Iterable<Proposal> {
    const wish = {
      now: object.read.value,
      wanted: this.wanted,
      values: release.outcome.inputs.values,
    };
    const keyCost = (key: Path) => this.costOf(key);
    const ranked = (feeds: Feed[]) => feeds.sort((a, b) => keyCost(a.key) - keyCost(b.key));
    const rank = (keys: Path[]) => keys.toSorted((a, b) => keyCost(a) - keyCost(b));
    const read = object.run.log.slots.flatMap((slot) => (slot.isValue ? [slot.path] : []));
    const feeds = ranked(feedsFor(release, object, path));
    const parts = partProposals(release.traceOf(object), path, wish, rank, read);
    const isWhole = feeds.some(({ at, how }) => how === 'is' && at.length < path.length);
    // The chart may give what is wanted by itself, as when an empty tag stands for its own version.
    const outermost = feeds.toSorted((a, b) => a.key.length - b.key.length).map(({ key }) => [key]);
    const edited = release.spec.values.flatMap(({ value }, index) =>
      diffIntents(this.originals[index] ?? value, value).map(({ path: key }) => [key]),
    );
    for (const keys of [
      ...edited.slice(-MOST_PATHS),
      ...outermost,
      ...parts.map((some) => some.map(({ key }) => key)),
    ]) {
      if (keys.flat().every((step) => typeof step === 'string'))
        yield keys.map((key) => ({ key, value: undefined, reverts: true }));
    }
    if (!isWhole) yield* parts;
    for (const feed of feeds) yield* proposalsFor(feed, wish);
    if (isWhole) yield* parts;
    for (const feed of ranked(namesakeFeeds(object, path))) yield* proposalsFor(feed, wish);
  }

  /** The fewer templates a key reaches, the more it is this object's own. */
  private costOf(key: Path): number {
    const { outcome } = this.start.release;
    const readers = readersIn(outcome).get(outcome.inputs.valuesSlot.at(key)) ?? 0;
    return readers + (key.includes('global') ? outcome.runs.size : 0);
  }

  private layersWith({ spec, outcome }: Release, proposal: Proposal): ValuesLayer[] | undefined {
    const layers = [...spec.values];
    const { root, values } = outcome.inputs;
    for (const setting of proposal) {
      const index = layers.findLastIndex(
        (one) => one.edit && (!one.isSingle || valueAt(one.value, setting.key) !== undefined),
      );
      const layer = layers[index];
      if (!layer || setting.key.length === 0) return undefined;
      const isWorthKeeping = (path: Path) =>
        Boolean(layer.isSingle || layer.commentAt?.(path) || layer.holdsAnchor?.(path));
      try {
        const below = setting.reverts ? {} : coalesce(root, merged(layers.slice(0, index)));
        const value = withSetting(layer.value, setting, {
          values,
          below,
          original: this.originals[index],
          isWorthKeeping,
        });
        layers[index] = { ...layer, value };
      } catch (error) {
        if (error instanceof Refused || error instanceof NotAMap) return undefined;
        throw error;
      }
    }
    return layers;
  }

  private try(layers: readonly ValuesLayer[]): Trial | undefined {
    const { release, object } = this.start;
    const { engine, spec, outcome } = release;
    const { name } = object.template;
    const siblings = (from: Outcome) =>
      objectsIn(from).filter(
        ({ template, read }) =>
          template.name === name && read.value.kind === object.read.value.kind,
      );
    try {
      const probed = engine.probe({ ...outcome.install, given: merged(layers) }, name);
      const found = siblings(probed)[siblings(outcome).indexOf(object)];
      return (
        found && {
          release: new Release({ ...spec, values: layers }, engine, probed),
          object: found,
        }
      );
    } catch (error) {
      if (error instanceof NotAMap || error instanceof ChartFault) return undefined;
      throw error;
    }
  }
}
