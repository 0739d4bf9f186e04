// A text that the template puts together from several keys, such as an image.
import { valueAt } from '../../base/json.ts';
import { remembered } from '../../base/memo.ts';
import type { Path } from '../../base/path.ts';
import type { Range } from '../../base/text.ts';
import type { ObjectTrace } from '../trace/object-trace.ts';
import { type Proposal, type Setting, spellingsOf, type Wish } from './proposals.ts';

/** A stretch of the text, with the keys that gave it or would. */
interface Part extends Range {
  keys: Path[];
}

const MOST_PARTS = 6;
const IMAGE_TAG = /(?<=:)[^:/@]*(?=@|$)/;

function partsOf(trace: ObjectTrace, path: Path, text: string): Part[] {
  const { node } = trace.nearest(path);
  const start = trace.text.indexOf(text, node.start);
  if (start < 0 || start + text.length > node.end) return [];
  const parts = new Map<string, Part>();
  for (const { link, site, ...span } of trace.spansIn(node)) {
    if (!link?.slot.isValue || site) continue;
    const range = {
      start: Math.max(span.start - start, 0),
      end: Math.min(span.end - start, text.length),
    };
    remembered(parts, `${range.start} ${range.end}`, (): Part => ({
      ...range,
      keys: [],
    })).keys.push(link.slot.path);
  }
  return [...parts.values()].sort((a, b) => a.end - a.start - (b.end - b.start));
}

/** What a part must become for `before` to become `after`, if it alone can do that. */
function replacementOf({ start, end }: Range, before: string, after: string): string | undefined {
  const [head, tail] = [before.slice(0, start), before.slice(end)];
  const fits =
    after.startsWith(head) && after.endsWith(tail) && after.length >= head.length + tail.length;
  return fits ? after.slice(head.length, after.length - tail.length) : undefined;
}

/** Cuts the new text at the same separators as the old, from the left. The last cut is as far right as can be. */
function cutAlike(parts: readonly Part[], before: string, after: string): string[] | undefined {
  const separators = parts.map(({ end }, index) => before.slice(end, parts[index + 1]?.start));
  const [head, tail = ''] = [before.slice(0, parts[0]?.start), separators.pop()];
  let rest = replacementOf({ start: head.length, end: before.length - tail.length }, before, after);
  const texts: string[] = [];
  for (const [index, separator] of separators.entries()) {
    if (rest === undefined) return undefined;
    const isLast = index === separators.length - 1;
    const at: number = isLast ? rest.lastIndexOf(separator) : rest.indexOf(separator);
    // With no separator the part is empty, as a registry can be.
    texts.push(at < 0 ? '' : rest.slice(0, at));
    if (at >= 0) rest = rest.slice(at + separator.length);
  }
  return rest === undefined ? undefined : [...texts, rest];
}

/** `candidates` are keys that may give a part although the trace does not show it. */
export function partProposals(
  trace: ObjectTrace,
  path: Path,
  wish: Wish,
  rank: (keys: Path[]) => Path[],
  candidates: Path[],
): Proposal[] {
  const [before, after] = [valueAt(wish.now, path), valueAt(wish.wanted, path)];
  if (typeof before !== 'string' || typeof after !== 'string') return [];
  const settings = (keys: Path[], text: string | undefined): Setting[] =>
    text === undefined
      ? []
      : rank(keys).flatMap((key) =>
          spellingsOf(text, valueAt(wish.values, key)).map((value) => ({ key, value })),
        );

  const parts = partsOf(trace, path, before);
  const tag = path.at(-1) === 'image' ? IMAGE_TAG.exec(before) : null;
  const tagKeys = candidates.filter((key) => /tag$|version$/i.test(String(key.at(-1))));
  const guessed = tag ? [{ start: tag.index, end: tag.index + tag[0].length, keys: tagKeys }] : [];
  const singles = [...parts, ...guessed].flatMap((part) =>
    settings(part.keys, replacementOf(part, before, after)),
  );

  const apart: Part[] = [];
  for (const part of [...parts, ...guessed]) {
    if (
      part.end > part.start &&
      apart.every(({ start, end }) => part.end <= start || part.start >= end)
    )
      apart.push(part);
  }
  apart.sort((a, b) => a.start - b.start);
  const texts =
    apart.length > 1 && apart.length <= MOST_PARTS ? cutAlike(apart, before, after) : undefined;
  const changed = apart.flatMap((part, index) => {
    const text = texts?.[index];
    return text === undefined || text === before.slice(part.start, part.end)
      ? []
      : [settings(part.keys, text).slice(0, 2)];
  });
  const together = changed.reduce(
    (all: Proposal[], choices) => all.flatMap((some) => choices.map((one) => [...some, one])),
    [[]],
  );
  return [...singles.map((setting) => [setting]), ...(changed.length > 1 ? together : [])];
}
