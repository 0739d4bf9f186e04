/** A call takes only so many arguments. */
const PIECE = 8192;

/** The platform's own, as this is in the first load of both the page and the worker. */
export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += PIECE)
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + PIECE));
  return btoa(binary);
}

export const textToBase64 = (text: string) => toBase64(new TextEncoder().encode(text));

/** As lenient as Go about the spare bits of the last character. */
export function bytesOfBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_zero, at) => binary.charCodeAt(at));
}

/** As Go takes it: with its padding, and with any line breaks. */
export function isBase64(text: string): boolean {
  const joined = text.replace(/[\r\n]/g, '');
  return joined.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(joined);
}

/** Nothing if it is not base64. */
export const textOfBase64 = (text: string) =>
  isBase64(text) ? new TextDecoder().decode(bytesOfBase64(text)) : undefined;
