import { spend } from '../go/budget.ts';
import { isAscii, isSpace, STRAY_BYTES } from '../go/bytes.ts';
import { runesOf } from '../go/format.ts';
import { fn, type Functions } from '../template/signature.ts';

/** Go maps one character to one, so `ß` stays as it is. */
function mapLetters(text: string, change: (text: string) => string): string {
  if (isAscii(text)) return change(text);
  return runesOf(text.replace(STRAY_BYTES, '\ufffd'))
    .map((char) => (change(char).length === char.length ? change(char) : char))
    .join('');
}

const upper = (text: string) => mapLetters(text, (part) => part.toUpperCase());
const lower = (text: string) => mapLetters(text, (part) => part.toLowerCase());
const isUpper = (char: string) => /\p{Lu}/u.test(char);
const isConnector = (char: string) => char === '-' || char === '_' || isSpace(char);

const WORD =
  /(?<connector>[-_\p{White_Space}]+)|(?<mark>\p{P}+)|(?<number>\p{N}+)|(?<letters>\p{Lu}+(?=\p{Lu}(?!\p{Lu}|\p{Script=Han})\p{L})|\p{Lu}{2,}|\p{Lu}?(?:(?!\p{Lu}|\p{Script=Han})\p{L})+|\p{Lu})|(?:\p{Script=Han}|[^\p{L}\p{N}\p{P}\p{White_Space}])+/gu;

/** Matches xstrings, which keeps a number with the small letters after it, else with the word before. */
function joinWords(text: string, connector: string): string {
  spend(text.length * 4);
  const words = Array.from(text.matchAll(WORD), ({ 0: word, groups = {} }) => ({
    text: groups.connector ? connector.repeat(word.length) : lower(word),
    isGap: Boolean(groups.connector ?? groups.mark),
    isNumber: Boolean(groups.number),
    isSmall: Boolean(groups.letters) && !isUpper(word.charAt(0)),
  }));
  let joined = '';
  let isInNumber = false;
  for (const [index, word] of words.entries()) {
    const before = words[index - 1];
    const continues: boolean = isInNumber && (word.isNumber || word.isSmall);
    const clings = word.isNumber && !words[index + 1]?.isSmall;
    if (before && !before.isGap && !word.isGap && !continues && !clings) joined += connector;
    isInNumber = continues || word.isNumber;
    joined += word.text;
  }
  return joined;
}

function toPascalCase(text: string): string {
  spend(text.length * 2);
  const chars = runesOf(text);
  const first = chars.findIndex((char) => !isConnector(char));
  if (first < 0) return text + (chars.at(-1) ?? '');
  let result = chars.slice(0, first).join('');
  let isInCapitals = isUpper(chars[first] ?? '');
  let held = upper(chars[first] ?? '');
  for (const char of chars.slice(first + 1)) {
    const before = held;
    const beginsWord = isConnector(before) && !isConnector(char);
    if (!beginsWord) result += before;
    if (beginsWord) [isInCapitals, held] = [isUpper(char), upper(char)];
    else if (isConnector(before)) held = char;
    else {
      isInCapitals &&= isUpper(char);
      held = isInCapitals ? lower(char) : char;
    }
  }
  return result + (isInCapitals && chars.length > first + 1 ? lower(held) : held);
}

function atWordStarts(pattern: RegExp, change: (char: string) => string) {
  return fn('string', (text) => {
    spend(text.length / 2);
    return text.replace(pattern, change);
  });
}

export const LETTER_CASE: Functions = {
  upper: fn('string', upper),
  lower: fn('string', lower),
  title: atWordStarts(/(?<=^|[^\w\P{ASCII}]|\p{White_Space})\p{L}/gu, upper),
  untitle: atWordStarts(/(?<=^|\p{White_Space})\p{L}/gu, lower),
  swapcase: atWordStarts(/\p{L}/gu, (char) => (isUpper(char) ? lower(char) : upper(char))),
  snakecase: fn('string', (text) => joinWords(text, '_')),
  kebabcase: fn('string', (text) => joinWords(text, '-')),
  camelcase: fn('string', toPascalCase),
};
