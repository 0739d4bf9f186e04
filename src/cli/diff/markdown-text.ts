// Users' text in Markdown. Backslashes stop neither mentions nor links, and code does.
import { printable } from '../printable.ts';
import { shortened } from './lines.ts';

const PLAIN_WORD = /^[“(]?\p{L}[\p{L}’']*(?:-\p{L}+)*[”.,;:)]*$|^\d{1,6}[.,]?$/u;
const LONGEST_SENTENCE = 1000;

/** Marks that turn the direction of writing could make a line read as another. */
const inOneLine = (text: string) =>
  printable(text).replaceAll(/[\u2028\u2029\u202a-\u202e\u2066-\u2069]/g, '\ufffd');

/** More backticks than the text has in a row. */
const fenceFor = (text: string, least: number) =>
  '`'.repeat(
    (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least),
  );

export function code(written: string): string {
  const text = inOneLine(shortened(written));
  const [fence, gap] = [fenceFor(text, 1), text.includes('`') || !text.trim() ? ' ' : ''];
  return fence + gap + text + gap + fence;
}

/** A table ends a cell at a bar, even inside code. */
export const cell = (text: string) => code(text.replaceAll('|', '¦'));

/** Our sentences quote users, so each word that is more than letters is set as code. */
export const prose = (text: string) =>
  inOneLine(shortened(text, LONGEST_SENTENCE)).replaceAll(/\S+/g, (word) => {
    if (PLAIN_WORD.test(word)) return word;
    const [, start = '', inner = '', end = ''] = /^(“?)(.+?)(”?[.,]?)$/su.exec(word) ?? [];
    return start + code(inner) + end;
  });

/** For a fold's title, which is HTML. */
export const htmlCode = (text: string) =>
  `<code>${inOneLine(shortened(text)).replaceAll(/[^\p{L}\d /.()-]/gu, (mark) => `&#${mark.codePointAt(0)};`)}</code>`;

export function block(language: string, lines: readonly string[]): string {
  const text = lines.map(inOneLine).join('\n');
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}
