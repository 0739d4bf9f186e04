import { isObject, type JsonObject, stringAt, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import type { Range } from '../base/text.ts';
import { styleOf } from '../yaml/edit/layout.ts';
import type { Style } from '../yaml/edit/print.ts';
import type { YamlNode } from '../yaml/node.ts';
import { parsePiece } from '../yaml/parse/piece.ts';
import { orUnreadable } from '../yaml/parse/reader.ts';
import { closersOf, soundLines } from './repair.ts';

/** Stands for the word at the cursor while the text is read. */
export const CURSOR = 'wordAtTheCursor0';

/** The word at the cursor, as written. */
interface Word {
  word: string;
  /** Without its quotes. */
  range: Range;
  column: number;
  /** The quote before it, if any. */
  quote: string;
  /** What follows it on its line. */
  rest: string;
  /** Only indentation and dashes come before it. */
  startsLine: boolean;
  hasColon: boolean;
}

export interface CursorPlace extends Word {
  /** As much of the object as can be read, with `CURSOR` for the word. In a List, the item. */
  object: JsonObject;
  /** To the value, or for a key to its map. A word alone on its line counts as a key. */
  path: Path;
  isKey: boolean;
  isFlow: boolean;
  /** It stands where only a list item can, but has no dash. */
  lacksDash: boolean;
  style: Style;
}

/** Names and keys are shorter. This bounds the work on a line of megabytes. */
const LONGEST_WORD = 320;
const WORD_BEFORE = /(?:[^\s,[\]{}"'#:]|(?<!["']):(?=.))*$/;
const WORD_AFTER = /^(?:[^\s,[\]{}"'#:]|:(?=[^\s,[\]{}"']))*/;

function wordAt(text: string, offset: number): Word {
  const lineStart = offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0;
  const before = text.slice(lineStart, offset).replace(/^\ufeff/, '');
  const after = /^[^\r\n]*/.exec(text.slice(offset))?.[0] ?? '';
  const head = WORD_BEFORE.exec(before.slice(-LONGEST_WORD))?.[0] ?? '';
  const tail = WORD_AFTER.exec(after.slice(0, LONGEST_WORD))?.[0] ?? '';
  const [lead, rest] = [before.slice(0, before.length - head.length), after.slice(tail.length)];
  return {
    word: head + tail,
    range: { start: offset - head.length, end: offset + tail.length },
    column: lead.length,
    quote: /["']/.exec(lead.slice(-1))?.[0] ?? '',
    rest,
    startsLine: /^ *(- +)*["']?$/.test(lead),
    hasColon: /^["']? *:/.test(rest),
  };
}

type Found = Pick<CursorPlace, 'path' | 'isKey' | 'isFlow'>;

function findCursor(node: YamlNode, path: Path, isFlow: boolean): Found | undefined {
  if (node.kind === 'alias') return undefined;
  if (node.kind === 'scalar') {
    return node.value === CURSOR ? { path, isKey: false, isFlow } : undefined;
  }
  const inFlow = node.style !== 'block';
  const children =
    node.kind === 'list'
      ? node.items.entries()
      : node.entries.map((entry) => [entry.name, entry.node] as const);
  for (const [key, child] of children) {
    // A pair is only our own colon after an item of a flow list.
    if (key === CURSOR) return { path, isKey: node.style !== 'pair', isFlow: inFlow };
    const found = findCursor(child, [...path, key], inFlow);
    if (found) return found;
  }
  return undefined;
}

/** Texts that the author may be on the way to, the nearest to what is written first. */
function* readings(text: string, at: Word): Generator<{ text: string; lacksDash?: boolean }> {
  const before = text.slice(0, at.range.start);
  const below = text.slice(at.range.end + at.rest.length);
  const lead = before.slice(before.length - at.column);
  const rest = at.rest.startsWith(at.quote) ? at.rest : at.quote + at.rest;
  const isBare = at.startsLine && /^\s*(#|$)/.test(rest.slice(at.quote.length));
  const line = CURSOR + (isBare ? `${at.quote}: ` : rest);
  const closed = line + closersOf(lead + line);

  yield { text: before + line + below };
  if (closed !== line) yield { text: before + closed + below };
  yield { text: `${before + line},${below}` };
  const dashed = isBare && !at.quote ? [`${before}- ${line}${below}`] : [];
  for (const item of dashed) yield { text: item, lacksDash: true };
  yield { text: soundLines(before + closed + below, CURSOR) };
  for (const item of dashed) yield { text: soundLines(item, CURSOR), lacksDash: true };
  yield { text: `${before + line}\n${closersOf(before + line)}` };
}

/** Where the cursor is in one document, even one that is half typed. Absent in a comment or in prose. */
export function placeOf(text: string, offset: number): CursorPlace | undefined {
  const at = wordAt(text, offset);
  for (const { text: reading, lacksDash = false } of readings(text, at)) {
    const roots = orUnreadable(() => parsePiece(reading));
    if (!roots) continue;
    for (const { node } of roots) {
      const found = findCursor(node, [], false);
      if (!found) continue;
      const isListed =
        found.path[0] === 'items' && stringAt(node.value, ['kind'])?.endsWith('List');
      const depth = isListed && found.path.length >= 2 ? 2 : 0;
      const object = valueAt(node.value, found.path.slice(0, depth));
      if (!isObject(object)) return undefined;
      const style = styleOf(reading, node);
      return { ...at, ...found, path: found.path.slice(depth), object, lacksDash, style };
    }
    return undefined;
  }
  return undefined;
}
