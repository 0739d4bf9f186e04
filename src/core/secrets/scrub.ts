// A template can print a value into any message, far from where it is written, as `fail` does.
import { textToBase64 } from '../base/base64.ts';
import { memoByObject } from '../base/memo.ts';
import { applySplices } from '../base/text.ts';
import type { SourceFile } from '../render/tree.ts';
import { COMMENT, type Omission } from './omission.ts';
import { searchFor, SHORTEST_SECRET } from './search.ts';

export const MASK = '…';
const WORD = /[\p{L}\d]+/gu;
/** With the mark of a quotation that was cut short. */
const PRINTED_WORD = /[\p{L}\d]+…?/gu;

export const wordsIn = (text: string) => text.match(WORD) ?? [];

export interface SearchedFile {
  file: SourceFile;
  omissions: readonly Omission[];
}

/** The words that a link would show of a file. */
export const sharedWordsOf = memoByObject(
  ({ file, omissions }: SearchedFile) => new Set(wordsIn(applySplices(file.text, omissions))),
);

const valuesOf = memoByObject(({ file, omissions }: SearchedFile) =>
  omissions
    .filter(({ what }) => what !== COMMENT)
    .map(({ start, end }) => file.text.slice(start, end).replace(/^(["'])(.*)\1$/s, '$2'))
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .flatMap((value) => [value, textToBase64(value)]),
);

const secretsOf = memoByObject((searched: readonly SearchedFile[]) => {
  const values = searched.flatMap(valuesOf);
  return { search: searchFor(values), words: new Set(values.flatMap(wordsIn)) };
});

/**
 * Masks the values that `searched` hold, but no word that is shown elsewhere anyway. Outside their
 * quotations, our own sentences may share a word with one by chance.
 */
export function scrub(
  text: string,
  searched: readonly SearchedFile[],
  isOurs: boolean,
  isShown: (word: string) => boolean,
): string {
  const { search, words } = secretsOf(searched);
  const isTelling = (word: string) =>
    word.length >= SHORTEST_SECRET &&
    !searched.some((one) => sharedWordsOf(one).has(word)) &&
    !isShown(word);
  const isSecret = (word: string) =>
    word.endsWith('…')
      ? [...words].some((one) => one.startsWith(word.slice(0, -1)))
      : words.has(word);
  const withoutWords = (part: string) =>
    part.replaceAll(PRINTED_WORD, (word) => (isSecret(word) && isTelling(word) ? MASK : word));
  return Array.from(search(text), ({ start, end }) => text.slice(start, end))
    .filter(isTelling)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, value) => rest.replaceAll(value, MASK), text)
    .replace(isOurs ? /“.*”/s : /.*/s, withoutWords);
}
