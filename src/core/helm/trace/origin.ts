import type { Key } from '../../base/path.ts';
import { type Range, shift } from '../../base/text.ts';
import { spend } from '../go/budget.ts';
import { Slot } from '../release/slot.ts';
import type { Site } from '../template/syntax.ts';

/** What a value has to do with a slot. */
export interface Link {
  slot: Slot;
  /**
   * - `is`: it is the slot's value, or that value as text.
   * - `from`: it was worked out from it.
   * - `tested`: another value in the slot would have led to another one here.
   */
  how: 'is' | 'from' | 'tested';
  /** How many of the slot's last keys the template did not name, but met in going through a list or map. */
  visited: number;
}

/** A stretch of text, with a slot that it is linked to or a piece of template that made it. */
export interface Span extends Range {
  link?: Link;
  /** Beside a link, it is the `if`, `with` or `range` that tested the slot here. */
  site?: Site;
}

export interface Origin {
  /** Of the value as a whole. */
  links: readonly Link[];
  /** Of the parts of a text. For a list or map that was read from text, the tests in that text. */
  spans?: readonly Span[];
  /** Of a list or map that was made from another. */
  member?(key: Key): Origin | undefined;
  /** As in `Link`. */
  visited?: number;
}

/** Not slots of the values, but followed in the same way. */
export const CHANCE = /* @__PURE__ */ new Slot(false);
export const KEY_PAIR = /* @__PURE__ */ new Slot(false);
export const LOOKUP = /* @__PURE__ */ new Slot(false);

export function linksOf(origin: Origin | undefined): Link[] {
  if (!origin) return [];
  const { links, spans = [], visited = 0 } = origin;
  spend(spans.length / 4);
  return [
    ...links.map((link) => (link.visited < visited ? { ...link, visited } : link)),
    ...spans.flatMap(({ link }) => link ?? []),
  ];
}

/** Each slot once, and linked no more closely than `how`. */
export function weakened(origins: readonly (Origin | undefined)[], how: 'from' | 'tested'): Link[] {
  const links = new Map<Slot, Link>();
  for (const link of origins.flatMap(linksOf)) {
    if (links.get(link.slot)?.how === how) continue;
    links.set(link.slot, link.how === 'tested' ? link : { ...link, how });
  }
  return [...links.values()];
}

/** Only the latest tests are kept: more would cost time, and each is a weaker guess. */
const MOST_TESTS = 12;

export function withLinks(origin: Origin | undefined, added: readonly Link[]): Origin | undefined {
  if (added.length === 0) return origin;
  const all = [...added, ...(origin?.links ?? [])];
  spend(all.length / 4);
  const tests = new Map(all.flatMap((link) => (link.how === 'tested' ? [[link.slot, link]] : [])));
  const others = new Map(all.flatMap((link) => (link.how === 'tested' ? [] : [[link.slot, link]])));
  return { ...origin, links: [...[...tests.values()].slice(0, MOST_TESTS), ...others.values()] };
}

/** For a value that is printed at a range. */
export function spansAt(origin: Origin | undefined, { start, end }: Range): Span[] {
  if (!origin) return [];
  const whole = linksOf({ ...origin, spans: [] }).map((link) => ({ start, end, link }));
  return [...whole, ...mapSpans(origin.spans ?? [], (at) => Math.min(start + at, end))];
}

export function mapSpans(
  spans: readonly Span[],
  move: (offset: number, isEnd: boolean) => number,
): Span[] {
  spend(spans.length / 4);
  return spans.map((span) => {
    const start = move(span.start, false);
    return { ...span, start, end: Math.max(start, move(span.end, true)) };
  });
}

/** An empty span also touches a range that it is at the edge of. */
export function touches(span: Range, { start, end }: Range): boolean {
  if (span.start === span.end || start === end) return span.start <= end && span.end >= start;
  return span.start < end && span.end > start;
}

/** For a part of a text, with offsets that count from the start of that part. */
export function spansWithin(spans: readonly Span[], range: Range): Span[] {
  spend(spans.length / 32);
  const inside = spans
    .filter((span) => touches(span, range))
    .map((span) => shift(span, -range.start));
  return mapSpans(inside, (at) => Math.max(0, Math.min(at, range.end - range.start)));
}
