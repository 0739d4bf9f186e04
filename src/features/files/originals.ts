import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { utf16fromString } from '@exodus/bytes/utf16.js';
import { bytesOf, isBinary } from '../../core/render/file-bytes.ts';
import type { SourceFile } from '../../core/render/tree.ts';
import { gather, type GatherOptions, type Incoming } from '../../core/targets/gather.ts';
import type { OriginalFile } from '../../persist/original.ts';

/** `head` is how the bytes start that `file` was read from. */
export function asOriginal(file: SourceFile, head: Uint8Array | undefined): OriginalFile {
  const encoding = head && getBOMEncoding(head);
  return !encoding || encoding === 'utf-8' || isBinary(file) ? file : { ...file, encoding };
}

export const asSource = (file: OriginalFile): SourceFile =>
  file.encoding ? { name: file.name, text: file.text } : file;

export function bytesOnDisk(file: OriginalFile): Uint8Array<ArrayBuffer> {
  if (!file.encoding || isBinary(file)) return bytesOf(file);
  // Without its byte-order mark, nothing could read it again.
  const text = file.text.replace(/^\uFEFF?/, '\uFEFF').replaceAll(/\p{Cs}/gu, '\uFFFD');
  return new Uint8Array(
    utf16fromString(text, file.encoding === 'utf-16le' ? 'uint8-le' : 'uint8-be'),
  );
}

export const sameBytes = (a: Uint8Array, b: Uint8Array) =>
  a.length === b.length && a.every((byte, index) => byte === b[index]);

/** Whether two would be the same on disk. Nothing stands for no file. */
export function sameOnDisk(a: OriginalFile | undefined, b: OriginalFile | undefined): boolean {
  if (!a || !b) return a === b;
  return (
    (a.text === b.text && a.encoding === b.encoding) || sameBytes(bytesOnDisk(a), bytesOnDisk(b))
  );
}

/** As `gather`, but the files know their encoding. */
export async function gatherOriginals(given: readonly Incoming[], options: GatherOptions) {
  const heads = new Map<string, Uint8Array>();
  // Not by spreading, which would ask each file for its size.
  const watched = (incoming: Incoming): Incoming => ({
    name: incoming.name,
    foundAt: incoming.foundAt,
    isIgnored: incoming.isIgnored,
    get size() {
      return incoming.size;
    },
    async read(most) {
      const bytes = await incoming.read(most);
      heads.set(incoming.name, bytes.slice(0, 2));
      return bytes;
    },
  });
  const gathered = await gather(given.map(watched), {
    ...options,
    lookUp: async (path, folder) => (await options.lookUp?.(path, folder))?.map(watched) ?? [],
  });
  return {
    ...gathered,
    files: gathered.files.map((file) => asOriginal(file, heads.get(file.name))),
  };
}
