// How origins pass through the functions that make text, or read it.
import { countWhile } from '../../base/collections.ts';
import { remembered } from '../../base/memo.ts';
import type { Key } from '../../base/path.ts';
import { shift } from '../../base/text.ts';
import { childrenOf, isLeftOut, unalias, type YamlNode } from '../../yaml/node.ts';
import { orUnreadable } from '../../yaml/parse/reader.ts';
import { spend } from '../go/budget.ts';
import { stringify } from '../go/format.ts';
import { readYaml } from '../go/read-yaml.ts';
import type { Value } from '../go/value.ts';
import type { Slot } from '../release/slot.ts';
import { childOf, type Members } from './members.ts';
import {
  linksOf,
  mapSpans,
  type Origin,
  type Span,
  spansAt,
  spansWithin,
  touches,
  weakened,
} from './origin.ts';

export type Traced = readonly [value: Value, origin: Origin | undefined];

const wholeOf = (text: string) => ({ start: 0, end: text.length });

export function afterReplacing(
  [value, origin]: Traced,
  old: string,
  added: string,
  margin = 0,
): Origin {
  const text = stringify(value);
  const ends: number[] = [];
  for (let at = old ? text.indexOf(old) : -1; at >= 0; at = text.indexOf(old, at + old.length)) {
    ends.push(at + old.length);
  }
  const growth = added.length - old.length;
  const move = (at: number) => margin + at + growth * countWhile(ends, (end) => end <= at);
  return { links: [], spans: mapSpans(spansAt(origin, wholeOf(text)), move) };
}

/** For a text that holds some values in their order, or is a piece of one. */
export function aligned(text: string, parts: readonly Traced[]): Origin {
  let from = 0;
  const spans = parts.flatMap(([value, origin]) => {
    const part = value == null ? '' : stringify(value);
    const start = text.includes(part, from) ? text.indexOf(part, from) : text.indexOf(part);
    if (start >= 0) return spansAt(origin, { start, end: (from = start + part.length) });
    const cut = part.indexOf(text);
    if (cut >= 0) return spansWithin(spansAt(origin, wholeOf(part)), shift(wholeOf(text), cut));
    return spansAt({ links: weakened([origin], 'from') }, wholeOf(text));
  });
  return { links: [], spans };
}

/** Inside its quotes, or after the `|` of a block. */
function contentRange({ start, end, style }: YamlNode) {
  const margin = style === 'single' || style === 'double' ? 1 : 0;
  return { start: start + margin, end: end - margin };
}

/** For the YAML or JSON of a value. */
export function serialised(text: string, [value, origin]: Traced, members: Members): Origin {
  const root = orUnreadable(() => readYaml(text));
  if (!root) return { links: weakened([origin], 'from') };
  const spans: Span[] = [];
  const visit = (node: YamlNode, item: Value, itemOrigin: Origin | undefined) => {
    const children = childrenOf(node);
    if (node.kind === 'scalar') spans.push(...spansAt(itemOrigin, contentRange(node)));
    else {
      const { start, end } = node;
      for (const link of children.length === 0 ? linksOf(itemOrigin) : [])
        spans.push({ start, end, link });
      for (const test of itemOrigin?.spans ?? []) spans.push({ ...test, start, end });
    }
    for (const [key, child] of children)
      visit(child, childOf(item, key), members.of(item, itemOrigin, key, true));
  };
  visit(root, value, origin);
  return { links: [], spans };
}

const MOST_SITES = 3;

/** Each link once. A chart may read and write the same YAML many times, and they must not multiply. */
export function distinctLinks(spans: readonly Span[]): Span[] {
  const bySlot = new Map<Slot, Span[]>();
  return spans.filter((span) => {
    if (!span.link) return false;
    const { slot, how } = span.link;
    const others = remembered(bySlot, slot, (): Span[] => []);
    const isNew = !others.some(
      ({ link, site, start }) =>
        link?.how === how && (span.site ? site : !site && start === span.start),
    );
    return isNew && others.push(span) > 0;
  });
}

/** For the value that YAML or JSON was read into. */
export function parsed([value, origin]: Traced): Origin | undefined {
  const text = stringify(value);
  const root = orUnreadable(() => readYaml(text));
  if (!root) return { links: weakened([origin], 'from') };
  const all = spansAt(origin, wholeOf(text));
  const isGeneral = ({ link, site, start, end }: Span) =>
    link?.how === 'tested' && (site !== undefined || (start <= root.start && end >= root.end));

  const originOf = (written: YamlNode | undefined, around: readonly Span[]): Origin | undefined => {
    const node = written && unalias(written);
    if (!node) return undefined;
    if (node.kind !== 'map' && node.kind !== 'list') {
      const inside = spansWithin(around, isLeftOut(node) ? node : contentRange(node));
      const sites = inside.filter(({ link }) => !link).slice(0, MOST_SITES);
      return { links: [], spans: [...distinctLinks(inside), ...sites] };
    }
    spend(around.length / 32);
    const inside = around.filter((span) => touches(span, node));
    const known = new Map<Key, Origin | undefined>();
    const childAt = (key: Key) =>
      node.kind === 'map' ? node.find(String(key))?.entry.node : node.items[Number(key)];
    return {
      links: [],
      member: (key) => remembered(known, key, () => originOf(childAt(key), inside)),
    };
  };
  const own = originOf(
    root,
    all.filter((span) => !isGeneral(span)),
  );
  return { ...own, links: [], spans: distinctLinks(all.filter(isGeneral)) };
}
