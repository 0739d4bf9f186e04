import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { mebibytes } from '../core/base/bytes.ts';
import { LimitError, LIMITS } from '../core/base/limits.ts';
import { checkFormat, FORMAT, serialize } from './format.ts';
import { deserialize } from './restore.ts';
import type { Snapshot } from './workspace.ts';

const WHAT = 'This link';
const DAMAGED =
  'This link is damaged or cut short, so it was not opened. Chat tools shorten long links: ask for a workspace file instead.';

const overLimit = () =>
  new LimitError(
    `This is over the limit of ${mebibytes(LIMITS.fileBytes)} for a link once unpacked.`,
  );

/** The part of the address from `#` on, which browsers never send to a server. */
export async function toFragment(snapshot: Snapshot): Promise<string> {
  const json = new Blob([serialize(snapshot)]);
  if (json.size > LIMITS.fileBytes) throw overLimit();
  const packed = new Response(json.stream().pipeThrough(new CompressionStream('deflate')));
  return `#w${FORMAT}=${toBase64url(new Uint8Array(await packed.arrayBuffer()))}`;
}

/** Stops at the limit, however much more the input would unpack to. */
function unpack(payload: string): Promise<string> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > LIMITS.fileBytes) throw overLimit();
      controller.enqueue(chunk);
    },
  });
  return readText(
    inSmallPieces(fromBase64url(payload))
      .pipeThrough(new DecompressionStream('deflate'))
      .pipeThrough(bounded),
  );
}

/** A browser unpacks each piece whole, and a piece can grow a thousandfold. */
function inSmallPieces(bytes: Uint8Array): ReadableStream<BufferSource> {
  const PIECE = 4096;
  let sent = 0;
  return new ReadableStream({
    pull(controller) {
      if (sent < bytes.length) controller.enqueue(bytes.slice(sent, (sent += PIECE)));
      else controller.close();
    },
  });
}

async function readText(stream: ReadableStream<Uint8Array>): Promise<string> {
  const reader = stream.getReader();
  const decoder = new TextDecoder();
  let text = '';
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    text += decoder.decode(read.value, { stream: true });
  }
  return text;
}

export async function fromFragment(fragment: string): Promise<Snapshot> {
  // Punctuation that followed the link in a message often comes along.
  const [, format, payload] = /^#w(\d+)(?:=|%3D)?([\w-]*)/i.exec(fragment) ?? [];
  if (format) checkFormat(Number(format), WHAT);
  let text: string;
  try {
    text = await unpack(payload ?? '');
  } catch (cause) {
    throw cause instanceof LimitError ? cause : new Error(DAMAGED, { cause });
  }
  return deserialize(text, WHAT);
}
