import { bytesOfBase64, toBase64 } from '../base/base64.ts';
import { byteLength, textOfUtf8 } from '../base/text.ts';
import type { SourceFile } from './tree.ts';

/**
 * A file that is not UTF-8 text has this for its text, and then its bytes in base64. So whatever
 * carries text (undo, the worker, saves, links) carries it too. No text file starts with a NUL.
 */
const BINARY = '\0base64,';

export const isBinary = ({ text }: SourceFile) => text.startsWith(BINARY);

/** The file whose `bytesOf` are exactly these. */
export function fileOf(name: string, bytes: Uint8Array): SourceFile {
  const text = textOfUtf8(bytes);
  return Object.freeze({
    name,
    text: text === undefined || text.includes('\0') ? BINARY + toBase64(bytes) : text,
  });
}

export function bytesOf(file: SourceFile): Uint8Array<ArrayBuffer> {
  const { text } = file;
  return isBinary(file) ? bytesOfBase64(text.slice(BINARY.length)) : new TextEncoder().encode(text);
}

/** In bytes. */
export function sizeOf(file: SourceFile): number {
  if (!isBinary(file)) return byteLength(file.text);
  const padding = Number(file.text.endsWith('=')) + Number(file.text.endsWith('=='));
  return ((file.text.length - BINARY.length) / 4) * 3 - padding;
}
