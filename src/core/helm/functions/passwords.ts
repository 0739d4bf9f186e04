import { toBase64 } from '@exodus/bytes/base64.js';
import { cbc } from '@noble/ciphers/aes.js';
import { hmac } from '@noble/hashes/hmac.js';
import { scrypt } from '@noble/hashes/scrypt.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { own } from '../../base/json.ts';
import { remembered } from '../../base/memo.ts';
import { RENDER_LIMITS, spend } from '../go/budget.ts';
import { bytesOf, lengthOf, textOf } from '../go/bytes.ts';
import { fail } from '../go/failure.ts';
import type { Execution } from '../template/execution.ts';
import { fn, type Functions } from '../template/signature.ts';
import { chanceOf } from './chance.ts';
import { decodeBase64 } from './encodings.ts';
import { randomBytes } from './random.ts';

const BLOCK = 16;
const LONGEST_PASSWORD = 72;

function aesKey(password: string): Uint8Array {
  const key = new Uint8Array(32);
  key.set(bytesOf(password).subarray(0, key.length));
  return key;
}

function encrypt(run: Execution, password: string, text: string): string {
  if (text === '') return '';
  spend(200 + text.length / 4);
  const start = randomBytes(run, BLOCK);
  return toBase64(concatBytes(start, cbc(aesKey(password), start).encrypt(bytesOf(text))));
}

function decrypt(password: string, encoded: string): string {
  if (encoded === '') return '';
  spend(200 + encoded.length / 4);
  const bytes = decodeBase64(encoded);
  if (bytes.length <= BLOCK || bytes.length % BLOCK > 0) fail('This is not what encryptAES gives.');
  const cipher = cbc(aesKey(password), bytes.slice(0, BLOCK), { disablePadding: true });
  const padded = cipher.decrypt(bytes.slice(BLOCK));
  const length = padded.length - (padded.at(-1) ?? 0);
  return length < 0 ? fail('The password does not fit.') : textOf(padded.subarray(0, length));
}

function bcrypt(run: Execution, password: string): string {
  spend(RENDER_LIMITS.steps / 200);
  if (lengthOf(password) <= LONGEST_PASSWORD) return chanceOf(run).bcrypt(password);
  return `failed to encrypt string with bcrypt: bcrypt: password length exceeds ${LONGEST_PASSWORD} bytes`;
}

// The shapes and alphabets of the Master Password algorithm.
const LONG_ENDINGS = [
  'Cvcv Cvcv Cvcv',
  'Cvcc Cvcv Cvcv',
  'Cvcv Cvcc Cvcv',
  'Cvcv Cvcv Cvcc',
  'Cvcc Cvcc Cvcv',
  'Cvcv Cvcc Cvcc',
  'Cvcc Cvcv Cvcc',
];
const SHAPES: Readonly<Record<string, readonly string[]>> = {
  maximum: ['anoxxxxxxxxxxxxxxxxx', 'axxxxxxxxxxxxxxxxxno'],
  long: LONG_ENDINGS.flatMap((words) =>
    [1, 2, 3].map((at) => words.split(' ').toSpliced(at, 0, 'no').join('')),
  ),
  medium: ['CvcnoCvc', 'CvcCvcno'],
  short: ['Cvcn'],
  basic: ['aaanaaan', 'aannaaan', 'aaannaaa'],
  pin: ['nnnn'],
};
const CONSONANTS = 'bcdfghjklmnpqrstvwxyz';
const LETTERS = `AEIOUaeiou${CONSONANTS.toUpperCase()}${CONSONANTS}`;
const ALPHABETS: Readonly<Record<string, string>> = {
  C: CONSONANTS.toUpperCase(),
  c: CONSONANTS,
  v: 'aeiou',
  a: LETTERS,
  n: '0123456789',
  o: "@&%?,=[]_:-+*$#!'^~;()/.",
  x: `${LETTERS}0123456789!@#$%^&*()`,
};

const bigEndian = (number: number) =>
  Uint8Array.of(number >>> 24, number >>> 16, number >>> 8, number);
const scoped = (name: string) =>
  concatBytes(bytesOf('com.lyndir.masterpassword'), bigEndian(lengthOf(name)), bytesOf(name));

/** The last one made, as it takes a good part of a second, and a chart seldom has two. */
const masterKeys = new Map<string, Uint8Array>();

function derivePassword(
  counter: number,
  type: string,
  password: string,
  user: string,
  site: string,
) {
  const shapes = own(SHAPES, type);
  if (!shapes) return `cannot find password template ${type}`;
  spend(500);
  const key = remembered(masterKeys, JSON.stringify([password, user]), () => {
    spend(RENDER_LIMITS.steps / 4);
    masterKeys.clear();
    return scrypt(bytesOf(password), scoped(user), { N: 32_768, r: 8, p: 2, dkLen: 64 });
  });
  const seed = hmac(sha256, key, concatBytes(scoped(site), bigEndian(counter)));
  const pick = (choices: ArrayLike<string>, at: number) =>
    choices[(seed[at] ?? 0) % choices.length] ?? '';
  return Array.from(pick(shapes, 0), (kind, index) => pick(ALPHABETS[kind] ?? '', index + 1)).join(
    '',
  );
}

export const PASSWORDS: Functions = {
  bcrypt: fn('run string', bcrypt),
  htpasswd: fn('run string string', (run, user, password) =>
    user.includes(':') ? `invalid username: ${user}` : `${user}:${bcrypt(run, password)}`,
  ),
  derivePassword: fn('int string string string string', derivePassword),
  encryptAES: fn('run string string', encrypt),
  decryptAES: fn('string string', decrypt),
};
