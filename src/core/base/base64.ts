import { toBase64 } from '@exodus/bytes/base64.js';

export const textToBase64 = (text: string) => toBase64(new TextEncoder().encode(text));

/** As lenient as Go about the spare bits of the last character, which the library refuses. */
export const bytesOfBase64 = (base64: string) =>
  Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
