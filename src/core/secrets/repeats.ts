import { textOfBase64 } from '../base/base64.ts';
import type { SourceFile } from '../render/tree.ts';
import { isTellingName, isWordy } from './names.ts';
import { disjoint, omit, type Omission } from './omission.ts';

const WORD = /[^\s"'`=:,;@/\\()[\]{}<>]{6,}/g;

function spellingsOf(written: string): string[] {
  const value = written.replace(/^(["'])(.*)\1$/, '$2');
  const decoded = value.length < 200 && textOfBase64(value);
  return decoded ? [value, decoded.trim()] : [value];
}

/** A password that one place gives away also stays out where nothing does. */
export function withRepeats(
  found: ReadonlyMap<SourceFile, Omission[]>,
): Map<SourceFile, Omission[]> {
  const known = new Map<string, string>();
  for (const [{ text }, omissions] of found) {
    for (const { start, end, what } of omissions) {
      if (!isTellingName(what.split(' ', 1).join())) continue;
      for (const value of spellingsOf(text.slice(start, end)))
        if (!isWordy(value) && /[a-z]/i.test(value)) known.set(value, `A copy of ${what}`);
    }
  }
  const repeatsIn = (text: string) =>
    [...(known.size > 0 ? text.matchAll(WORD) : [])].flatMap(({ index, 0: word }) => {
      const what = known.get(word);
      return what ? [omit({ start: index, end: index + word.length }, what)] : [];
    });
  return new Map(
    [...found].map(([file, omissions]) => [
      file,
      disjoint([...omissions, ...repeatsIn(file.text)]),
    ]),
  );
}
