// What objects used to answer to, and the references that still ask for that.
import { fileUnder, NOTHING, smallest } from '../base/collections.ts';
import { deepEqual } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import type { Labels } from '../base/selectors.ts';
import { type Member, partNamed, partNames, podLabels } from './member.ts';
import type { ReferenceIndex } from './reference-index.ts';
import {
  isPart,
  type ObjectReference,
  type PartName,
  type PartReference,
  type PodsReference,
  type Reference,
} from './reference.ts';

/** One that nothing asks for is kept too, since an undo may bring its uses back. */
export const MOST_FORMER_NAMES = 1000;

/** Plain data, so that it can be saved. */
export interface FormerName {
  /** The key that the object has now, or had last. */
  object: string;
  of: Reference['to'];
  /** The key of its address, the namespace of its pods, or the name of its part. */
  was: PartName;
  labels?: Labels;
  /** A part's position, and the name that took it. */
  at?: number;
  now?: PartName;
}

/** The name that a part has after an edit. Adding, removing and reordering rename nothing. */
export function carried(former: FormerName, before: Member, after: Member): FormerName {
  const { of, was, now } = former;
  if (of === 'object' || of === 'pods') return { ...former, object: after.key };
  const [old = [], next = []] = [before, after].map((member) =>
    partNames(member, of).filter((name) => typeof name === typeof was),
  );
  const at = now !== undefined && old.includes(now) ? old.indexOf(now) : (former.at ?? 0);
  const taker = next[at] === undefined || old.includes(next[at]) ? undefined : next[at];
  return { ...former, object: after.key, at, now: next.includes(now ?? '') ? now : taker };
}

function formerParts(before: Member, after: Member): FormerName[] {
  return before.parts
    .filter(({ part, name }) => !partNamed(after, { to: part }, name))
    .slice(0, MOST_FORMER_NAMES)
    .map(({ part, name }) =>
      carried({ object: '', of: part, was: name, now: name }, before, after),
    );
}

/** All that an object answered to before an edit, or before it was deleted, and no longer does. */
export function formerNames(before: Member, after?: Member): FormerName[] {
  const { key: object } = after ?? before;
  const labels = podLabels(before);
  const found = after ? formerParts(before, after) : [];
  if (before.key !== after?.key) found.push({ object, of: 'object', was: before.key });
  if (before.pod && !(after?.namespace === before.namespace && deepEqual(labels, podLabels(after))))
    found.push({ object, of: 'pods', was: before.namespace, labels });
  return found;
}

/** By the id of each target that has any. */
export type FormerNames = readonly (readonly [target: string, names: readonly FormerName[]])[];

export interface Stranded {
  reference: Reference;
  former: FormerName;
  /** The object that it meant, unless that is gone. */
  meant: Member | undefined;
  /** For a part: the other objects that the reference means, and that still have it. */
  others: readonly Member[];
}

/** A former name is filed under what it was, and again under each thing that narrows that down. */
const lookupKey = (of: string, was: PartName, detail = '') => `${of} ${was} ${detail}`;

const lookupKeys = ({ object, of, was, labels }: FormerName) =>
  labels
    ? [
        lookupKey(of, ''),
        ...Object.entries(labels).map(([key, value]) => lookupKey(of, key, value)),
      ]
    : [lookupKey(of, was), lookupKey(of, was, object)];

/** Gives a function that finds an object's references to former names. Later names win. */
export function findStranded(index: ReferenceIndex, formers: readonly FormerName[]) {
  const filed = fileUnder(formers.toReversed(), lookupKeys);
  const formersOf = (...key: Parameters<typeof lookupKey>): readonly FormerName[] =>
    filed.get(lookupKey(...key)) ?? NOTHING;

  const selects = (reference: PodsReference, member: Member) =>
    member.pod !== undefined && index.matches(reference, member.namespace, podLabels(member));

  /** A selector that matches other pods is sound, unless it was for those of its own object. */
  function findLost(
    user: Member,
    reference: ObjectReference | PodsReference,
  ): FormerName | undefined {
    if (reference.to === 'object')
      return index.withKey(reference.key)[0] ? undefined : formersOf('object', reference.key)[0];
    if (formersOf('pods', '').length === 0 || selects(reference, user)) return undefined;
    const isEmptied = index.selected(reference, 1).length === 0;
    if (!isEmptied && !user.pod) return undefined;
    const byLabel = Object.entries(reference.selector.matchLabels ?? {}).map((label) =>
      formersOf('pods', ...label),
    );
    return (smallest(byLabel, ({ length }) => length) ?? formersOf('pods', '')).find(
      ({ object, was, labels = {} }) =>
        (isEmptied || object === user.key) && index.matches(reference, String(was), labels),
    );
  }

  const known = new Map<Reference, FormerName | null>();
  const lost = (user: Member, reference: ObjectReference | PodsReference) =>
    reference.to === 'object'
      ? findLost(user, reference)
      : remembered(known, reference, () => findLost(user, reference) ?? null);

  function means(user: Member, { via }: PartReference, member: Member): boolean {
    const leadsThere = (one: ObjectReference | PodsReference) =>
      (one.to === 'object' ? one.key === member.key : selects(one, member)) ||
      lost(user, one)?.object === member.key;
    return via ? via.some(leadsThere) : user.key === member.key;
  }

  /** The former parts that it may mean, found from whichever end has fewer. */
  function formersFor(user: Member, reference: PartReference): readonly FormerName[] {
    const { to, name, via = [] } = reference;
    const all = formersOf(to, name);
    const targets = all.length > 1 && index.targetsOf(user, reference, all.length);
    if (!targets || targets.length >= all.length) return all;
    const keys = [
      ...targets.map(({ key }) => key),
      ...via.flatMap((one) => lost(user, one)?.object ?? []),
    ];
    return keys.flatMap((key) => formersOf(to, name, key));
  }

  function lostPart(user: Member, reference: PartReference): Stranded | undefined {
    const { to, name, via } = reference;
    for (const former of formersFor(user, reference)) {
      const meant = via ? index.withKey(former.object)[0] : user;
      if (meant?.key !== former.object || !means(user, reference, meant)) continue;
      const has = (one: Member, wanted: PartName = '') => partNamed(one, reference, wanted);
      // A port need not be declared, so only a new number shows that the old one is out of use.
      const isUndeclared = to === 'podPort' && typeof name === 'number';
      if (has(meant, name) || (isUndeclared && !has(meant, former.now))) continue;
      const others = via
        ? index.targetsOf(user, reference).filter((one) => has(one, name))
        : NOTHING;
      const asksForBoth = (one: Reference) =>
        isPart(one) && one.via === via && one.name === former.now;
      if (others.length === 0 || !user.references.some(asksForBoth))
        return { reference, former, meant, others };
    }
    return undefined;
  }

  return (user: Member): Stranded[] =>
    user.references.flatMap((reference) => {
      if (isPart(reference)) return lostPart(user, reference) ?? NOTHING;
      const former = lost(user, reference);
      const [meant] = former ? index.withKey(former.object) : NOTHING;
      return former ? { reference, former, meant, others: NOTHING } : NOTHING;
    });
}
