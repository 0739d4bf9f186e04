import type { Key } from '../../base/path.ts';
import { remembered } from '../../base/memo.ts';
import { Dict, type Value } from '../go/value.ts';
import { SharedEntries } from '../release/shared.ts';
import { type Link, type Origin, withLinks } from './origin.ts';

const holderOf = (value: Value) =>
  value instanceof Dict ? value.entries : Array.isArray(value) ? value : undefined;

export function childOf(value: Value, key: Key): Value {
  if (value instanceof Dict) return value.entries.get(String(key));
  return Array.isArray(value) ? value[Number(key)] : undefined;
}

export function keysIn(value: Value): Key[] {
  if (value instanceof Dict) return [...value.entries.keys()];
  return Array.isArray(value) ? [...value.keys()] : [];
}

function deeper({ slot, how, visited }: Link, key: Key): Link {
  if (how === 'from' || !slot.isValue) return { slot, how, visited };
  return { slot: slot.child(key), how, visited: visited && visited + 1 };
}

/** Knows the origins of what is in lists and maps. */
export class Members {
  private readonly written = new WeakMap<object, Map<Key, Origin | undefined>>();

  record(container: Value, key: Key, origin: Origin | undefined): void {
    const holder = holderOf(container);
    if (holder) remembered(this.written, holder, () => new Map()).set(key, origin);
  }

  /** `isVisited`: the template did not name the key. */
  of(
    container: Value,
    origin: Origin | undefined,
    key: Key,
    isVisited = false,
  ): Origin | undefined {
    const holder = holderOf(container);
    const written = holder && this.written.get(holder);
    const inherited = origin?.links.map((link) => deeper(link, key)) ?? [];
    const others = inherited.filter(({ how }) => how !== 'is');
    let member: Origin | undefined = { links: inherited };
    if (written?.has(key)) member = withLinks(written.get(key), others);
    else if (holder instanceof SharedEntries) {
      const slot = holder.slot.child(key);
      member = { links: slot.isValue ? [...others, { slot, how: 'is', visited: 0 }] : others };
    } else if (origin?.member) member = withLinks(origin.member(key), others);
    const visited = origin?.visited ? origin.visited + 1 : Number(isVisited);
    return member && { links: member.links, spans: member.spans, member: member.member, visited };
  }
}
