import { countWhile } from './collections.ts';

/** Both count from 1. A column counts UTF-16 code units, as editors and SARIF do. */
export interface Position {
  line: number;
  column: number;
}

export function positionFinder(text: string): (offset: number) => Position {
  const firstStart = text.startsWith('\uFEFF') ? 1 : 0;
  const starts = [firstStart];
  let scanned = firstStart;
  return (offset) => {
    const at = Math.max(offset, firstStart);
    while (scanned <= at) {
      scanned = text.indexOf('\n', scanned) + 1 || Infinity;
      starts.push(scanned);
    }
    const line = countWhile(starts, (start) => start <= at);
    return { line, column: at - (starts[line - 1] ?? 0) + 1 };
  };
}
