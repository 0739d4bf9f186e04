import { toBase64 } from '@exodus/bytes/base64.js';
import { spend } from '../go/budget.ts';
import { fail } from '../go/failure.ts';
import { runesOf } from '../go/format.ts';
import type { Execution } from '../template/execution.ts';
import { fn, type Functions } from '../template/signature.ts';
import { chanceOf } from './chance.ts';

const DIGITS = '0123456789';
const PRINTABLE = Array.from({ length: 95 }, (_none, index) =>
  String.fromCharCode(32 + index),
).join('');
const LETTERS = PRINTABLE.replace(/[^a-z]/gi, '');

export function randomBytes(run: Execution, length: number): Uint8Array {
  if (length < 0) fail(`A length cannot be negative, and this is ${length}.`);
  spend(length * 2);
  const chance = chanceOf(run);
  return Uint8Array.from({ length }, () => chance.below(256));
}

const randomText = (alphabet: string) =>
  fn('run int', (run, length) => {
    if (length <= 0) return '';
    spend(length * 2);
    return chanceOf(run).text(length, alphabet);
  });

function uuid(run: Execution): string {
  spend(100);
  const chance = chanceOf(run);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) =>
    (place === 'x' ? chance.below(16) : 8 + chance.below(4)).toString(16),
  );
}

function shuffle(run: Execution, text: string): string {
  spend(text.length * 4);
  const chance = chanceOf(run);
  const shuffled: string[] = [];
  for (const [index, char] of runesOf(text).entries()) {
    const other = chance.below(index + 1);
    shuffled.push(shuffled[other] ?? char);
    shuffled[other] = char;
  }
  return shuffled.join('');
}

export const RANDOM: Functions = {
  randAlpha: randomText(LETTERS),
  randAlphaNum: randomText(LETTERS + DIGITS),
  randNumeric: randomText(DIGITS),
  randAscii: randomText(PRINTABLE),
  randBytes: fn('run int', (run, length) => toBase64(randomBytes(run, length))),
  randInt: fn('run int int', (run, least, limit) =>
    limit > least
      ? BigInt(least + chanceOf(run).below(limit - least))
      : fail(`No number is from ${least} up to ${limit}.`),
  ),
  uuidv4: fn('run', uuid),
  shuffle: fn('run string', shuffle),
};
