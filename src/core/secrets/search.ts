import { remembered } from '../base/memo.ts';
import type { Range } from '../base/text.ts';

/** Shorter ones would be found in any text. */
export const SHORTEST_SECRET = 4;

/** Makes a search for some texts within others, whose time does not grow with their number. */
export function searchFor(texts: Iterable<string>): (within: string) => Generator<Range> {
  const wanted = new Set(texts);
  const lengthsByStart = new Map<string, Set<number>>();
  for (const text of wanted)
    remembered(lengthsByStart, text.slice(0, SHORTEST_SECRET), () => new Set()).add(text.length);
  return function* (within) {
    for (let start = 0; wanted.size > 0 && start + SHORTEST_SECRET <= within.length; start++) {
      for (const length of lengthsByStart.get(within.slice(start, start + SHORTEST_SECRET)) ?? []) {
        const end = start + length;
        if (end <= within.length && wanted.has(within.slice(start, end))) yield { start, end };
      }
    }
  };
}
