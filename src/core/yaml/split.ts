import { LIMITS } from '../base/limits.ts';
import type { Range } from '../base/text.ts';

/**
 * Cuts a file where kubectl does: at each line that starts with `---`. The pieces cover the whole
 * text, and each keeps the separator line before it. So only a file's first piece can start with
 * `{`, which is when kubectl tries JSON, and a piece's text alone says how to read it.
 */
export function splitDocuments(text: string): Range[] {
  const pieces: Range[] = [];
  let start = 0;
  for (let at = text.indexOf('---', 1); at >= 0; at = text.indexOf('---', at + 3)) {
    if (text[at - 1] !== '\n') continue;
    if (start === 0 && startsJsonStream(text, at)) break;
    pieces.push({ start, end: at });
    start = at;
    // One piece past the limit is enough for `checkDocumentCount` to refuse the file.
    if (pieces.length === LIMITS.fileDocuments) break;
  }
  pieces.push({ start, end: text.length });
  return pieces;
}

/**
 * Whether a piece is only `---`, `...` and comments. YAML cannot start with `...`, but kubectl
 * hands it the `---` that opens a file, so there, and only there, this is an empty document.
 */
export function isOnlyMarkers(text: string): boolean {
  return /^---\s+\.\.\.\s*$/.test(text.replace(/(?<=^|\s)#.*/g, ''));
}

/** After two JSON objects kubectl no longer looks for separators. */
function startsJsonStream(text: string, end: number): boolean {
  if (!/^\s*\{/.test(text)) return false;
  let depth = 0;
  let objects = 0;
  let quoted = false;
  for (let at = 0; at < end; at++) {
    const char = text.charAt(at);
    if (char === '"') quoted = !quoted;
    else if (quoted) at += char === '\\' ? 1 : 0;
    else if (char === '{') depth++;
    else if (char === '}' && --depth === 0 && ++objects === 2) return true;
    else if (char === '#') return false;
  }
  return false;
}

/** False for text with nothing but separators, comments and white space. */
export function hasContent(text: string): boolean {
  return /^(?!---)[ \t\uFEFF]*[^\s#]/m.test(text);
}
