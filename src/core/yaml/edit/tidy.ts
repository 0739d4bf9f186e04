import type { Splice } from '../../base/text.ts';
import { withLineEnds } from '../lines.ts';

/** An editor cannot place an offset inside a CRLF or a surrogate pair. */
function splitsPair(text: string, offset: number): boolean {
  return /^(?:\r\n|[\ud800-\udbff][\udc00-\udfff])/.test(
    text.slice(Math.max(offset - 1, 0), offset + 1),
  );
}

/** Leaves out what a splice would replace by the same. */
export function narrow(text: string, splice: Splice): Splice {
  const most = Math.min(splice.end - splice.start, splice.text.length);
  let head = 0;
  while (head < most && text[splice.start + head] === splice.text[head]) head++;
  if (head > 0 && splitsPair(text, splice.start + head)) head--;
  let tail = 0;
  while (tail < most - head && text[splice.end - tail - 1] === splice.text.at(-tail - 1)) tail++;
  if (tail > 0 && splitsPair(text, splice.end - tail)) tail--;
  const kept = splice.text.slice(head, splice.text.length - tail);
  return { start: splice.start + head, end: splice.end - tail, text: kept };
}

/** The least splice that makes one text into another. */
export const spliceBetween = (before: string, after: string) =>
  narrow(before, { start: 0, end: before.length, text: after });

/** Sorts splices, and joins those that touch. */
export function join(splices: readonly Splice[]): Splice[] {
  const joined: Splice[] = [];
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = joined.at(-1);
    if (!last || last.end < splice.start) joined.push({ ...splice });
    else
      Object.assign(last, { end: Math.max(last.end, splice.end), text: last.text + splice.text });
  }
  return joined;
}

/** Joins and narrows splices, and gives them the text's line ends. */
export function tidy(text: string, splices: readonly Splice[]): Splice[] {
  const convert = withLineEnds(text);
  return join(splices)
    .map((splice) => narrow(text, { ...splice, text: convert(splice.text) }))
    .filter((splice) => splice.end > splice.start || splice.text !== '');
}
