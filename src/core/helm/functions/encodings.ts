import { fromBase32, toBase32 } from '@exodus/bytes/base32.js';
import { toBase64 } from '@exodus/bytes/base64.js';
import { toHex } from '@exodus/bytes/hex.js';
import { sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesOfBase64 } from '../../base/base64.ts';
import { spend } from '../go/budget.ts';
import { bytesOf, textOf } from '../go/bytes.ts';
import { fail, orElse } from '../go/failure.ts';
import { fn, type Functions } from '../template/signature.ts';

export const encodeBase64 = (text: string) => toBase64(bytesOf(text));

const withoutBreaks = (text: string) => text.replace(/[\r\n]/g, '');

/** Where Go's decoder stops, if it does. Sprig puts that in the output. */
function faultInBase64(text: string): number | undefined {
  const end = text.search(/[^A-Za-z\d+/\r\n]|$/);
  const spare = withoutBreaks(text.slice(0, end)).length % 4;
  if (end === text.length) return spare === 0 ? undefined : end - spare;
  if (text[end] !== '=' || spare < 2) return end;
  const padding = (spare === 2 ? /^=[\r\n]*=[\r\n]*/ : /^=[\r\n]*/).exec(text.slice(end))?.[0];
  if (!padding) return withoutBreaks(text.slice(end)) === '=' ? text.length : end;
  return end + padding.length < text.length ? end + padding.length : undefined;
}

export function decodeBase64(text: string): Uint8Array {
  spend(text.length / 4);
  const fault = faultInBase64(text);
  return fault === undefined
    ? bytesOfBase64(text)
    : fail(`illegal base64 data at input byte ${fault}`);
}

function decodeBase32(written: string): string {
  const text = withoutBreaks(written);
  const stray = text.search(/[^A-Z2-7=]/);
  try {
    if (stray < 0) return textOf(fromBase32(text, { padding: true }));
  } catch {
    // Its length or padding is wrong.
  }
  return `illegal base32 data at input byte ${stray < 0 ? text.length - (text.length % 8) : stray}`;
}

function adler32(text: string): string {
  spend(text.length / 16);
  let [low, high] = [1, 0];
  for (const byte of bytesOf(text)) high = (high + (low = (low + byte) % 65_521)) % 65_521;
  return String(high * 65_536 + low);
}

const checksum = (hash: (bytes: Uint8Array) => Uint8Array) =>
  fn('string', (text) => {
    spend(30 + text.length / 8);
    return toHex(hash(bytesOf(text)));
  });

export const ENCODINGS: Functions = {
  b64enc: fn('string', encodeBase64),
  b64dec: fn('string', (text) =>
    orElse(
      () => textOf(decodeBase64(text)),
      (message) => message,
    ),
  ),
  b32enc: fn('string', (text) => toBase32(bytesOf(text), { padding: true })),
  b32dec: fn('string', decodeBase32),
  sha1sum: checksum(sha1),
  sha256sum: checksum(sha256),
  sha512sum: checksum(sha512),
  adler32sum: fn('string', adler32),
};
