import type { Splice } from '../../base/text.ts';
import { lineEnd } from '../lines.ts';
import type { ListNode, MapNode } from '../node.ts';
import type { Draft, Member } from './draft.ts';
import {
  columnOf,
  EMPTY_LINES,
  endOfLineAbove,
  headOf,
  marginAt,
  skip,
  type Slot,
  slotsOf,
  tailOf,
} from './layout.ts';
import { newline, type Printer } from './print.ts';

// The splices that add members to a written list or map, and take others out.

/** What changes between two members that stay. */
interface Gap {
  before: Slot | undefined;
  after: Slot | undefined;
  removed: Slot[];
  added: Member[];
}

export function staysIn(node: MapNode | ListNode, { source, moved }: Member): boolean {
  return source?.parent === node && !moved;
}

function gapsOf(node: MapNode | ListNode, slots: Slot[], members: readonly Member[]): Gap[] {
  const gaps: Gap[] = [];
  let added: Member[] = [];
  let next = 0;
  const closeAt = (index: number) => {
    if (added.length > 0 || index > next) {
      gaps.push({
        before: slots[next - 1],
        after: slots[index],
        removed: slots.slice(next, index),
        added,
      });
      added = [];
    }
    next = index + 1;
  };
  for (const member of members) {
    if (member.source && staysIn(node, member)) closeAt(member.source.index);
    else added.push(member);
  }
  closeAt(slots.length);
  return gaps;
}

const insert = (at: number, text: string): Splice => ({ start: at, end: at, text });
const remove = (start: number, end: number): Splice => ({ start, end, text: '' });

const SPACE = /[ \t\r\n]*/y;
const LINE_BREAK = /\r?\n/y;

/** `travelled` holds the starts of members that moved, and took the comments above them along. */
export function spliceBlock(
  text: string,
  node: MapNode | ListNode,
  { members }: Draft,
  printer: Printer,
  travelled: ReadonlySet<number>,
): Splice[] {
  const column = columnOf(text, node.start);
  const tail = (slot: Slot) => {
    const end = tailOf(text, slot, column);
    return printer.style.cautious ? skip(text, end, EMPTY_LINES) : end;
  };
  const head = (slot: Slot) =>
    travelled.has(slot.start) ? headOf(text, slot, column) : slot.start;
  const removeBelow = (slot: Slot) => remove(endOfLineAbove(text, head(slot)), tail(slot));

  return gapsOf(node, slotsOf(node), members).flatMap(({ before, after, removed, added }) => {
    const written = printer.members(node.kind, added, column);
    const [first, ...others] = removed;
    if (first && written) {
      return [{ start: head(first), end: tail(first), text: written }, ...others.map(removeBelow)];
    }
    if (before) {
      return written ? [insert(tail(before), newline(column) + written)] : removed.map(removeBelow);
    }
    if (after && written) return [insert(headOf(text, after, column), written + newline(column))];
    if (first && marginAt(text, first.start) === undefined) {
      // It shares its line with a dash, which the next member takes over.
      const last = others.at(-1) ?? first;
      return [remove(first.start, skip(text, tail(last), SPACE))];
    }
    return removed.map((slot) => remove(head(slot) - column, skip(text, tail(slot), LINE_BREAK)));
  });
}

const COMMA = /[ \t]*,/y;
const REST_OF_LINE = /[ \t]*(?:,[ \t]*)?(?:#.*)?\r?\n/y;

/** The indentation of a flow collection's members, if each has its lines to itself. */
export function flowMargin(
  text: string,
  node: MapNode | ListNode,
  slots = slotsOf(node),
): string | undefined {
  const lined = slots.every(
    (slot, index) =>
      marginAt(text, slot.start) !== undefined &&
      skip(text, slot.end, REST_OF_LINE) > slot.end &&
      (index === slots.length - 1 || skip(text, slot.end, COMMA) > slot.end),
  );
  return lined && slots[0] ? marginAt(text, slots[0].start) : undefined;
}

function spliceLines(
  text: string,
  slots: Slot[],
  gap: Gap,
  texts: string[],
  margin: string,
): Splice[] {
  const { before, after, removed } = gap;
  const lastEnd = slots.at(-1)?.end ?? 0;
  const endsInComma = after !== undefined || skip(text, lastEnd, COMMA) > lastEnd;
  const splices = removed.map((slot) =>
    remove(endOfLineAbove(text, slot.start), lineEnd(text, slot.end)),
  );
  if (before) {
    const comma = skip(text, before.end, COMMA);
    if (texts.length > 0 && comma === before.end) splices.unshift(insert(before.end, ','));
    if (texts.length === 0 && !endsInComma) splices.unshift(remove(comma - 1, comma));
  }
  if (texts.length === 0) return splices;
  const at = before ? lineEnd(text, before.end) : endOfLineAbove(text, slots[0]?.start ?? 0);
  const lines = texts.map((member) => `\n${margin}${member}`).join(',');
  return [...splices, insert(at, endsInComma ? `${lines},` : lines)];
}

function spliceInline({ before, after, removed }: Gap, texts: string[], separator: string): Splice {
  const [first, last] = [removed[0] ?? after, removed.at(-1) ?? before];
  const end = last?.end ?? 0;
  if (before)
    return { start: before.end, end, text: texts.map((text) => separator + text).join('') };
  const start = first?.start ?? 0;
  if (!after) return { start, end, text: texts.join(separator) };
  return { start, end: after.start, text: texts.map((text) => text + separator).join('') };
}

export function spliceFlow(
  text: string,
  node: MapNode | ListNode,
  { members }: Draft,
  printer: Printer,
  usualSeparator: string,
): Splice[] {
  const slots = slotsOf(node);
  const margin = flowMargin(text, node, slots);
  const between = slots[0] && slots[1] ? text.slice(slots[0].end, slots[1].start) : '';
  const separator = /^\s*,\s*$/.test(between) ? between : usualSeparator;
  return gapsOf(node, slots, members).flatMap((gap) => {
    const texts = gap.added.map((member) => printer.flowMember(node.kind, member, margin));
    return margin === undefined
      ? spliceInline(gap, texts, separator)
      : spliceLines(text, slots, gap, texts, margin);
  });
}
