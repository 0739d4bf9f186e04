// How go-yaml writes a string. Charts hash this text, so every quote and fold counts.
import { resolvePlain } from '../../yaml/parse/resolve.ts';
import { timestampOf } from '../../yaml/timestamp.ts';
import { spend } from './budget.ts';
import { hex } from './strconv.ts';

export interface Position {
  column: number;
  /** Of the lines after the first. */
  indent: number;
  /** The column after which a space becomes a line break. */
  width: number;
  /** It is a key on one line with its value. */
  isKey: boolean;
  /** go-yaml 3 leaves a tab as it is in a block. */
  allowsTabs: boolean;
}

const BASE_60 = /^[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?$/;
const INDICATOR = /^(?:---|\.\.\.|[#,[\]{}&*!|>'"%@`]|[-?](?:[ \t]|$))|:(?:[ \t]|$)|[ \t]#|^ | $/;
const UNPRINTABLE = /[^\t\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const ESCAPED = /["\\\u2028\u2029]|[^ -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/gu;
export const LINE_BREAK = /[\n\r\x85\u2028\u2029]/;
const ESCAPES = new Map(
  Array.from('\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029', (char, index) => [
    char,
    '0abtnvfre"\\NLP'[index],
  ]),
);

function escape(char: string): string {
  spend(2);
  const code = char.codePointAt(0) ?? 0;
  const numbered = code < 0x100 ? `x${hex(code, 2).toUpperCase()}` : undefined;
  const wide = code > 0xffff ? `U${hex(code, 8).toUpperCase()}` : `u${hex(code, 4).toUpperCase()}`;
  return `\\${ESCAPES.get(char) ?? numbered ?? wide}`;
}

/** Breaks the line at spaces past the width. In double quotes, a space can be kept after a break. */
function fold(text: string, mark: string, { column, indent, width, isKey }: Position): string {
  if (isKey || column + text.length < width) return mark + text + mark;
  let [folded, copied, lineStart] = [mark, 0, -column - mark.length];
  for (
    let at = text.indexOf(' ', 1);
    at > 0 && at < text.length - 1;
    at = text.indexOf(' ', at + 1)
  ) {
    spend(0.25);
    const isDouble = text[at + 1] === ' ';
    if (at - lineStart <= width || text[at - 1] === ' ' || (isDouble && mark !== '"')) continue;
    const margin = ' '.repeat(indent) + (isDouble ? '\\' : '');
    folded += `${text.slice(copied, at)}\n${margin}`;
    copied = at + 1;
    lineStart = copied - margin.length;
  }
  return folded + text.slice(copied) + mark;
}

/** Ends without a line break only if the text does. */
function literal(text: string, indent: number): string {
  const chomping = !text.endsWith('\n') ? '-' : text === '\n' || text.endsWith('\n\n') ? '+' : '';
  const lines = `\n${text}`.replace(/\n(?=[^\n])/g, `\n${' '.repeat(indent)}`);
  return `|${/^[ \n]/.test(text) ? 2 : ''}${chomping}${lines}`;
}

export function writeString(text: string, position: Position): string {
  spend(text.length / 8);
  const takesTabs = position.allowsTabs && text.includes('\n');
  const isSpecial = UNPRINTABLE.test(text) || (!takesTabs && text.includes('\t'));
  if (text.includes('\n')) {
    spend((text.split('\n').length * (position.indent + 4)) / 16);
    if (!isSpecial && !/ (?:\n|$)/.test(text)) return literal(text, position.indent);
  } else if (!isSpecial && !LINE_BREAK.test(text)) {
    const isText = resolvePlain(text) === text && !BASE_60.test(text) && !timestampOf(text);
    if (isText && !INDICATOR.test(text)) return fold(text, '', position);
    if (isText) return fold(text.replaceAll("'", "''"), "'", position);
  }
  return fold(text.replace(ESCAPED, escape), '"', position);
}
