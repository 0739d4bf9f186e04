import { diffArrays } from 'diff';
import type { Json } from '../base/json.ts';
import { count } from '../base/wording.ts';
import type { Change } from './changes.ts';
import { stringify } from '../yaml/write.ts';

export interface HunkLine {
  type: 'removed' | 'added' | 'same' | 'skipped';
  text: string;
}

const CONTEXT = 2;
const MOST_LINES = 60;

/** Past this many differing lines, the whole value shows as replaced. */
const MOST_EDITS = 500;

const linesOf = (type: HunkLine['type'], texts: string[]) => texts.map((text) => ({ type, text }));
const skipped = (amount: number): HunkLine => ({
  type: 'skipped',
  text: count(amount, 'more line'),
});

function context(texts: string[], isFirst: boolean, isLast: boolean): HunkLine[] {
  // The first line holds the key.
  const head = texts.slice(0, isFirst ? 1 : CONTEXT);
  const tail = isLast ? [] : texts.slice(-CONTEXT);
  const hidden = texts.length - head.length - tail.length;
  if (hidden < 2) return linesOf('same', texts);
  return [...linesOf('same', head), skipped(hidden), ...linesOf('same', tail)];
}

export type ShownChange = Change | (Omit<Change, 'intent'> & { isItem: boolean });

export const isOfItem = (change: ShownChange) =>
  'intent' in change ? typeof change.intent.path.at(-1) === 'number' : change.isItem;

/** A change as the lines of a unified diff. */
export function hunkOf(change: ShownChange): HunkLine[] {
  const { before, after, trail } = change;
  const wrap = (value: Json) => (isOfItem(change) ? [value] : { [trail.at(-1) ?? '']: value });
  const [from = [], to = []] = [before, after].map((value) =>
    value === undefined ? [] : stringify(wrap(value)).slice(0, -1).split('\n'),
  );
  const lines = diffArrays(from, to, { maxEditLength: MOST_EDITS })?.flatMap(
    ({ added, removed, value }, index, parts) =>
      added || removed
        ? linesOf(added ? 'added' : 'removed', value)
        : context(value, index === 0, index === parts.length - 1),
  ) ?? [...linesOf('removed', from), ...linesOf('added', to)];
  if (lines.length <= MOST_LINES) return lines;
  return [...lines.slice(0, MOST_LINES), skipped(lines.length - MOST_LINES)];
}
