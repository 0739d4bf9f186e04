import { deepEqual } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import type { YamlNode } from '../node.ts';
import {
  type Draft,
  draftOf,
  type Member,
  membersNamed,
  mergedDrafts,
  mergesOf,
  overwrite,
  unmerge,
  valueOf,
} from './draft.ts';
import { Refused } from './refusal.ts';

/** `edit` changes every place that uses a value; `detach` changes only the one named. */
export type Sharing = 'edit' | 'detach';

export function refuseShared(path: Path, anchor?: string): never {
  const link = anchor ? `the anchor &${anchor}` : 'an anchor';
  const message = `Other places share this value through ${link}. Change it everywhere, or only here.`;
  throw new Refused('shared', message, path);
}

export function anchorOf({ node }: Draft): string | undefined {
  return (node?.kind === 'alias' ? node.target : node)?.properties?.anchor?.name;
}

const copies = new WeakMap<Draft, Draft>();

/** What an alias stands for, to be read and not changed. */
export function lookThrough(draft: Draft): Draft {
  if (draft.kind !== 'alias') return draft;
  const seen = draft.target ?? copies.get(draft) ?? draftOf(draft.value);
  copies.set(draft, seen);
  return seen;
}

/** A member that gives a map one of its keys. */
export interface Supplier {
  /** The map in which it is written. */
  owner: Draft;
  member: Member;
  /** The `<<` that brings it in. */
  via?: Member;
}

/** All that supply a key, weakest first. */
export function suppliersOf(map: Draft, name: string): Supplier[] {
  const merges = mergesOf(map);
  const own = membersNamed(map, name);
  if (merges.length === 0) return own.map((member) => ({ owner: map, member }));
  return [...merges, ...own]
    .sort((a, b) => map.members.indexOf(a) - map.members.indexOf(b))
    .flatMap((member): Supplier[] => {
      if (!member.merge) return [{ owner: map, member }];
      return mergedDrafts(member)
        .flatMap((source) => suppliersOf(lookThrough(source), name))
        .map((supplier) => ({ ...supplier, via: member }));
    });
}

/** Writes out each alias that would no longer stand for its value, as its anchor changed or went. */
export function settleAliases(root: Draft, sharing: Sharing | undefined, path: Path): void {
  const anchors = new Map<YamlNode, Draft>();
  const intact = new Map<Draft, boolean>();
  let hasUnmerged = false;

  function isStale(alias: Draft): boolean {
    if (alias.kind !== 'alias' || alias.node?.kind !== 'alias') return false;
    const anchor = anchors.get(alias.node.target);
    if (anchor && !intact.has(anchor)) {
      intact.set(anchor, alias.target === anchor || deepEqual(valueOf(anchor), alias.value));
    }
    if (anchor && intact.get(anchor)) return false;
    return sharing ? true : refuseShared(path, anchorOf(alias));
  }

  function visit(draft: Draft): void {
    if (isStale(draft)) overwrite(draft, valueOf(draft));
    for (const member of draft.members) {
      if (!member.merge || !mergedDrafts(member).some(isStale)) visit(member.draft);
      else {
        unmerge(draft);
        hasUnmerged = true;
        return visit(draft);
      }
    }
    if (draft.node?.properties?.anchor) anchors.set(draft.node, draft);
  }

  visit(root);
  // An entry that a `<<` overwrote goes with it, and may have held an anchor.
  if (hasUnmerged) settleAliases(root, sharing, path);
}
