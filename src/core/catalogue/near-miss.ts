// A name that the catalogue lacks may be a slip, or may come from another release. Only a slip is an error.
import { distance } from 'fastest-levenshtein';

const bare = (name: string) => name.toLowerCase().replace(/[-_]/g, '');
const withoutDigits = (name: string) => name.replace(/\d/g, '');

/** In a shorter name, one letter more or less makes another word, as in `Lt` and `Lte`. */
const SHORTEST = 5;

function hasNeighboursSwapped(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2) === b;
}

function isSlip(typed: string, meant: string): boolean {
  if (typed === meant || hasNeighboursSwapped(typed, meant)) return true;
  // `sigv4` and `sigv5` are a series.
  if (withoutDigits(typed) === withoutDigits(meant)) return false;
  return Math.max(typed.length, meant.length) >= SHORTEST && distance(typed, meant) === 1;
}

/** The name that differs only in case and separators, or by one keystroke. */
export function slipOf(typed: string, names: readonly string[]): string | undefined {
  const plain = bare(typed);
  return (
    names.find((name) => bare(name) === plain) ??
    names.find((name) => Math.abs(name.length - typed.length) < 3 && isSlip(plain, bare(name)))
  );
}

/** Projects often add the plural of a field, and later remove the singular. */
export const differsInNumber = (a: string, b: string) => a === `${b}s` || b === `${a}s`;
