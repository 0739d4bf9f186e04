import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { zlibSync } from 'fflate';

const DIGITS =
  '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';
const BYTES_A_LINE = 52;

/** A letter that counts the bytes, then five digits of base 85 for each four. */
function lineOf(bytes: Uint8Array): string {
  let line = DIGITS.charAt(DIGITS.indexOf('A') + bytes.length - 1);
  for (let at = 0; at < bytes.length; at += 4) {
    const value = [0, 1, 2, 3].reduce((sum, next) => sum * 256 + (bytes[at + next] ?? 0), 0);
    for (let unit = 85 ** 4; unit >= 1; unit /= 85)
      line += DIGITS.charAt(Math.floor(value / unit) % 85);
  }
  return line;
}

function literal(bytes: Uint8Array = new Uint8Array()): string[] {
  const packed = zlibSync(bytes);
  const lines = [`literal ${bytes.length}`];
  for (let at = 0; at < packed.length; at += BYTES_A_LINE)
    lines.push(lineOf(packed.subarray(at, at + BYTES_A_LINE)));
  return [...lines, ''];
}

const blobId = (bytes: Uint8Array | undefined) =>
  bytes
    ? bytesToHex(sha1(concatBytes(utf8ToBytes(`blob ${bytes.length}\0`), bytes)))
    : '0'.repeat(40);

/** Git checks the ids before it applies one. The second literal lets `git apply -R` take it back. */
export const binaryPatch = (before: Uint8Array | undefined, after: Uint8Array | undefined) => [
  `index ${blobId(before)}..${blobId(after)}`,
  'GIT binary patch',
  ...literal(after),
  ...literal(before),
];
