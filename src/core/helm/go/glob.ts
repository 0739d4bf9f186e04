import type { RE2JS } from 're2js';
import { compilePattern } from '../../base/go/patterns.ts';

const PARTS = /\\(.)|\[([!^]?)((?:\\.|[^\]\\])+)\]|\*\*|./gsu;

const literally = (text: string) =>
  text.replace(/[^\w\P{ASCII}]/gu, (char) => `\\x{${char.charCodeAt(0).toString(16)}}`);

/**
 * A pattern for file names, or null if it is not one. `.helmignore` has those of Go's
 * `filepath.Match`; `.Files.Glob` has extended ones, with `**`, `{a,b}` and `[!a]`.
 */
export function compileGlob(glob: string, isExtended: boolean): RE2JS | null {
  let braces = 0;
  const source = glob.replace(PARTS, (part, escaped?: string, mark?: string, members = '') => {
    if (mark !== undefined) {
      const listed = members.replace(/\\(.)|[^-]/gsu, (char: string, bare?: string) =>
        literally(bare ?? char),
      );
      return `[${mark === (isExtended ? '!' : '^') ? '^' : literally(mark)}${listed}]`;
    }
    if (part === '**') return '.*';
    if (part === '*' || part === '?') return part === '*' ? '[^/]*' : '[^/]';
    if (part === '[' || part === '\\') return '(';
    if (isExtended && part === '{') return (braces++, '(?:');
    if (braces > 0 && part === ',') return '|';
    if (braces > 0 && part === '}') return (braces--, ')');
    return literally(escaped ?? part);
  });
  return compilePattern(`(?s)${source}`);
}
