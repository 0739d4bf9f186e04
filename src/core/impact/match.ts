// Which target and which object on the old side is which on the new.
import { append, groupBy, smallest, sum } from '../base/collections.ts';
import { memoByObject } from '../base/memo.ts';
import { pairItems } from '../base/pairing.ts';
import { PLAIN } from '../render/object.ts';
import { baseNameOf } from '../render/paths.ts';
import type { Target } from '../render/renderer.ts';
import { isDefinition, isNamespace } from '../schema/identity.ts';
import { type Entry, keysIn, type Side, type SideTarget, targetIn } from './side.ts';

export interface TargetMatch {
  before?: SideTarget;
  after?: SideTarget;
  /** What keeps it from being compared: itself, or the target that defines it. */
  blockedBy: SideTarget[];
  kept: [before: Entry, after: Entry][];
  added: Entry[];
  removed: Entry[];
}

/** A target that is renamed or moved keeps most of its objects. */
function matchTargets(old: Side, next: Side): Pick<TargetMatch, 'before' | 'after'>[] {
  const gone = new Set(old.targets.filter(({ target }) => !targetIn(next, target.id)));
  const matches = next.targets.map((after) => {
    const namesake = targetIn(old, after.target.id);
    if (namesake) return { before: namesake, after };
    const shared = ({ entries }: SideTarget) =>
      sum(entries, ({ key }) => Number(keysIn(after).has(key)));
    const likely = [...gone].filter((one) => shared(one) * 2 > one.entries.length);
    const before = smallest(likely, (one) => -shared(one));
    if (before) gone.delete(before);
    return { before, after };
  });
  // Moving a folder often breaks its paths, and it then has no objects to be known by.
  const isBroken = ({ build, entries }: SideTarget) =>
    build === 'failed' || (build === 'partial' && entries.length === 0);
  for (const match of matches.filter(({ before, after }) => !before && isBroken(after))) {
    const namesOf = ({ reads }: SideTarget) => new Set(Array.from(reads, baseNameOf));
    const { target } = match.after;
    const alike = [...gone].filter((one) => one.target.renderer === target.renderer);
    const names = namesOf(match.after);
    match.before =
      alike.find((one) => baseNameOf(one.target.folder) === baseNameOf(target.folder)) ??
      smallest(alike, (one) => -sum([...namesOf(one)], (name) => Number(names.has(name))));
    if (match.before) gone.delete(match.before);
  }
  return [...matches, ...Array.from(gone, (before) => ({ before }))];
}

/** The gaps that one side has and the other has not, behind which objects may hide. */
function ownGaps(target: SideTarget | undefined, other: SideTarget | undefined) {
  const known = new Set(other?.gaps.map(({ file, message }) => file + message));
  return target?.gaps.filter(({ file, message }) => !known.has(file + message)) ?? [];
}

/** Whether an object may only seem to be missing from a target. */
function mayHide(target: SideTarget | undefined, other: SideTarget | undefined) {
  const gaps = ownGaps(target, other);
  const files = new Set(gaps.map(({ file }) => file));
  // An object that was read from none of its files, as a baseline is, may be in any of them.
  const isGeneral = gaps.some(({ document }) => document < 0 || other?.reads.size === 0);
  return (file: string) => isGeneral || files.has(file);
}

/** The target that fails to render what defines `target`, on the side that lacks it. */
function hiderOf({ definedBy }: Target, has: Side, lacks: Side): SideTarget | undefined {
  if (!definedBy) return undefined;
  const outer = definedBy.within ?? PLAIN;
  const there = targetIn(lacks, outer.id);
  if (!there) return hiderOf(outer, has, lacks);
  const hides = there.build === 'failed' || mayHide(there, targetIn(has, outer.id))(definedBy.file);
  return hides ? there : undefined;
}

/**
 * A file that a kustomization does not list reads as a plain one, but if the other side lists it,
 * nothing applies it on this one. Unless there is no such kustomization here at all.
 */
function dropUnlisted(side: Side, other: Side): void {
  const [plain, theirs] = [targetIn(side, PLAIN.id), targetIn(other, PLAIN.id)];
  const listed = other.targets
    .filter(
      ({ target }) => target.id !== PLAIN.id && (target.definedBy ?? targetIn(side, target.id)),
    )
    .flatMap(({ reads }) => [...reads].filter((name) => !theirs?.reads.has(name)));
  const unlisted = new Set(listed);
  if (!plain) return;
  plain.entries = plain.entries.filter(({ document }) => !unlisted.has(document.file));
  plain.gaps = plain.gaps.filter(({ file }) => !unlisted.has(file));
}

export function matchSides(old: Side, next: Side): TargetMatch[] {
  dropUnlisted(old, next);
  dropUnlisted(next, old);
  return matchTargets(old, next).map(({ before, after }) => {
    const hider = after
      ? !before && hiderOf(after.target, next, old)
      : before && hiderOf(before.target, old, next);
    const failed = [before, after].flatMap((one) => (one?.build === 'failed' ? one : []));
    const blockedBy = hider ? [hider] : failed;
    if (blockedBy.length > 0) return { before, after, blockedBy, kept: [], added: [], removed: [] };

    const earlier = before?.entries ?? [];
    const later = after?.entries ?? [];
    const pairing = pairItems(later, earlier, [
      ({ key, document }) => `${key} ${document.file}`,
      ({ key }) => key,
    ]);
    const taken = new Set(pairing);
    const [hidesOld, hidesNew] = [mayHide(before, after), mayHide(after, before)];
    const match: TargetMatch = { before, after, blockedBy, kept: [], added: [], removed: [] };
    for (const [index, entry] of later.entries()) {
      const was = earlier[pairing[index] ?? -1];
      if (was) match.kept.push([was, entry]);
      else if (!hidesOld(entry.document.file)) match.added.push(entry);
    }
    match.removed = earlier.filter((one, at) => !taken.has(at) && !hidesNew(one.document.file));
    return match;
  });
}

/** Several targets of one cluster may each bring these. */
const isCommonGround = ({ identity }: Entry) => isNamespace(identity) || isDefinition(identity);

function overlap(one: SideTarget | undefined, other: SideTarget | undefined): boolean {
  if (!one || !other) return false;
  return one.entries.some((entry) => !isCommonGround(entry) && keysIn(other).has(entry.key));
}

const outermost = (target: Target): Target =>
  target.definedBy?.within ? outermost(target.definedBy.within) : target;

/** Two that hold the same object, as staging and production do, are for different clusters. */
export function mayShareCluster(one: TargetMatch, other: TargetMatch): boolean {
  const [first, second] = [one, other].map(({ before, after }) => (before ?? after)?.target);
  const areDelivered = first?.definedBy?.within && second?.definedBy?.within;
  if (areDelivered && outermost(first).folder !== outermost(second).folder) return false;
  return !overlap(one.before, other.before) && !overlap(one.after, other.after);
}

/** Takes each object that leaves one target and arrives in another as one that stays. */
export function followMoves(matches: readonly TargetMatch[]): void {
  const arrivals = groupBy(
    matches.flatMap((match) => match.added.map((entry) => ({ match, entry }))),
    ({ entry }) => entry.key,
  );
  const arrived = new Set<Entry>();
  const moves = new Map<TargetMatch, TargetMatch['kept']>();
  for (const from of matches) {
    const isNeighbour = memoByObject((match: TargetMatch) => mayShareCluster(from, match));
    from.removed = from.removed.filter((was) => {
      const found = arrivals.get(was.key)?.filter(({ match }) => isNeighbour(match));
      for (const { match, entry } of found ?? []) {
        if (!arrived.has(entry)) append(moves, match, [was, entry]);
        arrived.add(entry);
      }
      return !found?.length;
    });
  }
  for (const [match, moved] of moves) {
    match.kept = match.kept.concat(moved);
    match.added = match.added.filter((entry) => !arrived.has(entry));
  }
}

const GENERATED = /-[a-z\d]{10}$/;

/** For each added object, the removed one that it evidently takes the place of. */
export function predecessorsIn({ added, removed }: TargetMatch): Map<Entry, Entry> {
  const ways: ((entry: Entry) => string)[] = [
    ({ identity }) => identity.name,
    ({ identity }) => identity.name.replace(GENERATED, ''),
    ({ object }) => object.id.slice(object.id.indexOf('\0')),
  ];
  const ofKind = ways.map((way) => (entry: Entry) => `${entry.identity.kind} ${way(entry)}`);
  const pairing = pairItems(added, removed, ofKind);
  return new Map(
    added.flatMap((entry, index) => {
      const was = removed[pairing[index] ?? -1];
      return was ? [[entry, was] as const] : [];
    }),
  );
}
