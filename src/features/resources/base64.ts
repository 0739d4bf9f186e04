import { bytesOfBase64 } from '../../core/base/base64.ts';

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Control characters, and line ends that a text area would change. */
const NOT_EDITABLE = /[^\P{Cc}\t\r\n]|\r(?!\n)/u;

/** The text in a base64 value, if an input can show it and give it back unchanged. */
export function decodeText(base64: string): string | undefined {
  try {
    const text = utf8.decode(bytesOfBase64(base64));
    return NOT_EDITABLE.test(text) ? undefined : text;
  } catch {
    return undefined;
  }
}
