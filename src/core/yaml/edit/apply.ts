import type { Intent } from '../../base/intent.ts';
import type { Json } from '../../base/json.ts';
import { formatPath, type Key, type Path, samePath } from '../../base/path.ts';
import { diffIntents } from '../diff.ts';
import {
  addMember,
  type Draft,
  draftOf,
  dropMember,
  type Member,
  newMember,
  overwrite,
  unmerge,
  valueOf,
} from './draft.ts';
import { Refused } from './refusal.ts';
import { anchorOf, lookThrough, refuseShared, type Sharing, suppliersOf } from './sharing.ts';

/** The keys of the map at `path` in their natural order, if it has one. */
export type KeyOrder = (path: Path) => readonly string[] | undefined;

function refuseShape(path: Path, problem: string): never {
  throw new Refused('shape', `${formatPath(path) || 'The object'} ${problem}.`, path);
}

function split(path: Path): [Path, Key] {
  return [path.slice(0, -1), path.at(-1) ?? refuseShape(path, 'can only be set')];
}

function childOf(parent: Draft, key: Key): Member | undefined {
  if (typeof key === 'number') return parent.kind === 'list' ? parent.members[key] : undefined;
  return parent.kind === 'map' ? suppliersOf(parent, key).at(-1)?.member : undefined;
}

/** Carries out intents on a draft. */
export class Editor {
  private readonly root: Draft;
  private readonly sharing: Sharing | undefined;
  private readonly order: KeyOrder | undefined;

  constructor(root: Draft, sharing?: Sharing, order?: KeyOrder) {
    this.root = root;
    this.sharing = sharing;
    this.order = order;
  }

  apply(intent: Intent): void {
    const { path } = intent;
    if (intent.op === 'insert') return this.put(path, newMember('', draftOf(intent.value)));
    const found = this.find(path);
    if (intent.op === 'set') return this.set(path, found, intent.value);
    if (!found) return;
    if (intent.op === 'rename') return this.rename(path, intent.key);
    if (intent.op === 'move' && samePath(path, intent.to)) return;

    const parents = this.open(path.slice(0, -1));
    const [member] = this.take(path);
    if (intent.op === 'move') this.put(intent.to, { ...member, moved: true });
    if (intent.keep !== undefined) this.prune(parents, path, intent.keep);
  }

  /** Only looks. */
  find(path: Path): Draft | undefined {
    let draft: Draft | undefined = this.root;
    for (const key of path) draft = draft && childOf(lookThrough(draft), key)?.draft;
    return draft;
  }

  private unalias(draft: Draft, path: Path): Draft {
    if (draft.kind !== 'alias') return draft;
    if (!this.sharing) refuseShared(path, anchorOf(draft));
    if (!draft.target) overwrite(draft, draft.value);
    return draft.target ?? draft;
  }

  /** The member to change for a key, which a `<<` may have brought in. */
  private claim(parent: Draft, key: Key, path: Path): Member | undefined {
    const supplier = typeof key === 'string' ? suppliersOf(parent, key).at(-1) : undefined;
    if (!supplier?.via || this.sharing === 'edit') return childOf(parent, key);
    if (!this.sharing) refuseShared(path, anchorOf(supplier.via.draft));
    const copy = newMember(supplier.member.name, draftOf(valueOf(supplier.member.draft)));
    for (const { member, via } of suppliersOf(parent, copy.name))
      if (!via) dropMember(parent, member);
    addMember(parent, copy, parent.members.indexOf(supplier.via) + 1);
    return copy;
  }

  /** Makes sure that `draft` can hold `key`. Only a null gives way. */
  private shape(draft: Draft, key: Key, path: Path): void {
    const kind = typeof key === 'number' ? 'list' : 'map';
    if (draft.kind === kind) return;
    if (draft.kind !== 'scalar' || draft.value !== null) refuseShape(path, `is not a ${kind}`);
    overwrite(draft, kind === 'list' ? [] : {});
  }

  /** The drafts from the root down to `path`, created where missing and ready to be changed. */
  private open(path: Path): Draft[] {
    let draft = this.unalias(this.root, []);
    const drafts = [draft];
    for (const [depth, key] of path.entries()) {
      const [above, here] = [path.slice(0, depth), path.slice(0, depth + 1)];
      this.shape(draft, key, above);
      let member = this.claim(draft, key, here);
      if (!member) this.add(draft, above, key, (member = newMember('', draftOf(null))));
      drafts.push((draft = this.unalias(member.draft, here)));
    }
    return drafts;
  }

  private openAt(path: Path): Draft {
    return this.open(path).at(-1) ?? this.root;
  }

  /** After the last key that naturally comes before it. */
  private placeFor(map: Draft, path: Path, name: string): number {
    const order = this.order?.(path) ?? [];
    const rank = order.indexOf(name);
    if (rank < 0) return map.members.length;
    const before = new Set(order.slice(0, rank));
    return map.members.findLastIndex((member) => member.merge || before.has(member.name)) + 1;
  }

  private add(parent: Draft, path: Path, key: Key, member: Member): void {
    member.name = typeof key === 'string' ? key : '';
    const at = typeof key === 'string' ? this.placeFor(parent, path, key) : key;
    if (at < 0 || at > parent.members.length) refuseShape(path, `has no item ${at}`);
    addMember(parent, member, at);
  }

  /** Inserts into a list, or takes the place of a map's key. */
  private put(path: Path, member: Member): void {
    const [above, key] = split(path);
    const parent = this.openAt(above);
    this.shape(parent, key, above);
    if (typeof key === 'string' && childOf(parent, key)) this.take(path);
    this.add(parent, above, key, member);
  }

  /** Removes what is at `path`, and tells where it was. */
  private take(path: Path): [member: Member, owner: Draft, position: number] {
    const [above, key] = split(path);
    const parent = this.openAt(above);
    const merge = typeof key === 'string' && suppliersOf(parent, key).find(({ via }) => via)?.via;
    if (merge && !this.sharing) refuseShared(path, anchorOf(merge.draft));
    if (merge && this.sharing === 'detach') unmerge(parent);

    const member = childOf(parent, key) ?? refuseShape(path, 'is missing');
    const suppliers = typeof key === 'string' ? suppliersOf(parent, key) : [];
    const owner = suppliers.at(-1)?.owner ?? parent;
    for (const hidden of suppliers)
      if (hidden.member !== member) dropMember(hidden.owner, hidden.member);
    return [member, owner, dropMember(owner, member)];
  }

  private set(path: Path, found: Draft | undefined, value: Json): void {
    if (!found) return overwrite(this.openAt(path), value);
    for (const step of diffIntents(valueOf(found), value, path)) {
      if (step.op === 'set') overwrite(this.openAt(step.path), step.value);
      else this.apply(step);
    }
  }

  private rename(path: Path, name: string): void {
    const [above, key] = split(path);
    if (key === name) return;
    if (typeof key === 'number') refuseShape(above, 'is not a map');
    if (this.find([...above, name])) {
      throw new Refused('exists', `There is already a key “${name}” here.`, [...above, name]);
    }
    const [member, owner, position] = this.take(path);
    addMember(owner, { ...member, name }, position);
  }

  private prune(parents: Draft[], path: Path, keep: number): void {
    for (let depth = parents.length - 1; depth > Math.max(keep, 0); depth--) {
      const [parent, draft, key] = [parents[depth - 1], parents[depth], path[depth - 1]];
      if (!parent || !draft || key === undefined || draft.members.length > 0) return;
      // A move may have shifted the item that is now empty.
      const at =
        typeof key === 'string'
          ? key
          : parent.members.findIndex((item) => lookThrough(item.draft) === draft);
      const emptied = [...path.slice(0, depth - 1), at];
      const found = this.find(emptied);
      if (!found || lookThrough(found) !== draft) return;
      this.take(emptied);
    }
  }
}
