import { isObject, type Json, type JsonObject, setOwn } from '../../base/json.ts';
import type { ListNode, MapNode, YamlNode } from '../node.ts';

/** A value being edited, which remembers how it was written. */
export interface Draft {
  kind: YamlNode['kind'];
  /** A scalar's value, or what an alias stood for when it was read. */
  value: Json;
  members: Member[];
  /** What is written in its place, if anything. */
  node: YamlNode | undefined;
  /** Nothing of `node` is left but its place and its style. */
  replaced: boolean;
  /** Set on an alias that follows changes to its anchor. */
  target?: Draft;
  /** A map's own members by name, built on first use. */
  index?: Map<string, Member[]>;
}

/** Where an entry or item is written. */
export interface WrittenAt {
  parent: MapNode | ListNode;
  index: number;
}

/** An entry of a map, or an item of a list, whose name is empty. */
export interface Member {
  name: string;
  merge: boolean;
  draft: Draft;
  source: WrittenAt | undefined;
  /** It has left its `source`. */
  moved: boolean;
}

export function newMember(name: string, draft: Draft): Member {
  return { name, merge: false, draft, source: undefined, moved: false };
}

export function draftOf(value: Json): Draft {
  const draft: Draft = { kind: 'scalar', value, members: [], node: undefined, replaced: false };
  if (Array.isArray(value)) {
    draft.kind = 'list';
    draft.members = value.map((item) => newMember('', draftOf(item ?? null)));
  } else if (isObject(value)) {
    draft.kind = 'map';
    for (const [name, child] of Object.entries(value)) {
      if (child !== undefined) draft.members.push(newMember(name, draftOf(child)));
    }
  }
  return draft;
}

/** Given `anchors`, which it fills, aliases follow changes to their anchors. */
export function draftOfNode(node: YamlNode, anchors?: Map<YamlNode, Draft>): Draft {
  const draft: Draft = { kind: node.kind, value: node.value, members: [], node, replaced: false };
  if (node.properties?.anchor) anchors?.set(node, draft);
  if (node.kind === 'alias') draft.target = anchors?.get(node.target);
  if (node.kind === 'alias' || node.kind === 'scalar') return draft;
  const member = (name: string, merge: boolean, child: YamlNode, index: number): Member => {
    const source = { parent: node, index };
    return { name, merge, draft: draftOfNode(child, anchors), source, moved: false };
  };
  draft.members =
    node.kind === 'list'
      ? node.items.map((item, index) => member('', false, item, index))
      : node.entries.map((entry, index) => member(entry.name, entry.merge, entry.node, index));
  return draft;
}

export function overwrite(draft: Draft, value: Json): void {
  const { kind, members } = draftOf(value);
  Object.assign(draft, {
    kind,
    value,
    members,
    replaced: true,
    target: undefined,
    index: undefined,
  });
}

/** The maps that a `<<` member brings in, weakest first. */
export function mergedDrafts({ draft }: Member): Draft[] {
  return draft.kind === 'list' ? draft.members.map((item) => item.draft).reverse() : [draft];
}

function mapValue(members: readonly Member[]): JsonObject {
  const map: JsonObject = {};
  for (const member of members) {
    if (!member.merge) setOwn(map, member.name, valueOf(member.draft));
    for (const source of member.merge ? mergedDrafts(member).map(valueOf) : []) {
      if (isObject(source)) for (const name in source) setOwn(map, name, source[name]);
    }
  }
  return map;
}

export function valueOf(draft: Draft): Json {
  if (draft.kind === 'map') return mapValue(draft.members);
  if (draft.kind === 'list') return draft.members.map((item) => valueOf(item.draft));
  return draft.target ? valueOf(draft.target) : draft.value;
}

/** Replaces a map's `<<` entries by the keys that they bring in. */
export function unmerge(map: Draft): void {
  const winners = new Map<string, Member>();
  for (const from of map.members) {
    const brought = from.merge ? draftOf(mapValue([from])).members : [from];
    for (const member of brought) {
      winners.delete(member.name);
      winners.set(member.name, member);
    }
  }
  map.members = [...winners.values()];
  map.index = undefined;
}

const MERGES = '<<merge';
const indexKey = ({ name, merge }: Pick<Member, 'name' | 'merge'>) => (merge ? MERGES : `=${name}`);

function indexed(map: Draft, key: string): Member[] {
  if (!map.index) {
    map.index = new Map();
    for (const member of map.members) indexed(map, indexKey(member)).push(member);
  }
  let members = map.index.get(key);
  if (!members) map.index.set(key, (members = []));
  return members;
}

/** The entries written with this key: more than one if it is duplicated. */
export function membersNamed(map: Draft, name: string): readonly Member[] {
  return indexed(map, indexKey({ name, merge: false }));
}

export function mergesOf(map: Draft): readonly Member[] {
  return indexed(map, MERGES);
}

export function addMember(parent: Draft, member: Member, at: number): void {
  if (parent.kind === 'map') indexed(parent, indexKey(member)).push(member);
  parent.members.splice(at, 0, member);
}

/** Returns the position that it had. */
export function dropMember(parent: Draft, member: Member): number {
  const named = parent.kind === 'map' ? indexed(parent, indexKey(member)) : [];
  if (named.includes(member)) named.splice(named.indexOf(member), 1);
  const at = parent.members.indexOf(member);
  if (at >= 0) parent.members.splice(at, 1);
  return at;
}
