import type { Finding } from '../base/finding.ts';
import { valueAt } from '../base/json.ts';
import type { Range } from '../base/text.ts';
import { locate, pathAt } from './locate.ts';
import type { Root } from './parse/piece.ts';

// What word processors, chat tools and web pages put into pasted text, and YAML reads as letters.

export const ZERO_WIDTH = /[\u00ad\u200b-\u200f\u2060\ufeff]/;
const SUSPECT = new RegExp(`[“‘„]|${ZERO_WIDTH.source}`, 'g');
const IN_CURLY_QUOTES = /^(?:[“„]([^“”"\n]*)[”“"]|‘([^‘’'\n]*)[’'])$/;

/** Anywhere else, as in prose, an emoji or another script, it may be meant. */
const ASCII_WORD = /^[!-~]+$/;

/** Each takes a search of the document. */
const MOST_LOOKS = 100;

function advice(
  reason: string,
  message: string,
  range: Range,
  title: string,
  text: string,
): Finding {
  const fixes = [{ title, safe: false, splices: [{ ...range, text }] }];
  return { source: 'advice', field: '', reason, message, path: [], range, fixes };
}

function adviseAt(text: string, at: number, range: Range): Finding | undefined {
  const written = text.slice(range.start, range.end);
  const [, double, single] = (at === range.start && IN_CURLY_QUOTES.exec(written)) || [];
  const inner = double ?? single;
  if (inner !== undefined) {
    const message =
      'These are typographic quotes, which YAML keeps as part of the text. Use straight ones.';
    const straight = double === undefined ? `'${inner}'` : `"${inner.replaceAll('\\', '\\\\')}"`;
    return advice('TypographicQuotes', message, range, 'Use straight quotes', straight);
  }
  const cleaned = written.split(ZERO_WIDTH).join('');
  if (written.search(ZERO_WIDTH) !== at - range.start || !ASCII_WORD.test(cleaned))
    return undefined;
  const message =
    'This holds a zero-width space or another invisible character, which YAML reads as a letter.';
  return advice('InvisibleCharacter', message, range, 'Remove the invisible character', cleaned);
}

export function adviseOnLookalikes(text: string, roots: readonly Root[]): Finding[] {
  const findings: Finding[] = [];
  if (text.search(SUSPECT) < 0) return findings;
  let looks = MOST_LOOKS;
  let seen = 0;
  for (const { index } of text.matchAll(SUSPECT)) {
    if (index < seen) continue;
    if (looks-- === 0) break;
    const root = roots.find(({ node }) => node.start <= index && index < node.end)?.node;
    if (!root) continue;
    const path = pathAt(root, index);
    const range = [locate(root, path, true), locate(root, path)].find(
      ({ start, end }) => start <= index && index < end,
    );
    // Only the first suspect in a text can be the cause. A map's range holds other texts.
    if (range && typeof valueAt(root.value, path) === 'string') seen = range.end;
    const found = range && adviseAt(text, index, range);
    if (found) findings.push(found);
  }
  return findings;
}
