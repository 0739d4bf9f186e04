import { sum } from '../../core/base/collections.ts';
import type { Action, ActionGroup } from '../../ui/controls/action.ts';
import { wordsIn } from '../../ui/lists/search.ts';

/** How many of a group's actions show: a taste before anything is typed, and more after. */
const MOST_UNASKED = 6;
const MOST_FOUND = 30;

const NO_MATCH = Infinity;

/** Lower is better: a whole word of the label, the start of one, part of one, the small print. */
function distance(word: string, { label, description = '' }: Action, group: string): number {
  const padded = ` ${label.toLowerCase()} `;
  if (padded.includes(` ${word} `)) return 0;
  if (padded.includes(` ${word}`)) return 1;
  if (padded.includes(word)) return 2;
  return `${group} ${description}`.toLowerCase().includes(word) ? 3 : NO_MATCH;
}

/** The actions in which every word of `query` occurs, the best first. */
export function search(
  groups: readonly ActionGroup[],
  query: string,
  isWhole = false,
): ActionGroup[] {
  const words = wordsIn(query);
  const most = isWhole ? Infinity : words.length === 0 ? MOST_UNASKED : MOST_FOUND;
  const found = groups.map(({ label, actions }) => {
    const matches = actions
      .map((action) => ({
        action,
        rank: sum(words, (word) => distance(word, action, label)),
      }))
      .filter(({ rank }) => rank !== NO_MATCH)
      .sort((a, b) => a.rank - b.rank)
      .slice(0, most);
    return {
      label,
      actions: matches.map(({ action }) => action),
      best: matches[0]?.rank ?? NO_MATCH,
    };
  });
  return found.filter(({ best }) => best !== NO_MATCH).sort((a, b) => a.best - b.best);
}
