import { CONTROL_BY_LETTER } from '../../base/go/escapes.ts';
import {
  APOSTROPHE,
  BACKSLASH,
  BLANK,
  BREAK,
  COLON,
  END,
  find,
  FLOW_MARK,
  GAP,
  HASH,
  is,
  KEY_END,
  PIPE,
  QUOTE,
  QUOTED_MARK,
  SPACE,
  TAB,
} from './chars.ts';
import { keyText } from './keys.ts';
import { type Reader, TAB_INDENT } from './reader.ts';
import { FORM, type Id } from './tape.ts';

// These return a scalar's text as its value. `complete` resolves it once the tag is known.

/** Steps over line breaks and indentation, and returns them folded: one break is a space. */
function foldLines(r: Reader, indent: number, first = r.takeBreak()): string {
  let rest = '';
  for (;;) {
    const code = r.skipSpaces();
    if (is(code, BREAK)) rest += r.takeBreak();
    else if (code !== TAB) return first === '\n' ? rest || ' ' : first + rest;
    else if (r.column > indent) r.pos++;
    else r.fail(TAB_INDENT, r.pos, r.pos + 1);
  }
}

/** Reads the rest of a plain scalar's line, and returns the end of its last word. */
function scanPlainLine(r: Reader, stops: number): number {
  const { codes } = r;
  let { pos } = r;
  let end = pos;
  for (;;) {
    const word = pos;
    pos = find(codes, pos, stops);
    while (codes[pos] === COLON && !is(codes[pos + 1], GAP)) pos = find(codes, pos + 1, stops);
    if (pos > word) end = pos;
    if (!is(codes[pos], BLANK)) break;
    while (is(codes[pos], BLANK)) pos++;
    if (codes[pos] === HASH) break;
  }
  r.pos = pos;
  return end;
}

/** `indent` is the column of the enclosing block list or map. */
export function readPlain(r: Reader, indent: number, inFlow: boolean): Id {
  const stops = inFlow ? GAP | KEY_END | FLOW_MARK : GAP | KEY_END;
  const start = r.pos;
  let end = scanPlainLine(r, stops);
  // The values at the top, apiVersion and kind, are compared as often as keys are.
  const isName = r.code === COLON || r.depth === 1;
  let value = isName ? keyText(r.text, r.codes, start, end) : r.text.slice(start, end);
  while (is(r.code, BREAK)) {
    const fold = foldLines(r, indent);
    const line = r.pos;
    const ended = (!inFlow && r.column <= indent) || r.code === HASH || r.atMarker();
    const lineEnd = ended ? line : scanPlainLine(r, stops);
    r.blockAllowed = lineEnd === line;
    if (lineEnd === line) break;
    end = lineEnd;
    value += fold + r.text.slice(line, end);
  }
  return r.tape.add(FORM.plain, start, end, value);
}

const ESCAPES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(CONTROL_BY_LETTER),
  0: '\0',
  '\t': '\t',
  e: '\x1b',
  ' ': ' ',
  '"': '"',
  "'": "'",
  '\\': '\\',
  N: '\x85',
  _: '\xa0',
  L: '\u2028',
  P: '\u2029',
};
const CODE_ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})/y;

function readEscape(r: Reader): string {
  const start = r.pos;
  const letter = r.text.charAt(start + 1);
  if (is(r.codes[start + 1], BREAK)) {
    r.pos++;
    r.takeBreak();
    return foldLines(r, -1, '');
  }
  const simple = ESCAPES[letter];
  if (simple !== undefined) {
    r.pos += 2;
    return simple;
  }
  const escape = r.peek(CODE_ESCAPE);
  if (escape === undefined) {
    const cure = 'Write \\\\ for a backslash, or use single quotes.';
    r.fail(`\\${letter} is not a valid escape inside double quotes. ${cure}`, start, start + 2);
  }
  r.pos += escape.length;
  const point = Number.parseInt(escape.slice(2), 16);
  if (point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff)) {
    r.fail(`${escape} is not a whole character. Write the character itself.`, start, r.pos);
  }
  return String.fromCodePoint(point);
}

export function readQuoted(r: Reader): Id {
  const { text, codes, pos: start, code: quote } = r;
  let value = '';
  let from = ++r.pos;
  for (;;) {
    if (r.code === END) failUnclosedQuote(r, start);
    let pos = (r.pos = find(codes, r.pos, QUOTED_MARK | BREAK));
    const { code } = r;
    if (code === quote) {
      value += text.slice(from, r.pos++);
      if (quote === QUOTE || r.code !== APOSTROPHE) break;
      from = r.pos++;
    } else if (code === BACKSLASH && quote === QUOTE) {
      value += text.slice(from, pos) + readEscape(r);
      from = r.pos;
    } else if (is(code, QUOTED_MARK)) r.pos++;
    else {
      while (pos > from && is(codes[pos - 1], BLANK)) pos--;
      value += text.slice(from, pos) + foldLines(r, -1);
      if (r.atMarker()) failUnclosedQuote(r, start);
      from = r.pos;
    }
  }
  return r.tape.add(quote === QUOTE ? FORM.double : FORM.single, start, r.pos, value);
}

export function failUnclosedQuote(r: Reader, start: number): never {
  r.pos = start;
  r.skipLine();
  r.fail(`This quote is never closed. End the text with ${r.text.charAt(start)}.`, start, r.pos);
}

const BLOCK_HEADER = /[|>](?:[-+][1-9]?|[1-9][-+]?)?/y;

/** Steps over empty lines and up to `width` columns of indentation. */
function skipMargin(r: Reader, width: number): { breaks: string; widest: number } {
  let breaks = '';
  let widest = 0;
  for (;;) {
    while (r.code === SPACE && r.column < width) r.pos++;
    widest = Math.max(widest, r.column);
    if (r.code === TAB && r.column < width) r.fail(TAB_INDENT, r.pos, r.pos + 1);
    if (!is(r.code, BREAK)) return { breaks, widest };
    breaks += r.takeBreak();
  }
}

/** Reads `|` and `>` text. The node ends with its last line of text. */
export function readBlockScalar(r: Reader, indent: number): Id {
  const start = r.pos;
  const literal = r.code === PIPE;
  const header = r.peek(BLOCK_HEADER) ?? '';
  let end = (r.pos += header.length);
  while (is(r.code, BLANK)) r.pos++;
  if (r.code !== HASH && !is(r.code, BREAK)) {
    r.fail(
      `Text after ${header} starts on the next line. Move it there, or quote the value.`,
      start,
    );
  }
  r.skipLine();
  r.takeBreak();

  const stated = Number(header.replace(/\D/g, ''));
  let width = stated ? Math.max(indent, 0) + stated : Infinity;
  let margin = skipMargin(r, width);
  if (!stated) width = Math.max(margin.widest, indent + 1, 1);

  let value = '';
  let lastBreak = '';
  let lastIndented = false;
  while (r.column === width && r.code !== END) {
    const indented = is(r.code, BLANK);
    const folds = !literal && !indented && !lastIndented && lastBreak === '\n';
    const line = r.pos;
    r.skipLine();
    end = r.pos;
    value += (folds ? margin.breaks || ' ' : lastBreak + margin.breaks) + r.text.slice(line, end);
    lastIndented = indented;
    lastBreak = r.takeBreak();
    margin = skipMargin(r, width);
  }
  if (!header.includes('-')) value += lastBreak;
  if (header.includes('+')) value += margin.breaks;
  r.blockAllowed = true;
  return r.tape.add(literal ? FORM.literal : FORM.folded, start, end, value);
}
