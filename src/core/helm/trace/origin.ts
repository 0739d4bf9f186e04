import { NOTHING } from '../../base/collections.ts';
import type { Key } from '../../base/path.ts';
import type { Range } from '../../base/text.ts';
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
  /** It is its site's text, character for character. */
  isCopy?: boolean;
}

export interface Origin {
  /** Of the value as a whole. */
  links: readonly Link[];
  /** Of the parts of a text. For a list or map that was read from text, the tests in that text. */
  spans?: readonly Span[];
  /** Of a list or map that was made from another. */
  member?: (key: Key) => Origin | undefined;
  /** As in `Link`. */
  visited?: number;
}

/** Not slots of the values, but followed in the same way. */
export const CHANCE = /* @__PURE__ */ new Slot(false);
export const KEY_PAIR = /* @__PURE__ */ new Slot(false);
export const LOOKUP = /* @__PURE__ */ new Slot(false);

/** Those of the value as a whole. */
export function linksOf(origin: Origin | undefined): readonly Link[] {
  if (!origin?.visited) return origin?.links ?? NOTHING;
  const { links, visited } = origin;
  return links.map((link) =>
    link.visited < visited ? { slot: link.slot, how: link.how, visited } : link,
  );
}

/** All the links of some values and their parts: each slot once, and no more closely than `how`. */
export function weakened(origins: readonly (Origin | undefined)[], how: 'from' | 'tested'): Link[] {
  const links = new Map<Slot, Link>();
  const add = (link: Link | undefined) => {
    if (!link || links.get(link.slot)?.how === how) return;
    links.set(
      link.slot,
      link.how === 'tested' ? link : { slot: link.slot, how, visited: link.visited },
    );
  };
  for (const origin of origins) {
    linksOf(origin).forEach(add);
    spend((origin?.spans?.length ?? 0) / 4);
    origin?.spans?.forEach(({ link }) => add(link));
  }
  return [...links.values()];
}

/** Only the latest tests are kept: more would cost time, and each is a weaker guess. */
const MOST_TESTS = 12;

export function withLinks(origin: Origin | undefined, added: readonly Link[]): Origin | undefined {
  if (added.length === 0) return origin;
  const all = [...added, ...(origin?.links ?? [])];
  spend(all.length / 4);
  const [tests, others] = [new Map<Slot, Link>(), new Map<Slot, Link>()];
  for (const link of all) (link.how === 'tested' ? tests : others).set(link.slot, link);
  const links = [...tests.values()].slice(0, MOST_TESTS).concat([...others.values()]);
  return { links, spans: origin?.spans, member: origin?.member, visited: origin?.visited };
}

/** For a value that is printed at a range. */
export function spansAt(origin: Origin | undefined, { start, end }: Range): Span[] {
  const whole = linksOf(origin).map((link): Span => ({ start, end, link }));
  return origin?.spans
    ? whole.concat(mapSpans(origin.spans, (at) => Math.min(start + at, end)))
    : whole;
}

export function mapSpans(spans: readonly Span[], move: (offset: number) => number): Span[] {
  spend(spans.length / 4);
  return spans.map(({ start: from, end: to, link, site, isCopy }) => {
    const start = move(from);
    const end = Math.max(start, move(to));
    return { start, end, link, site, isCopy: isCopy && end - start === to - from };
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
  const clamped = (at: number) => Math.max(range.start, Math.min(at, range.end));
  return spans
    .filter((span) => touches(span, range))
    .map(({ start: from, end: to, link, site, isCopy }) => {
      const [start, end] = [clamped(from), clamped(to)];
      const own =
        isCopy && site
          ? { ...site, start: site.start + start - from, end: site.end + end - to }
          : site;
      return { start: start - range.start, end: end - range.start, link, site: own, isCopy };
    });
}
