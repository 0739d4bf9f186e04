import { RE2JS, RE2JSException } from 're2js';
import { memoByText } from '../memo.ts';
import { spend, Undecided } from './budget.ts';

const MAX_PATTERN_LENGTH = 20_000;
/** RE2 takes at most one step for each character and instruction; so many make a unit of work. */
const STEPS_PER_UNIT = 40;

/** Null if the text is not a pattern. */
export const compilePattern = memoByText((pattern) => {
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    if (error instanceof RE2JSException) return null;
    throw error;
  }
});

/** A pattern as Go reads it, paid up for one pass over `text`; null if it is not one. */
export function patternFor(pattern: string, text: string): RE2JS | null {
  if (pattern.length > MAX_PATTERN_LENGTH) throw new Undecided('the pattern is too long');
  const compiled = compilePattern(pattern);
  const size = Math.max(compiled?.programSize() ?? 0, pattern.length);
  spend((text.length * size) / STEPS_PER_UNIT);
  return compiled;
}

export const isBrokenPattern = (pattern: string) =>
  pattern.length <= MAX_PATTERN_LENGTH && compilePattern(pattern) === null;
