import { textToBase64 } from '../../core/base/base64.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';

/** A terminal acts on these when they are pasted: a tab completes, and Ctrl-C ends the quoting. */
const TERMINAL_CONTROL = /(?!\n)\p{Cc}/u;

/** With its delimiter quoted, the shell expands nothing in a here-document. */
function hereDocument(body: string): { opening: string; rest: string } {
  let delimiter = 'EOF';
  for (let attempt = 2; body.includes(delimiter); attempt *= 3) delimiter = `EOF_${attempt}`;
  return { opening: `<<'${delimiter}'`, rest: `\n${body}${delimiter}\n` };
}

function commandFor(source: string): string {
  const lines = source.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  // kubectl itself ends the last line of a file, so this changes nothing that it reads.
  const text = lines.endsWith('\n') ? lines : `${lines}\n`;
  if (!TERMINAL_CONTROL.test(text)) {
    const { opening, rest } = hereDocument(text);
    return `kubectl apply -f - ${opening}${rest}`;
  }
  const encoded = textToBase64(text).replaceAll(/.{1,76}/g, '$&\n');
  const { opening, rest } = hereDocument(encoded);
  return `base64 -d ${opening} | kubectl apply -f -${rest}`;
}

/** For a POSIX shell. Each file gets its own command, so kubectl reads it as it would the file. */
export function applyCommand(files: readonly SourceFile[]): string {
  return files.map(({ text }) => commandFor(text)).join('');
}
