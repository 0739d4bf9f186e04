import type { Range } from '../base/text.ts';
import { lineEnd, lineStart } from '../yaml/lines.ts';

const OPENING = /^( *(?:- +)?)patch: *\|[-+]?\s*(?:#.*)?$/;

const indentOf = (line: string) => line.search(/[^ ]|$/);

/** The lines of the `patch: |` block that an offset is in. With their indentation, they read as a document. */
export function inlinePatchAt(text: string, offset: number): Range | undefined {
  let start = lineStart(text, offset);
  let least = indentOf(text.slice(start, offset));
  while (start > 0 && least > 0) {
    const above = lineStart(text, start - 1);
    const line = text.slice(above, lineEnd(text, above));
    const column = OPENING.exec(line)?.[1]?.length;
    if (column !== undefined && column < least) {
      const next = new RegExp(`\\n {0,${column}}\\S`).exec(text.slice(offset));
      return { start, end: next ? offset + next.index + 1 : text.length };
    }
    if (line.trim()) least = Math.min(least, indentOf(line));
    start = above;
  }
  return undefined;
}
