import type { RE2JS } from 're2js';
import { own } from '../../base/json.ts';
import { quoted } from '../../base/wording.ts';
import { compilePattern } from '../../base/go/patterns.ts';
import { spend, spendOnce, spendOnText } from '../go/budget.ts';
import { fail, orElse } from '../go/failure.ts';
import { nilList, stringList } from '../go/value.ts';
import { fn, type Functions } from '../template/signature.ts';

const STEPS_PER_MILLISECOND = 6000;

/** Paid up for one pass over `text`, which is quick if it is a search for a word. */
function compiled(pattern: string, text: string): RE2JS {
  spend(10);
  spendOnce(pattern, 200 + pattern.length * 20 + (/\\p|\(\?i/i.test(pattern) ? 2000 : 0));
  const regex =
    compilePattern(pattern) ?? fail(`${quoted(pattern)} is not a pattern that Go can read.`);
  spendOnce(`size of ${pattern}`, regex.programSize() * 10);
  const isNearlyLiteral = /^[^*+?{|[(\\.]{8}[^*+?{|[(\\]*$/.test(pattern);
  spend(
    text.length *
      (isNearlyLiteral ? pattern.split('.').length / 16 : 0.5 + regex.programSize() / 16),
  );
  return regex;
}

interface Match {
  start: number;
  end: number;
  group: (name: string) => string;
}

/** Go skips an empty match right after another match. A match is good until the next is asked for. */
function* matchesIn(pattern: string, text: string, most = -1): Iterable<Match> {
  const regex = compiled(pattern, text);
  const matcher = regex.matcher(text);
  const group = (name: string) => {
    const index = /^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : own(regex.namedGroups(), name);
    return index === undefined || index > regex.groupCount() ? '' : (matcher.group(index) ?? '');
  };
  const mayReadAhead = text.length > 1000 && /[|?]|\)[*+{]/.test(pattern);
  let [from, lastEnd, began] = [0, -1, performance.now()];
  for (let left = most; left !== 0 && from <= text.length && matcher.find(from);) {
    const [start, end] = [matcher.start(), matcher.end()];
    // A search may have read far past its match, which only the time it took can show.
    const unseen = mayReadAhead
      ? Math.min(text.length - end, (performance.now() - began) * STEPS_PER_MILLISECOND)
      : 0;
    spend(10 + unseen);
    if (mayReadAhead) began = performance.now();
    from = end > start ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
    if (end === lastEnd) continue;
    lastEnd = end;
    left--;
    yield { start, end, group };
  }
}

function replaceAll(pattern: string, text: string, replacement: (match: Match) => string): string {
  let [result, copied] = ['', 0];
  for (const match of matchesIn(pattern, text)) {
    const added = replacement(match);
    spendOnText(added.length);
    result += text.slice(copied, match.start) + added;
    copied = match.end;
  }
  return result + text.slice(copied);
}

function expand(layout: string, { group }: Match): string {
  return layout.replace(/\$(?:\$|(\w+)|\{(\w+)\})/g, (_all, bare?: string, braced?: string) => {
    const name = bare ?? braced;
    const text = name ? group(name) : '$';
    spendOnText(32 + text.length);
    return text;
  });
}

function findAll(pattern: string, text: string, most: number): string[] {
  return Array.from(matchesIn(pattern, text, most), ({ start, end }) => text.slice(start, end));
}

function split(pattern: string, text: string, most: number) {
  const parts: string[] = [];
  let [copied, lastStart] = [0, 0];
  for (const { start, end } of matchesIn(pattern, text, most)) {
    if (parts.length === most - 1 && most > 0) break;
    if (end > 0) parts.push(text.slice(copied, start));
    [copied, lastStart] = [end, start];
  }
  if (most === 0) return nilList('[]string');
  if (pattern && !text) return stringList(['']);
  return stringList(lastStart === text.length ? parts : [...parts, text.slice(copied)]);
}

const matches = (pattern: string, text: string) => compiled(pattern, text).test(text);

/** Each has a `must` twin. */
export const FAILING_PATTERNS: Functions = {
  regexFind: fn('string string', (pattern, text) => findAll(pattern, text, 1)[0] ?? ''),
  regexFindAll: fn('string string int', (pattern, text, most) => {
    const found = findAll(pattern, text, most);
    return found.length > 0 ? stringList(found) : nilList('[]string');
  }),
  regexReplaceAll: fn('string string string', (pattern, text, layout) =>
    replaceAll(pattern, text, (match) => expand(layout, match)),
  ),
  regexReplaceAllLiteral: fn('string string string', (pattern, text, added) =>
    replaceAll(pattern, text, () => added),
  ),
  regexSplit: fn('string string int', split),
};

export const PATTERNS: Functions = {
  regexMatch: fn('string string', (pattern, text) =>
    orElse(
      () => matches(pattern, text),
      () => false,
    ),
  ),
  mustRegexMatch: fn('string string', matches),
  regexQuoteMeta: fn('string', (text) =>
    text.replace(/[\\.+*?()|[\]{}^$]/g, (char) => (spend(1), `\\${char}`)),
  ),
};
