// Follows the objects of a target from one revision to the next, to learn which references broke.
import { groupBy, NOTHING } from '../base/collections.ts';
import { deepEqual, fingerprint, isEmpty } from '../base/json.ts';
import { formatPath } from '../base/path.ts';
import {
  carried,
  findStranded,
  type FormerName,
  formerNames,
  MOST_FORMER_NAMES,
} from './former-names.ts';
import { type Member, podLabels } from './member.ts';
import type { ReferenceIndex } from './reference-index.ts';

/** Pairs each object with its next revision: its namesake, or else the new one of its kind. */
function pairUp(before: readonly Member[], after: readonly Member[]) {
  const [old, next] = [before, after].map((all) => new Set(all.map(({ written }) => written)));
  let gone = before.filter(({ written }) => !next?.has(written));
  let come = after.filter(({ written }) => !old?.has(written) && !isEmpty(written));
  const pairs = new Map<Member, Member>();
  for (const sortOf of [(one: Member) => one.key, (one: Member) => (one.pod ? '' : one.kind)]) {
    const rivals = groupBy(come, sortOf);
    for (const [sort, alike] of groupBy(gone, sortOf)) {
      const others = rivals.get(sort);
      if (others?.length === alike.length)
        alike.forEach((one, index) => pairs.set(one, others[index] ?? one));
    }
    const taken = new Set(pairs.values());
    [gone, come] = [gone.filter((one) => !pairs.has(one)), come.filter((one) => !taken.has(one))];
  }
  return { pairs, gone, added: new Set(come) };
}

/**
 * A reference can also change while the field that holds it does not: when its object goes to
 * another namespace, or an overlay stops rewriting the name of an object that is gone.
 */
function leftBehind(
  before: Member,
  after: Member,
  index: ReferenceIndex,
  lost: Lost,
): FormerName[] {
  const isMoved = before.namespace !== after.namespace;
  if (!isMoved && lost.size === 0) return [];
  const earlier = new Map(before.references.map((one) => [formatPath(one.path), one]));
  return after.references.flatMap((reference): FormerName | [] => {
    const old = earlier.get(formatPath(reference.path));
    const [target] = old && isMoved ? index.targetsOf(before, old, 1) : NOTHING;
    if (reference.to === 'pods' && target)
      return { object: target.key, of: 'pods', was: after.namespace, labels: podLabels(target) };
    if (reference.to !== 'object' || old?.to !== 'object' || old.key === reference.key) return [];
    const object = old.name === reference.name ? target?.key : lost.get(old.key);
    return object ? { object, of: 'object', was: reference.key } : [];
  });
}

/** By the key that an object has just given up, the one that it has now. */
type Lost = ReadonlyMap<FormerName['was'], string>;

const idOf = ({ object, of, was, labels }: FormerName) =>
  fingerprint([of === 'object' || object, of, was, labels]);

export class TargetHistory {
  formers: readonly FormerName[];
  #members: readonly Member[] | undefined;
  /** For the objects that the last revision changed: what they were before the typing began. */
  #origins = new Map<object, Member>();

  constructor(formers: readonly FormerName[] = NOTHING) {
    this.formers = formers;
  }

  /** With `isTyping`, the last revision stood too briefly for its new names to have been meant. */
  advance(index: ReferenceIndex, isTyping: boolean): void {
    const { members } = index;
    const { pairs, gone, added } = pairUp(this.#members ?? members, members);
    // An object may only be out of sight, while its text or its target cannot be read.
    const isObscured = members.length === 0 || members.some(({ written }) => isEmpty(written));
    this.#members = isObscured ? [...members.filter(isRead), ...gone] : members;
    const deleted = isObscured ? NOTHING : gone;
    if (pairs.size + deleted.length === 0) return;

    const originOf = (one: Member) => (isTyping && this.#origins.get(one.written)) || one;
    const edits = [...pairs].map(([last, after]) => ({ last, before: originOf(last), after }));
    const fresh = [
      ...deleted.flatMap((one) => formerNames(one)),
      ...edits.flatMap(({ before, after }) => formerNames(before, after)),
    ];
    const lost = new Map(
      fresh.filter(({ of }) => of === 'object').map((one) => [one.was, one.object]),
    );
    const moved = edits.flatMap(({ before, after }) => leftBehind(before, after, index, lost));
    this.#origins = new Map(edits.map(({ before, after }) => [after.written, before]));

    const editOf = new Map(edits.map((edit) => [edit.last.key, edit]));
    const known = this.formers.map((former) => {
      const edit = editOf.get(former.object);
      return edit ? carried(former, edit.last, edit.after) : former;
    });
    const candidates = new Set([...fresh, ...moved]);
    const strandedIn = findStranded(index, [...known, ...candidates]);
    // An object that has only just arrived never found anything under the old names.
    const users = candidates.size > 0 ? members.filter((one) => !added.has(one)) : NOTHING;
    const missed = users
      .flatMap(strandedIn)
      .flatMap(({ former }) => (candidates.has(former) ? former : []));
    const byId = new Map<string, FormerName>();
    for (const former of [...known, ...new Set(missed)]) {
      byId.delete(idOf(former));
      byId.set(idOf(former), former);
    }
    const formers = [...byId.values()].slice(-MOST_FORMER_NAMES);
    if (!deepEqual(formers, this.formers)) this.formers = formers;
  }
}

const isRead = ({ written }: Member) => !isEmpty(written);
