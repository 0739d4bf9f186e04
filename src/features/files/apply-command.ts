import { textToBase64 } from '../../core/base/base64.ts';
import { stringOf } from '../../core/base/json.ts';
import { classify } from '../../core/files/classify.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import { LEFT_OUT, lacksValues } from '../../core/secrets/left-out.ts';
import type { UpdateMode } from '../../core/update/try-out.ts';
import { isEncryptedText } from '../../core/yaml/encrypted.ts';
import { objectsIn } from '../../core/yaml/read.ts';
import { documentsOf } from '../../core/render/documents.ts';
import { hasContent } from '../../core/yaml/split.ts';

/** A terminal acts on these when they are pasted: a tab completes, and Ctrl-C ends the quoting. */
const TERMINAL_CONTROL = /(?!\n)\p{Cc}/u;

/** With its delimiter quoted, the shell expands nothing in a here-document. */
function hereDocument(body: string): { opening: string; rest: string } {
  let delimiter = 'EOF';
  for (let attempt = 2; body.includes(delimiter); attempt *= 3) delimiter = `EOF_${attempt}`;
  return { opening: `<<'${delimiter}'`, rest: `\n${body}${delimiter}\n` };
}

/** `apply`, reading `source` on its standard input. */
export function commandFor(source: string, apply: string): string {
  const lines = source.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  // kubectl itself ends the last line of a file, so this changes nothing that it reads.
  const text = lines.endsWith('\n') ? lines : `${lines}\n`;
  if (!TERMINAL_CONTROL.test(text)) {
    const { opening, rest } = hereDocument(text);
    return `${apply} ${opening}${rest}`;
  }
  const encoded = textToBase64(text).replaceAll(/.{1,76}/g, '$&\n');
  const { opening, rest } = hereDocument(encoded);
  return `base64 -d ${opening} | ${apply}${rest}`;
}

const PREREQUISITE = /^(Namespace|CustomResourceDefinition)$/;

/** Other objects are refused until their namespace and their definition exist. Lower goes first. */
function turnOf({ text }: SourceFile): number {
  const needed = objectsIn(text).map(({ kind }) => PREREQUISITE.test(stringOf(kind)));
  if (!needed.includes(true)) return 2;
  return needed.includes(false) ? 1 : 0;
}

/** The files that kubectl takes as they stand, and the names of what must be built or decrypted first. */
export function sortForApply(files: readonly SourceFile[]) {
  const classes = classify(files);
  const ready: SourceFile[] = [];
  const waiting: string[] = [];
  for (const file of files) {
    const role = classes.get(file.name)?.role;
    if (role === 'kustomization' || role === 'chart') waiting.push(file.name);
    // kubectl fails on a file that has nothing but comments.
    if (role !== 'manifest' || !hasContent(file.text)) continue;
    if (isEncryptedText(file.text)) waiting.push(file.name);
    else ready.push(file);
  }
  return { ready, waiting };
}

export const INCOMPLETE = `Documents that say ${LEFT_OUT} are not applied, as they would overwrite real values. Fill them in first.`;

function completePart(file: SourceFile): SourceFile[] {
  if (!lacksValues(file.text)) return [file];
  const documents = documentsOf(file).map(({ start, end }) => file.text.slice(start, end));
  const text = documents.filter((document) => !lacksValues(document)).join('');
  return hasContent(text) ? [{ ...file, text }] : [];
}

export interface CommandOptions {
  dryRun?: boolean;
  /** The mode that the user chose. */
  update?: UpdateMode;
}

const VERBS = { apply: 'apply', 'server-side': 'apply --server-side', replace: 'replace' };

export const kubectlFor = ({ dryRun, update = 'apply' }: CommandOptions) =>
  `kubectl ${VERBS[update]}${dryRun ? ' --dry-run=server' : ''}`;

/** For a POSIX shell. Each file gets its own command, so kubectl reads it as it would the file. */
export function applyCommand(files: readonly SourceFile[], options: CommandOptions = {}): string {
  const apply = `${kubectlFor(options)} -f -`;
  const warning = files.some(({ text }) => lacksValues(text)) ? `echo '${INCOMPLETE}' >&2\n` : '';
  const commands = files
    .flatMap(completePart)
    .map((file) => ({ turn: turnOf(file), command: commandFor(file.text, apply) }))
    .sort((a, b) => a.turn - b.turn)
    .map(({ command }) => command);
  return commands.join('') + warning;
}
