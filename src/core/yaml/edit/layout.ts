import type { Range } from '../../base/text.ts';
import { lineEnd, lineStart } from '../lines.ts';
import { type ListNode, type MapNode, outerStart, type YamlNode } from '../node.ts';
import type { WrittenAt } from './draft.ts';
import { KUBECTL_STYLE, type Style } from './print.ts';

// Where the parts of a document stand among its lines and comments.

export function columnOf(text: string, offset: number): number {
  const start = lineStart(text, offset);
  return offset - start - (text[start] === '\ufeff' ? 1 : 0);
}

/** The indentation before `offset`, if nothing else is before it on its line. */
export function marginAt(text: string, offset: number): string | undefined {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  const first = start === 0 || text[start - 1] === '\n' || text[start - 1] === '\ufeff';
  return first ? text.slice(start, offset) : undefined;
}

/** The end of the line before the one that holds `offset`. */
export function endOfLineAbove(text: string, offset: number): number {
  const feed = lineStart(text, offset) - 1;
  return text[feed - 1] === '\r' ? feed - 1 : feed;
}

/** The end of what a sticky pattern matches at `offset`. */
export function skip(text: string, offset: number, pattern: RegExp): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

export function sizeOf(node: MapNode | ListNode): number {
  return node.kind === 'map' ? node.entries.length : node.items.length;
}

/** One entry or item, from its key or dash to the end of its value. */
export interface Slot extends Range {
  node: YamlNode;
  /** Just after the colon or dash. */
  mark: number;
}

export function slotOf({ parent, index }: WrittenAt): Slot {
  const entry = parent.kind === 'map' ? parent.entries[index] : undefined;
  const node = entry?.node ?? (parent.kind === 'list' ? parent.items[index] : undefined) ?? parent;
  const dash = parent.kind === 'list' ? parent.dashes[index] : undefined;
  const start = entry?.start ?? dash ?? outerStart(node);
  return { start, end: node.end, node, mark: (entry?.colon ?? dash ?? -1) + 1 };
}

export function slotsOf(parent: MapNode | ListNode): Slot[] {
  return Array.from({ length: sizeOf(parent) }, (_, index) => slotOf({ parent, index }));
}

export function isBlockScalar({ style }: YamlNode): boolean {
  return style === 'literal' || style === 'folded';
}

const BLOCK_HEADER = /[|>][-+\d]*/y;
export const EMPTY_LINES = /(?:\r?\n *(?=\r?\n))*/y;

export function headerEnd(text: string, scalar: YamlNode): number {
  return skip(text, scalar.start, BLOCK_HEADER);
}

/** The end of a value's last line. The empty lines after `|+` are part of it. */
export function valueEnd(text: string, node: YamlNode): number {
  let last = node;
  while (last.style === 'block' && (last.kind === 'map' || last.kind === 'list')) {
    last = slotOf({ parent: last, index: sizeOf(last) - 1 }).node;
  }
  const end = lineEnd(text, node.end);
  const keeps = isBlockScalar(last) && text.slice(last.start, headerEnd(text, last)).includes('+');
  return keeps ? skip(text, end, EMPTY_LINES) : end;
}

const COMMENT_LINE = /\r?\n *#/y;

/** The end of a block member, with the comments that are indented under it. */
export function tailOf(text: string, slot: Slot, column: number): number {
  let end = valueEnd(text, slot.node);
  for (;;) {
    const hash = skip(text, end, COMMENT_LINE) - 1;
    if (hash < end || columnOf(text, hash) <= column) return end;
    end = lineEnd(text, hash);
  }
}

/** The start of a block member, with the comments right above it. Those atop a document stay there. */
export function headOf(text: string, { start }: Slot, column: number): number {
  if (marginAt(text, start) === undefined) return start;
  const comment = `${' '.repeat(column)}#`;
  let head = start;
  while (lineStart(text, head) > 0) {
    const above = lineStart(text, lineStart(text, head) - 1);
    if (!text.startsWith(comment, above)) return text.startsWith('---', above) ? start : head;
    head = above + column;
  }
  return start;
}

/** Follows the first example that the document gives of each habit. */
export function styleOf(text: string, root: YamlNode): Style {
  const found: Partial<Style> = {};
  const visit = (node: YamlNode): void => {
    if (node.style !== 'block' || (node.kind !== 'map' && node.kind !== 'list')) return;
    for (const { start, node: child } of slotsOf(node)) {
      if (found.indent && found.dashWidth && found.listIndent !== undefined) return;
      if (child.style !== 'block') continue;
      const step = columnOf(text, child.start) - columnOf(text, start);
      found[
        node.kind === 'list' ? 'dashWidth' : child.kind === 'list' ? 'listIndent' : 'indent'
      ] ??= step;
      visit(child);
    }
  };
  visit(root);
  const first = root.kind === 'map' && root.style === 'flow' ? root.entries[0] : undefined;
  if (root.style === 'flow' && (!first || text[first.keyStart] === '"')) {
    found.json = true;
    found.tight = first?.node.start === (first?.colon ?? 0) + 1;
    found.jsonIndent = (first && marginAt(text, first.start)) ?? KUBECTL_STYLE.jsonIndent;
  }
  return { ...KUBECTL_STYLE, ...found };
}
