import { valueAt } from '../../base/json.ts';
import { applySplices, type Range, shift, type Splice } from '../../base/text.ts';
import { lineEnd } from '../lines.ts';
import type { ScalarNode, ScalarStyle } from '../node.ts';
import { parsePiece } from '../parse/piece.ts';
import { orUnreadable } from '../parse/reader.ts';
import { isBlockScalar } from './layout.ts';
import { newline } from './print.ts';
import { spliceBetween } from './tidy.ts';

// A string that is written over several lines is changed where it differs, so that the other lines
// keep their wrapping. Its visible characters are the same in the value and in the text.

const WORD = /[^ \t\r\n]+/g;
/** A run of visible characters; or, captured, the spelling of one, or of white space. */
const TOKENS: Partial<Record<ScalarStyle, RegExp>> = {
  single: /[^ \t\r\n']+|('')/g,
  double: /[^ \t\r\n\\]+|(\\(?:u.{4}|[^ntr\s]))|(\\[^])/g,
};

const isVisible = (char = ' ') => !' \t\r\n'.includes(char);

/** Where the value's visible character at `index` is written in `source`. */
function sourceOf(
  source: string,
  style: ScalarStyle,
  value: string,
  index: number,
): Range | undefined {
  let ahead = value.slice(0, index).replace(/[ \t\r\n]+/g, '').length;
  for (const { 0: token, 1: escape, 2: space, index: at } of source.matchAll(
    TOKENS[style] ?? WORD,
  )) {
    const size = space ? 0 : escape ? 1 : token.length;
    if (ahead < size) return { start: at + ahead, end: at + (escape ? token.length : ahead + 1) };
    ahead -= size;
  }
  return undefined;
}

function spellPart(part: string, style: ScalarStyle, margin: number): string {
  if (style === 'double') return JSON.stringify(part).slice(1, -1);
  if (style === 'single') return part.replaceAll("'", "''");
  return part.replace(/\n(?!\n)/g, newline(margin));
}

/** Nothing if the change cannot be made in place. `column` is the key's or dash's; `margin` is the lines'. */
export function patchString(
  text: string,
  node: ScalarNode,
  value: string,
  column: number,
  margin: number,
): Splice | undefined {
  const { style } = node;
  const old = String(node.value);
  const body = isBlockScalar(node)
    ? lineEnd(text, node.start)
    : node.start + (style === 'plain' ? 0 : 1);
  const source = text.slice(body, node.end);
  const locate = (index: number) => sourceOf(source, style, old, index);

  // Each end of the change needs a visible character beside it.
  let { start, end } = spliceBetween(old, value);
  while (start > 0 && !isVisible(old[start]) && !isVisible(old[start - 1])) start--;
  while (end < old.length && !isVisible(old[end]) && !isVisible(old[end - 1])) end++;
  const from = isVisible(old[start]) ? locate(start)?.start : locate(start - 1)?.end;
  const to = (isVisible(old[end - 1]) ? locate(end - 1)?.end : locate(end)?.start) ?? source.length;
  if (from === undefined || (start === 0 && !isVisible(old[0]))) return undefined;

  const changed = value.slice(start, value.length - (old.length - end));
  // A block's last line break lies outside its node.
  const part = isBlockScalar(node) && end === old.length ? changed.replace(/\n$/, '') : changed;
  const splice = {
    start: body + from,
    end: body + Math.max(from, to),
    text: spellPart(part, style, margin),
  };
  const patched = applySplices(text.slice(node.start, node.end), [shift(splice, -node.start)]);
  const [root] = orUnreadable(() => parsePiece(`${' '.repeat(column)}k: ${patched}\n`)) ?? [];
  return valueAt(root?.node.value, ['k']) === value ? splice : undefined;
}
