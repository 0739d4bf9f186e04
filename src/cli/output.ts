import { fstatSync, writeFileSync } from 'node:fs';

/** Throws unless all of it is written, or the reader has left, as `head` does. */
export async function print(text: string): Promise<void> {
  try {
    // Node's stream for a file loses the rest of a write that a full disk cuts short.
    if (fstatSync(1).isFile()) return writeFileSync(1, text);
    await new Promise<void>((resolve, reject) =>
      process.stdout.once('error', reject).write(text, (error) => error || resolve()),
    );
  } catch (cause) {
    if (!(cause instanceof Error)) throw cause;
    if ('code' in cause && cause.code === 'EPIPE') return;
    throw new Error(`The output could not be written: ${cause.message}`, { cause });
  }
}
