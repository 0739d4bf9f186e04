// A Go string is any bytes. Here it is text, in which a byte that is not part of valid UTF-8
// stands as the lone surrogate U+DC00 plus that byte.
import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { spend } from './budget.ts';
import { fail } from './failure.ts';

const STRAY_BASE = 0xdc00;
export const STRAY_BYTES = /[\udc80-\udcff]/gu;
const BEYOND_ASCII = /[\u0080-\uffff]/;
const SEQUENCE_OR_STRAY =
  /([\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2})|[\x80-\xff]/g;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const isAscii = (text: string) => !BEYOND_ASCII.test(text);

export const charOfByte = (byte: number) =>
  String.fromCharCode(byte < 0x80 ? byte : STRAY_BASE + byte);

export function bytesOf(text: string): Uint8Array {
  spend(text.length / 32);
  if (text.search(STRAY_BYTES) < 0) return encoder.encode(text);
  spend(text.length * 1.5);
  return latin1fromString(
    text.replace(/([\udc80-\udcff])|[^\p{ASCII}\udc80-\udcff]+/gu, (run, stray?: string) =>
      stray
        ? String.fromCharCode(stray.charCodeAt(0) - STRAY_BASE)
        : latin1toString(encoder.encode(run)),
    ),
  );
}

export function textOf(bytes: Uint8Array): string {
  const text = decoder.decode(bytes);
  if (!text.includes('\ufffd')) return text;
  spend(bytes.length * 1.5);
  return latin1toString(bytes).replace(SEQUENCE_OR_STRAY, (found, sequence?: string) =>
    sequence ? decoder.decode(latin1fromString(sequence)) : charOfByte(found.charCodeAt(0)),
  );
}

export const lengthOf = (text: string) =>
  isAscii(text) ? text.length : (spend(text.length / 32), bytesOf(text).length);

/** `text[start:end]` */
export function sliceBytes(text: string, start: number, end = lengthOf(text)): string {
  if (start < 0 || start > end || end > lengthOf(text)) {
    fail(`${start} to ${end} is outside a text of ${lengthOf(text)} bytes.`);
  }
  return isAscii(text) ? text.slice(start, end) : textOf(bytesOf(text).subarray(start, end));
}

/** Go's `unicode.IsSpace`, which differs from `\s`. */
export const isSpace = (char: string) => /\p{White_Space}/u.test(char);

export function trimWhile(text: string, test: (char: string) => boolean): string {
  let [start, end] = [0, text.length];
  while (start < end && test(text.charAt(start))) start++;
  while (end > start && test(text.charAt(end - 1))) end--;
  spend((text.length - end + start) / 2);
  return text.slice(start, end);
}

export const trimSpace = (text: string) => trimWhile(text, isSpace);
