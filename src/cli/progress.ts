import { printable } from './printable.ts';

const QUIET_MS = 700;
const REDRAW_MS = 80;
const CLEAR_LINE = '\r\x1b[K';

/** One line on a terminal, once a run has proved long. Rendering never yields, so no timer could draw it. */
export function createProgress() {
  const isWanted = process.stderr.isTTY && process.env.TERM !== 'dumb';
  let [due, isShown] = [performance.now() + QUIET_MS, false];
  function clear(): void {
    if (isShown) process.stderr.write(CLEAR_LINE);
    isShown = false;
  }
  return {
    clear,
    show(doing: string): void {
      if (!isWanted || performance.now() < due) return;
      [due, isShown] = [performance.now() + REDRAW_MS, true];
      const room = (process.stderr.columns || 80) - 2;
      process.stderr.write(`${CLEAR_LINE}${printable(doing).slice(0, room)}…`);
    },
  };
}
