import { structuredPatch, type StructuredPatchHunk } from 'diff';

const CONTEXT = 3;
/** Past this many differing lines, finding the fewest takes long, and all are replaced. */
const MOST_EDITS = 2000;

function allLines(sign: string, text: string): string[] {
  const lines = text.split('\n').map((line) => sign + line);
  return lines.at(-1) === sign
    ? lines.slice(0, -1)
    : [...lines, String.raw`\ No newline at end of file`];
}

function replaceAll(before: string, after: string): StructuredPatchHunk {
  const lines = [...allLines('-', before), ...allLines('+', after)];
  const marked = (sign: string) => lines.filter((line) => line.startsWith(sign)).length;
  return { oldStart: 1, oldLines: marked('-'), newStart: 1, newLines: marked('+'), lines };
}

const span = (start: number, lines: number) => `${lines === 0 ? start - 1 : start},${lines}`;

/** The lines of a unified diff, from the first `@@` on. */
export function hunksBetween(before: string, after: string): string[] {
  const options = { context: CONTEXT, maxEditLength: MOST_EDITS };
  const patch = structuredPatch('', '', before, after, '', '', options);
  return (patch?.hunks ?? [replaceAll(before, after)]).flatMap((hunk) => [
    `@@ -${span(hunk.oldStart, hunk.oldLines)} +${span(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
}
