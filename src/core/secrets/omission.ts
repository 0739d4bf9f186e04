import type { Range, Splice } from '../base/text.ts';
import { isLeftOut, outerStart, type ScalarNode, type YamlNode } from '../yaml/node.ts';
import { LEFT_OUT } from './left-out.ts';

/** A stretch of text that stays out of a link or a log, and the `text` that stands in for it. */
export interface Omission extends Splice {
  /** In words, for the sender. */
  what: string;
}

export const COMMENT = 'Comment';

export const omit = ({ start, end }: Range, what: string, text = LEFT_OUT): Omission => ({
  start,
  end,
  what,
  text,
});

/** A range without the white space at its ends. */
export function trimmed(text: string, { start, end }: Range): Range {
  const inner = text.slice(start, end).trimStart();
  return { start: end - inner.length, end: end - inner.length + inner.trimEnd().length };
}

/** In the order of the text. Where two overlap, the first grows to cover both. */
export function disjoint(omissions: readonly Omission[]): Omission[] {
  const kept: Omission[] = [];
  for (const omission of omissions.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = kept.at(-1);
    if (last && omission.start < last.end) last.end = Math.max(last.end, omission.end);
    else kept.push({ ...omission });
  }
  return kept;
}

/** Unquoted, a password that starts with `!` or `&` reads as a tag or an anchor. */
export const isMisread = ({ properties }: YamlNode) =>
  properties !== undefined && !properties.anchor?.isUsed;

const isQuoted = ({ style }: YamlNode) => style === 'double' || style === 'single';

/** The whole of a value, if anything is written. */
export function omitValue(node: YamlNode, what: string): Omission[] {
  const start = isMisread(node) ? outerStart(node) : node.start;
  const end = isLeftOut(node) ? (node.properties?.end ?? start) : node.end;
  if (end <= start || (node.value === '' && isQuoted(node) && start === node.start)) return [];
  // JSON needs the quotes, and so does what follows a colon with no space.
  const isBare =
    node.kind === 'scalar' && node.style !== 'double' && typeof node.value === 'string';
  return [omit({ start, end }, what, isBare ? LEFT_OUT : `"${LEFT_OUT}"`)];
}

/** What spells one character of a value that is not white space, or else white space. */
const SPELLINGS = {
  double: /(?<space>\\[\s_tnrvfLP])|\\(?:x..|u.{4}|U.{8}|.)|\S/g,
  single: /''|\S/g,
  plain: /\S/g,
};

/** Where each character of a value that is not white space is written. */
function spellingOf(node: ScalarNode, text: string): Range[] {
  const { start, end, style } = node;
  const quotes = Number(isQuoted(node));
  const isBlock = style === 'literal' || style === 'folded';
  const from = isBlock ? text.indexOf('\n', start) : start + quotes;
  const body = text.slice(from, end - quotes);
  return Array.from(
    body.matchAll(SPELLINGS[style === 'double' || style === 'single' ? style : 'plain']),
  )
    .filter(({ groups }) => !groups?.space)
    .map(({ index, 0: spelt }) => ({ start: from + index, end: from + index + spelt.length }));
}

function respelt(added: string, { style }: ScalarNode, margin: () => string): string | undefined {
  if (style === 'double') return JSON.stringify(added).slice(1, -1);
  if (style === 'literal') return added.replaceAll('\n', () => `\n${margin()}`);
  if (added.includes('\n')) return undefined;
  if (style === 'single') return added.replaceAll("'", "''");
  return style === 'folded' || added === LEFT_OUT ? added : undefined;
}

/** Carries omissions from the value of a string to where it is written. Failing that, it all goes. */
export function omitInside(node: ScalarNode, text: string, inner: readonly Omission[]): Omission[] {
  const [first] = inner;
  if (!first) return [];
  const offsets = Array.from(String(node.value).matchAll(/\S/g), ({ index }) => index);
  const spelling = node.properties?.tag === '!!binary' ? [] : spellingOf(node, text);
  if (spelling.length !== offsets.length) return omitValue(node, first.what);
  const written = new Map(offsets.map((offset, index) => [offset, spelling[index]]));
  const margin = () => /\n( *)\S/.exec(text.slice(node.start, node.end))?.[1] ?? '';
  const carried: Omission[] = [];
  for (const omission of inner) {
    const { start, end } = trimmed(String(node.value), omission);
    const [from, to] = [written.get(start), written.get(end - 1)];
    const added = respelt(omission.text, node, margin);
    if (!from || !to || added === undefined) return omitValue(node, omission.what);
    carried.push(omit({ start: from.start, end: to.end }, omission.what, added));
  }
  return carried;
}
