// What happens to one object.
import { lastOfEach } from '../base/collections.ts';
import { type Diagnostic, type Finding, isError } from '../base/finding.ts';
import { deepEqual, type JsonObject } from '../base/json.ts';
import { formatPath, startsWith } from '../base/path.ts';
import { BOOKKEEPING } from '../update/assigned.ts';
import { type Change, changesAsWritten } from '../update/changes.ts';
import { describeUpdate } from '../update/describe.ts';
import { isOfItem } from '../update/hunk-lines.ts';
import { restarts } from '../update/outcomes.ts';
import { predictRollout } from '../update/rollout.ts';
import type { TryOut } from '../update/try-out.ts';
import { without } from '../update/without.ts';
import { avoidsKubectlCopy, isHelmTest, whoRecreates, whyKept, whyNotUpdated } from './delivery.ts';
import type { Hider } from './hiding.ts';
import type { FieldChange, Loss, ObjectImpact, Refusal } from './impact.ts';
import { holdsClaims, lossByDeleting, lossesByUpdating } from './losses.ts';
import { type Entry, placeIn, placeOf, type Side } from './side.ts';
import { withSameChance } from './stand-ins.ts';
import { nameOfTarget, titleOf } from './titles.ts';

/** Without a namespace that both have, so that it reads the same in each overlay. */
const titleBeside = (one: Entry, { identity }: Entry) =>
  titleOf(
    identity.namespace === one.identity.namespace ? { ...identity, namespace: '' } : identity,
  );

function impactOf(entry: Entry, type: ObjectImpact['type']): ObjectImpact {
  const { identity, object } = entry;
  const nothing = { changes: [], losses: [], refusals: [], notes: [] };
  return { type, ...identity, id: object.id, place: placeOf(entry), ...nothing };
}

function shown(change: Change, before: Entry, after: Entry, hider: Hider): FieldChange {
  const { type, origin, trail, path, intent, frozen } = change;
  const both = [before, after];
  return {
    type,
    origin,
    field: formatPath(hider.path(intent.path, both)),
    trail: hider.path(trail, both).map(String),
    path: hider.path(path, both),
    isItem: isOfItem(change),
    ...hider.values(change, before, after),
    frozen: frozen && hider.message(frozen, both),
    place: type === 'removed' ? placeOf(before, intent.path) : placeOf(after, path),
  };
}

function refusalOf(finding: Diagnostic, entry: Entry, hider: Hider, old?: Entry): Refusal {
  const path = hider.path(finding.path, [entry]);
  const message = hider.finding(entry.owner, finding, entry);
  return {
    of: finding.refusesPods ? 'pods' : 'object',
    field: formatPath(path),
    path,
    message: old ? hider.message(message, [old]) : message,
    place: placeIn(entry.owner.side, finding),
  };
}

const refuses = (finding: Finding) => isError(finding) || finding.refusesPods === true;

const uncheckedNotes = (entry: Entry, hider: Hider) =>
  entry.diagnostics
    .filter(({ source }) => source === 'unchecked')
    .slice(0, 1)
    .map((finding) => hider.finding(entry.owner, finding, entry))
    // What to do about it is for `check` to say.
    .map((message) => `Not fully checked: ${message.replace(/(?<=\.) (?=[A-Z]).*/s, '')}`);

/** For what cannot be taken through the server's steps, such as a kind with no definition. */
function asWritten(old: JsonObject, next: JsonObject) {
  const [before, after] = [without(old, BOOKKEEPING), without(next, BOOKKEEPING)];
  // SOPS signs and dates a file anew at each edit.
  const changes = changesAsWritten(before, after).filter(({ trail }) => trail[0] !== 'sops');
  return { changes, rollout: predictRollout(before, after, changes) };
}

/** `was` is the removed object whose place it takes, and which it is compared with. */
export function additionOf(entry: Entry, was: Entry | undefined, hider: Hider): ObjectImpact {
  const changes = was
    ? asWritten(withSameChance(was.written, was.object, entry.object), entry.written)
        .changes.filter(({ trail }) => !/^metadata,name(space)?$/.test(trail.join()))
        .map((change) => shown(change, was, entry, hider))
    : [];
  return {
    ...impactOf(entry, 'added'),
    changes,
    refusals: entry.diagnostics.filter(refuses).map((one) => refusalOf(one, entry, hider)),
    notes: [
      ...(was ? [`It takes the place of ${titleBeside(entry, was)}.`] : []),
      ...uncheckedNotes(entry, hider),
    ],
  };
}

export interface Removal {
  next: Side;
  /** The added object that takes its place. */
  successor?: Entry;
  /** Where it is still declared, for what may be the same cluster. */
  declaredIn?: string;
  /** The namespaces that are deleted, with all that is in them. */
  doomed: ReadonlySet<string>;
}

function lossOf(entry: Entry, { next, successor, declaredIn, doomed }: Removal): Loss | undefined {
  if (doomed.has(entry.identity.namespace) && holdsClaims(entry))
    return { data: 'destroyed', message: 'Its namespace is deleted, and so its data is too.' };
  const loss = lossByDeleting(entry);
  if (!loss) return undefined;
  const isEmptied = successor && holdsClaims(entry);
  const empty = isEmptied ? ` ${titleBeside(entry, successor)} starts empty.` : '';
  if (whyKept(entry, next))
    return isEmptied ? { data: 'at risk', message: `Its data stays, but${empty}` } : undefined;
  if (declaredIn === undefined) return { ...loss, message: loss.message + empty };
  const message = `It is still declared in ${declaredIn}, but may be pruned before it is applied again. ${loss.message}`;
  return { data: 'at risk', message };
}

export function removalOf(entry: Entry, removal: Removal, hider: Hider): ObjectImpact {
  const loss = lossOf(entry, removal);
  const kept = !removal.doomed.has(entry.identity.namespace) && whyKept(entry, removal.next);
  return {
    ...impactOf(entry, 'removed'),
    losses: loss ? [{ ...loss, message: hider.message(loss.message, [entry]) }] : [],
    notes: kept ? [`It stays in the cluster. ${kept}`] : [],
  };
}

const newlyRefusedPods = (before: Entry, after: Entry) =>
  before.document.podsRefused ? [] : after.diagnostics.filter(({ refusesPods }) => refusesPods);

export const isUntouched = ([before, after]: readonly [Entry, Entry]) =>
  deepEqual(before.written, after.written) && newlyRefusedPods(before, after).length === 0;

/** The errors of the update, and those that only the whole target shows, such as a full quota. */
function refusalsOfUpdate(before: Entry, after: Entry, findings: readonly Finding[]): Diagnostic[] {
  // Nothing can be said against a value that the renderer could not have.
  const unknown = after.object.findings.filter(({ source }) => source === 'unchecked');
  const own = findings
    .filter((one) => isError(one) && !unknown.some(({ path }) => startsWith(one.path, path)))
    .map((finding) => {
      const { file, range } = after.object.locate(finding.path)[0] ?? after.object.home;
      return { ...finding, file, range, document: -1 };
    });
  const isOverQuota = (one: Diagnostic) => isError(one) && one.by?.place?.kind === 'ResourceQuota';
  // What exists already is not charged again.
  const isCharged = !before.diagnostics.some(isOverQuota);
  const others = after.diagnostics.filter(
    (one) => one.refusesPods ?? (isCharged && isOverQuota(one)),
  );
  return lastOfEach([...own, ...others], (one) => one.field + one.message);
}

/** Gives nothing where the cluster would hold the same as before. */
export function updateOf(
  [before, after]: readonly [Entry, Entry],
  hasMoved: boolean,
  ask: TryOut,
  hider: Hider,
): ObjectImpact | undefined {
  const mode = avoidsKubectlCopy(before, after) ? 'replace' : undefined;
  const tryOut: TryOut = (written, old, given = mode) => ask(written, old, given);
  const baseline = withSameChance(before.written, before.object, after.object);
  const isSame = deepEqual(baseline, after.written);
  const update = isSame ? undefined : describeUpdate(after.written, baseline, tryOut);
  const { changes, rollout } = update ?? asWritten(baseline, after.written);
  const impact = impactOf(after, changes.length > 0 ? 'changed' : hasMoved ? 'moved' : 'same');
  if (hasMoved) impact.notes.push(`It moves here from ${nameOfTarget(before.owner.target.id)}.`);

  const skipped = changes.length > 0 && whyNotUpdated(after);
  if (skipped) {
    impact.changes = changes.map((one) =>
      shown({ ...one, frozen: undefined }, before, after, hider),
    );
    impact.notes.push(`Flux leaves the one in the cluster as it is. ${skipped}`);
    return impact;
  }

  const asNew = after.diagnostics.filter(refuses);
  let refused = isSame ? newlyRefusedPods(before, after) : asNew;
  const losses = isSame ? [] : [...lossesByUpdating(before, after, changes)];
  let [effect, frozen] = [changes.length > 0 ? rollout : undefined, true];
  const recreator = whoRecreates(after);
  if (update?.isBaselineRejected && before.document.verdict === 'rejected') {
    frozen = false;
    impact.notes.push('The old one would be refused, so this is checked as a new object.');
  } else if (update?.isRejected && recreator) {
    frozen = false;
    effect &&= restarts('They are deleted with it, and created again.');
    impact.notes.push(`It cannot be updated, so ${recreator} deletes it and creates it again.`);
    const loss = lossByDeleting(before);
    if (loss?.data === 'destroyed') losses.push(loss);
  } else if (update) {
    refused = refusalsOfUpdate(before, after, tryOut(after.written, baseline).findings);
  } else if (before.identity.apiVersion !== after.identity.apiVersion) {
    impact.notes.push('Its API version changes, so it is compared as written.');
  }
  if (changes.length === 0 && refused.length === 0 && !hasMoved) return undefined;

  impact.changes = changes.map((change) =>
    shown(frozen ? change : { ...change, frozen: undefined }, before, after, hider),
  );
  impact.refusals = refused.map((one) => refusalOf(one, after, hider, before));
  impact.losses = losses.map((one) => ({ ...one, message: hider.message(one.message, [before]) }));
  const takesEffect = !isHelmTest(after) && !impact.refusals.some(({ of }) => of === 'object');
  if (takesEffect) impact.rollout = effect;
  if (changes.length > 0) impact.notes.push(...uncheckedNotes(after, hider));
  return impact;
}
