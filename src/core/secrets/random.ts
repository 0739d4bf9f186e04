// Whether a word was made by a machine, going by how often it breaks the run of a written word.

/** For each letter, those that follow it in ordinary words. */
const FOLLOWERS =
  `abcdfgiklmnprstuvwxyz abeijlorsuy acehiklorstuy abdegilmnorsuy abcdefghiklmnopqrstuvwxy
  aefilorstuy aeghilmnorsu aeimortuy abcdefgklmnoprstvxz aeosu aeinsu abdefilmopstuvy abeilmopsuy
  acdefgiklmnopstuvy abcdefgijklmnoprstuvwxy acdehiloprstuy lu abcdefgiklmnoprstuvwy
  acehiklmnopqstuwy acehilmoprstuwy abcdefgilmnprstx aeio aehinorsw aceipt aelmnoprst aeio`.split(
    /\s+/,
  );

const isDigit = (character: string) => character <= '9';
const isCapital = (character: string) => character >= 'A' && character <= 'Z';

function isBreak(before: string, after: string): boolean {
  if (isDigit(before) || isDigit(after)) return isDigit(before) !== isDigit(after);
  if (before === after) return false;
  if (!isCapital(before) && isCapital(after)) return true;
  const followers = FOLLOWERS[before.toLowerCase().charCodeAt(0) - 'a'.charCodeAt(0)];
  return !followers?.includes(after.toLowerCase());
}

const PAIR = /[a-z\d](?=([a-z\d]))/gi;

/** Chance breaks two pairs of letters and digits in three, and a name in camel case one in five. */
function breaksOften(word: string, extra = 0): boolean {
  let [pairs, breaks] = [extra, extra];
  for (const [before, after = ''] of word.slice(0, 200).matchAll(PAIR)) {
    pairs++;
    if (isBreak(before, after)) breaks++;
  }
  return pairs >= 7 && breaks >= 2 + 0.3 * pairs;
}

const isHex = (piece: string) => /\d[a-f]|[a-f]\d/i.test(/[a-f\d]{16,200}/i.exec(piece)?.[0] ?? '');

/** Names seldom have both cases, and digits between their letters. */
const isLikeToken = (piece: string) =>
  piece.length >= 16 &&
  [/[a-z]/, /[A-Z]/, /[a-z]\d+[a-z]/i].every((mark) => mark.test(piece.slice(0, 200)));

/** One piece of a longer word is enough, as in a vendor's `prefix_…`. */
export function looksRandom(word: string): boolean {
  const pieces = word.split(/[^a-z\d]+|k[38]s/i);
  if (pieces.some((piece) => isHex(piece) || breaksOften(piece, Number(isLikeToken(piece)))))
    return true;
  return /[a-z]/.test(word) && /[A-Z]/.test(word) && word.length >= 16 && breaksOften(word);
}

/** What a password manager makes: all four kinds of character, in no order. */
export function looksGenerated(word: string): boolean {
  const symbols = word.match(/[!#$%&*+?@^~]+/g)?.length ?? 0;
  const hasAllKinds = symbols > 0 && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(word));
  return hasAllKinds && /^\S{10,64}$/.test(word) && breaksOften(word, symbols);
}
