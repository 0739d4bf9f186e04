import { memoByText } from './memo.ts';

/** A name without case and separators, and that with each one character left out. */
function spell(name: string): string[] {
  const bare = name.toLowerCase().replace(/[-_.]/g, '');
  if (bare.length < 3 || bare.length > 63) return [bare];
  const spellings = [bare];
  for (let i = 0; i < bare.length; i++) spellings.push(bare.slice(0, i) + bare.slice(i + 1));
  return spellings;
}

const spellingsOf = memoByText(spell);

/** `web-1` and `web-2`, or `zone-a` and `zone-b`, are a series and not a slip. */
function areSiblings(a: string, b: string): boolean {
  const stem = (name: string) => name.replace(/\d+|\b[a-z]{1,2}\b/g, '').replace(/[-_.]+/g, '');
  const bare = (name: string) => name.replace(/[-_.]/g, '');
  return stem(a) === stem(b) && bare(a) !== bare(b);
}

function isSlip(typed: string, meant: string): boolean {
  if (typed === meant || areSiblings(typed, meant)) return false;
  // In a short name, one different letter makes another word.
  const letters = (name: string) => Array.from(name.toLowerCase()).sort().join('');
  return typed.length > 4 || typed.length !== meant.length || letters(typed) === letters(meant);
}

/** Finds the name that is one keystroke from the one typed. */
export type SlipIndex = (typed: string) => string | undefined;

/** Two such names share a spelling, so a search does not compare with every name. */
export function createSlipIndex(names: Iterable<string>): SlipIndex {
  const bySpelling = new Map<string, string>();
  for (const name of names)
    for (const spelling of spellingsOf(name)) bySpelling.set(spelling, name);
  return (typed) =>
    spellingsOf(typed)
      .map((spelling) => bySpelling.get(spelling))
      .find((name) => name !== undefined && isSlip(typed, name));
}
