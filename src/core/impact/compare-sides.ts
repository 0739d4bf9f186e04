import { sameItems } from '../base/collections.ts';
import { deepEqual } from '../base/json.ts';
import { classify } from '../files/classify.ts';
import { treeOf } from '../render/memory-tree.ts';
import { isWithin } from '../render/paths.ts';
import { isNamespace } from '../schema/identity.ts';
import type { TryOut } from '../update/try-out.ts';
import { whyKept } from './delivery.ts';
import { createHider, type Hider } from './hiding.ts';
import type { Gap, Impact, ObjectImpact, TargetImpact } from './impact.ts';
import {
  followMoves,
  matchSides,
  mayShareCluster,
  predecessorsIn,
  type TargetMatch,
} from './match.ts';
import { additionOf, isUntouched, removalOf, updateOf } from './objects.ts';
import { requestChanges, requestsOf } from './requests.ts';
import { type Entry, keysIn, placeIn, type Side, type SideTarget } from './side.ts';
import { nameOfTarget } from './titles.ts';
import { summaryOf, totalsOf } from './totals.ts';

/** A broken file may have a fault on every line. */
const MOST_GAPS = 5;

const textIn = (target: SideTarget | undefined, name: string) =>
  target && treeOf(target.side.files).read(name)?.text;

/** A build that fails stops reading, so all in the folders that it includes may bear on it. */
function namesFor({ side, target, reads, build }: SideTarget): Set<string> {
  if (build !== 'failed') return new Set(reads);
  const classes = [...classify(side.files).values()];
  const folders = new Set([target.folder]);
  for (const folder of folders) {
    const own = classes.find((one) => one.role === 'kustomization' && one.folder === folder);
    for (const included of own?.includes ?? []) folders.add(included);
  }
  const names = side.files.map(({ name }) => name);
  return new Set([
    ...reads,
    ...names.filter((name) => [...folders].some((one) => isWithin(name, one))),
  ]);
}

const sourcesOf = (target: SideTarget) =>
  [...namesFor(target)].sort().flatMap((name) => [name, textIn(target, name)]);

/** A plain file that is broken, but was left alone, is no part of the change. */
const gapsIn = (target: SideTarget, other: SideTarget | undefined) =>
  target.target.renderer === 'plain' && other
    ? target.gaps.filter(({ file }) => textIn(target, file) !== textIn(other, file))
    : target.gaps;

const hasMoved = ({ before }: TargetMatch, [was]: TargetMatch['kept'][number]) =>
  was.owner !== before;

/** A target that cannot be rendered whole may change in the part that is not seen. */
function isTouched(match: TargetMatch): boolean {
  const { before, after, kept, added, removed } = match;
  if (!before || !after || added.length + removed.length > 0) return true;
  if (kept.some((pair) => hasMoved(match, pair) || !isUntouched(pair))) return true;
  const [earlier, later] = [gapsIn(before, after), gapsIn(after, before)];
  if (earlier.length !== later.length) return true;
  if (later.length > 0) return !sameItems(sourcesOf(before), sourcesOf(after));
  return kept.some(([was, is]) => !deepEqual(was.document.pod, is.document.pod));
}

function gapsOf({ before, after, blockedBy }: TargetMatch, hider: Hider): Gap[] {
  const targets = blockedBy.length > 0 ? blockedBy : [after, before].filter((one) => !!one);
  const gaps = targets.flatMap((target) =>
    gapsIn(target, target === after ? before : target === before ? after : undefined)
      .toSorted((a, b) => Number(b.source === 'error') - Number(a.source === 'error'))
      .slice(0, MOST_GAPS)
      .map((gap): Gap => ({
        source: gap.source === 'error' ? 'error' : 'unchecked',
        message: hider.finding(target, gap),
        place: placeIn(target.side, gap),
      })),
  );
  const isRepeat = ({ message, place }: Gap) =>
    place.side === 'old' && gaps.some((gap) => gap.place.side === 'new' && gap.message === message);
  return gaps.filter((gap) => !isRepeat(gap));
}

/** It is a target only because nothing includes it any more. */
const isUncovered = ({ before }: TargetMatch) => before?.side.parts?.includes(before.target.id);

function removalsIn(match: TargetMatch, all: readonly TargetMatch[], next: Side, hider: Hider) {
  const successors = new Map(Array.from(predecessorsIn(match), ([entry, was]) => [was, entry]));
  function declaredIn({ key }: Entry): string | undefined {
    if (match.after && keysIn(match.after).has(key)) return 'another file';
    const other = all.find(
      (one) =>
        one !== match &&
        !isUncovered(one) &&
        one.after &&
        keysIn(one.after).has(key) &&
        mayShareCluster(match, one),
    );
    return other?.after && nameOfTarget(other.after.target.id);
  }
  const doomed = new Set(
    all

      .flatMap((one) => one.removed.map((entry) => ({ one, entry })))
      .filter(({ entry }) => isNamespace(entry.identity) && !whyKept(entry, next))
      .filter(
        ({ one, entry }) => (one === match || mayShareCluster(match, one)) && !declaredIn(entry),
      )
      .map(({ entry }) => entry.identity.name),
  );
  return match.removed.map((entry) => {
    const removal = {
      next,
      doomed,
      successor: successors.get(entry),
      declaredIn: declaredIn(entry),
    };
    return removalOf(entry, removal, hider);
  });
}

/** `tryOutIn` asks the cluster as a target of either side has it. */
export async function compareSides(
  old: Side,
  next: Side,
  tryOutIn: (target: SideTarget) => Promise<TryOut>,
): Promise<Impact> {
  const matches = matchSides(old, next);
  followMoves(matches);
  const touched = matches.filter(isTouched);
  // Side by side, as each switch between them costs a pass over the files.
  const tryOuts = new Map<SideTarget | undefined, TryOut>();
  for (const target of [...touched.map((one) => one.before), ...touched.map((one) => one.after)])
    if (target && target.build !== 'failed') tryOuts.set(target, await tryOutIn(target));

  const targets: TargetImpact[] = [];
  for (const match of touched) {
    const { before, after, blockedBy, kept, added, removed } = match;
    const owners = [before, after, ...blockedBy, ...kept.map(([was]) => was.owner)];
    const hider = await createHider([...new Set(owners.filter((one) => !!one))], [old, next]);
    const [predecessors, tryOut] = [predecessorsIn(match), tryOuts.get(after)];
    const objects: ObjectImpact[] = [
      ...kept.flatMap((pair) => {
        const moves = hasMoved(match, pair);
        return (
          (tryOut && (moves || !isUntouched(pair)) && updateOf(pair, moves, tryOut, hider)) || []
        );
      }),
      ...added.map((entry) => additionOf(entry, predecessors.get(entry), hider)),
      ...(removed.length > 0 ? removalsIn(match, matches, next, hider) : []),
    ];
    const requests = requestChanges(
      requestsOf([...kept.map(([was]) => was), ...removed], tryOuts.get(before) ?? tryOut),
      requestsOf([...kept.map(([, is]) => is), ...added], tryOut),
    );
    const gaps = gapsOf(match, hider);
    if (objects.length + requests.length + gaps.length === 0) continue;
    const [formerId, id = formerId ?? ''] = [before?.target.id, after?.target.id];
    const type =
      blockedBy.length > 0 ? 'not compared' : !before ? 'added' : after ? 'changed' : 'removed';
    targets.push({ id, type, ...(formerId !== id && { formerId }), gaps, objects, requests });
  }
  const totals = totalsOf(targets);
  return { summary: summaryOf(totals), totals, targets };
}
