// A review in the order that people read it, for the page and the command line alike.
import { groupBy } from '../base/collections.ts';
import { fingerprint } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { someOf } from '../base/wording.ts';
import type { FieldChange, Impact, ObjectImpact, Place, TargetImpact } from './impact.ts';
import { restartsPods } from './totals.ts';

/** One thing to say, about the same object in one target or several. */
export interface Item {
  targets: string[];
  /** Absent for what is said of a whole target. Of several targets', that of the first. */
  object?: ObjectImpact;
  /** What happens to it, in a word. */
  label?: string;
  /** Where in the object. */
  field?: string;
  path?: Path;
  sentences: string[];
  changes: readonly FieldChange[];
  place: Place;
}

export interface Section {
  name: 'destroyed' | 'at risk' | 'refused' | 'gaps' | 'restarts' | 'objects';
  title: string;
  items: Item[];
}

type Draft = Partial<Item> & Pick<Item, 'place' | 'sentences'>;

/** Overlays put one object into different namespaces. */
function sameness({ object, label, field, sentences, changes = [], place }: Draft): string {
  const fields = changes.map(({ trail, before, after }) => [trail, before ?? null, after ?? null]);
  return fingerprint([object?.kind, object?.name, label, field, sentences, fields, place.file]);
}

function merged(targets: readonly TargetImpact[], draftsOf: (target: TargetImpact) => Draft[]) {
  const drafts = targets.flatMap((target) => draftsOf(target).map((draft) => ({ target, draft })));
  const turns = new Map<string, number>();
  const groups = groupBy(drafts, ({ target, draft }) => {
    // Two objects of one target stay two, though only their namespaces differ.
    const key = sameness(draft);
    const turn = turns.get(target.id + key) ?? 0;
    turns.set(target.id + key, turn + 1);
    return turn + key;
  });
  return [...groups.values()].flatMap((group) =>
    group.slice(0, 1).map(({ draft }): Item => {
      const isPlaced = group.every(
        (one) => one.draft.object?.namespace === draft.object?.namespace,
      );
      const object = draft.object && !isPlaced ? { ...draft.object, namespace: '' } : draft.object;
      return { changes: [], ...draft, object, targets: group.map(({ target }) => target.id) };
    }),
  );
}

const ofObjects =
  (draftsOf: (object: ObjectImpact) => Omit<Draft, 'place'>[]) =>
  ({ objects }: TargetImpact): Draft[] =>
    objects.flatMap((object) =>
      draftsOf(object).map((draft) => ({ object, place: object.place, ...draft })),
    );

const losses = (data: string) =>
  ofObjects(({ losses: all }) =>
    all
      .filter((one) => one.data === data)
      .map(({ message, path }) => ({ path, sentences: [message] })),
  );

const refusals = ofObjects(({ refusals: all, changes }) => {
  // The server may only say `spec`, where we know the fields.
  const frozen = groupBy(
    changes.filter((change) => change.frozen),
    (change) => change.frozen ?? '',
  );
  const known = [...frozen].flatMap(([message, group]) =>
    group.slice(0, 1).map(({ path, place }) => {
      const field = someOf(group.map((change) => change.field));
      return { field, path, place, message };
    }),
  );
  return [...known, ...all.filter(({ message }) => !frozen.has(message))].map(
    ({ field, path, place, message }) => ({ field, path, place, sentences: [message] }),
  );
});

const gaps = ({ gaps: all, type }: TargetImpact): Draft[] =>
  all.map(({ message, place, source }) => {
    const how = source === 'error' ? 'cannot be rendered' : 'is not rendered whole';
    const effect = type === 'not compared' ? 'nothing is compared' : 'only the rest is compared';
    return { place, sentences: [`The ${place.side} side ${how}, so ${effect}.`, message] };
  });

const restarts = ofObjects((object) =>
  object.rollout && restartsPods(object)
    ? [{ sentences: [`${object.rollout.title}.`, object.rollout.detail] }]
    : [],
);

const objects = ofObjects((object) => {
  const { type, notes, changes, rollout } = object;
  const later = rollout?.restart === 'later' ? [`${rollout.title}. ${rollout.detail}`] : [];
  return type === 'same' ? [] : [{ label: type, sentences: [...notes, ...later], changes }];
});

const SECTIONS = [
  ['destroyed', 'Destroys data', losses('destroyed')],
  ['at risk', 'Puts data at risk', losses('at risk')],
  ['refused', 'Would be refused', refusals],
  ['gaps', 'Not compared', gaps],
  ['restarts', 'Pods', restarts],
  ['objects', 'Objects', objects],
] as const;

/** The gravest first. What several targets have alike is listed once. */
export function outlineOf({ targets }: Impact): Section[] {
  return SECTIONS.map(([name, title, draftsOf]) => ({
    name,
    title,
    items: merged(targets, draftsOf),
  })).filter(({ items }) => items.length > 0);
}

/** The items of a section by the targets that share them, the most widely shared first. */
export function byTargets({ items }: Section): { targets: string[]; items: Item[] }[] {
  return Array.from(groupBy(items, ({ targets }) => targets.join('\0')).values(), (group) => ({
    targets: group[0]?.targets ?? [],
    items: group,
  })).sort((a, b) => b.targets.length - a.targets.length);
}

/** The way to a change, without the key that its hunk shows. */
export const parentOf = (change: FieldChange | undefined) => change?.trail.slice(0, -1).join(' › ');
