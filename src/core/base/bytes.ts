import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { LimitError, LIMITS } from './limits.ts';

export const mebibytes = (bytes: number) => `${bytes / 1024 / 1024} MiB`;

export function checkFileSize(name: string, bytes: number): void {
  if (bytes <= LIMITS.fileBytes) return;
  throw new LimitError(`${name} is over the limit of ${mebibytes(LIMITS.fileBytes)} for a file.`);
}

export function checkWorkspaceSize(bytes: number): void {
  if (bytes <= LIMITS.workspaceBytes) return;
  throw new LimitError(
    `That is over the limit of ${mebibytes(LIMITS.workspaceBytes)} for a workspace.`,
  );
}

/** A file's text, with its byte-order mark, so that UTF-8 is written back exactly as it came. */
export function decodeFile(name: string, bytes: Uint8Array): string {
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`${name} is not ${encoding.toUpperCase()} text. Save it as UTF-8.`, { cause });
  }
}
