import type { Range } from '../base/text.ts';
import { lineEnd, lineStart } from './lines.ts';

/**
 * Where a range of a scalar's `value` is in the `source` that has that scalar at `scalar`. A literal
 * block has each line as it is, only indented. Any other spelling gives the whole scalar.
 */
export function rangeInScalar(source: string, scalar: Range, value: string, range: Range): Range {
  const lines = source.slice(scalar.start, scalar.end).split('\n');
  function inSource(offset: number): number | undefined {
    // The first line is the block's header.
    const index = value.slice(0, offset).split('\n').length;
    const [line, end] = [lines[index]?.replace(/\r$/, ''), lineEnd(value, offset)];
    if (!line?.endsWith(value.slice(lineStart(value, offset), end))) return undefined;
    const above = lines.slice(0, index).join('\n').length + 1;
    return scalar.start + above + line.length - (end - offset);
  }
  const start = source[scalar.start] === '|' ? inSource(range.start) : undefined;
  if (start === undefined) return { start: scalar.start, end: scalar.end };
  return { start, end: inSource(range.end) ?? scalar.end };
}
