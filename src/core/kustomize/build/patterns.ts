import { compilePattern } from '../../base/go/patterns.ts';
import { memoByText } from '../../base/memo.ts';
import { quoted } from '../../base/wording.ts';
import type { Spot } from '../trace/spot.ts';
import { fail } from './fault.ts';

/** Such a pattern means the same to JavaScript's engine, which starts far sooner than Go's. */
const PLAIN = /^[\w./:@= -]*$/;

/** Compiles users' patterns between two fixed parts. Null for a text that is no pattern. */
export const patternsBetween = (before: string, after: string) =>
  memoByText((pattern): { test(text: string): boolean } | null => {
    const source = before + pattern + after;
    return PLAIN.test(pattern) ? new RegExp(source) : compilePattern(source);
  });

export const wholePattern = patternsBetween('^(?:', ')$');

export const refusePattern = (at: Spot, pattern: string) =>
  fail(at, `${quoted(pattern)} is read as a regular expression, and is not one.`);
