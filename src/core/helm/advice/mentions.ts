import { memoByObject } from '../../base/memo.ts';
import { type ChartFile, contentOf } from '../chart/chart-file.ts';

/** What a text could read of the values, whichever of its branches run. */
export interface Mentions {
  /** Each `.Values.a.b`, as `a.b`. What happens to the value there is not known. */
  chains: ReadonlySet<string>;
  /** Each name that could be a key read in another way: `$db.host`, `index $db "host"`. */
  words: ReadonlySet<string>;
}

const ACTION = /\{\{(?!-?\s*\/\*)((?:[^}]|\}(?!\}))*)/g;
const CHAIN = /\.Values\b((?:\.\w+)*)|"Values"/g;
const WORD = /\.(\w+)|"([^"\n]*)"|`([^`]*)`/g;

export function mentionsIn(text: string): Mentions {
  const [chains, words] = [new Set<string>(), new Set<string>()];
  for (const [, action = ''] of text.matchAll(ACTION)) {
    const rest = action.replace(CHAIN, (_all, chain = '') => {
      chains.add(chain.slice(1));
      return '';
    });
    for (const [, field, quoted, raw] of rest.matchAll(WORD)) {
      const word = field ?? quoted ?? raw ?? '';
      for (const part of [word, ...word.split('.')]) words.add(part);
    }
  }
  return { chains, words };
}

export const mentionsInFile = memoByObject((file: ChartFile) => mentionsIn(contentOf(file)));

/** The keys that are named right after a chain such as `a.b`. */
export function namesAfter(all: readonly Mentions[], chain: string): string[] {
  const prefix = chain && `${chain}.`;
  return all
    .flatMap(({ chains }) => [...chains].filter((one) => one.startsWith(prefix)))
    .map((one) => one.slice(prefix.length).split('.')[0] ?? '')
    .filter((name) => name !== '' && name !== 'AsMap');
}
