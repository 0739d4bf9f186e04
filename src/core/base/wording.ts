import { distance } from 'fastest-levenshtein';

/** A user's value inside a message, cut short if it is long. */
export function quoted(value: string): string {
  return `“${value.length > 60 ? `${value.slice(0, 57)}…` : value}”`;
}

/** `a, b or c` */
export function listOf(words: readonly string[], conjunction: 'or' | 'and' = 'or'): string {
  if (words.length < 2) return words.join('');
  return `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}

/** `20,000`. `toLocaleString` would add a tenth to the command line's start-up. */
export const grouped = (amount: number) => String(amount).replace(/\B(?=(\d{3})+$)/g, ',');

/** `1 port`, `2 ports` */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(amount)} ${amount === 1 ? noun : plural}`;
}

/** `a, b, c and 2 others`, where `names` are the first of `total`. */
export function someOf(names: readonly string[], total = names.length, other = 'other'): string {
  const named = names.slice(0, 3);
  return listOf(
    total > named.length ? [...named, count(total - named.length, other)] : named,
    'and',
  );
}

/** The candidate that `word` is most likely a slip for, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let best: string | undefined;
  let allowed = Math.min(3, Math.floor((typed.length + 2) / 4));
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) > allowed) continue;
    const edits = distance(typed, candidate.toLowerCase());
    if (edits > allowed) continue;
    best = candidate;
    allowed = edits - 1;
  }
  return best;
}

/** A sentence to put after another, if there is a guess. */
export const didYouMean = (meant: string | undefined) => (meant ? ` Did you mean ${meant}?` : '');
