import { checkWorkspaceSize, decodeFile } from '../../core/base/bytes.ts';
import { count, listOf, quoted } from '../../core/base/wording.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import { SIGNATURE } from '../../persist/format.ts';
import { addFiles } from '../../state/files.ts';
import { isPlaceholder } from '../../state/example.ts';
import { ask, notify } from '../../state/notices.ts';
import { withProgress } from '../../state/progress.ts';
import { openWorkspace } from '../../state/session.ts';
import { useWorkspace } from '../../state/store.ts';
import { type Incoming, listPicked } from './incoming.ts';
import type { Picked } from './pick.ts';
import { readFiles } from './read.ts';

const MOST_NAMED = 3;

/** Writing text as JSON at most doubles ordinary files. */
const JSON_GROWTH = 2;

function addOrAsk(added: readonly SourceFile[]): void {
  const { files } = useWorkspace.getState().workspace;
  const texts = new Map(isPlaceholder(files) ? [] : files.map(({ name, text }) => [name, text]));
  const clashes = added.filter(({ name, text }) => (texts.get(name) ?? text) !== text);
  if (clashes.length === 0) return addFiles(added, 'replace');
  const names = clashes.map(({ name }) => quoted(name));
  const which = names.length > MOST_NAMED ? 'these files' : listOf(names, 'and');
  const differing = added.filter(({ name, text }) => texts.get(name) !== text);
  ask({
    title: `Replace ${count(clashes.length, 'file')}?`,
    message: `This workspace already has ${which}, with different text.`,
    choices: [
      { label: 'Keep both', run: () => addFiles(differing, 'keep') },
      { label: 'Replace', run: () => addFiles(added, 'replace') },
    ],
  });
}

/** A workspace file may be larger than a manifest, so it is told apart before the limit applies. */
async function workspaceFileText({ path, size, isFound, read }: Incoming) {
  if (isFound || !/\.json$/i.test(path)) return undefined;
  checkWorkspaceSize(size / JSON_GROWTH);
  const text = decodeFile(path, new Uint8Array(await read()));
  return SIGNATURE.test(text) ? text : undefined;
}

/** Adds files, folders and zips to the workspace, or opens a workspace file as a new one. */
export async function openFiles(picked: readonly Picked[]): Promise<void> {
  const incoming = await withProgress('Looking for files…', () => listPicked(picked));
  const [first, second] = incoming;
  const saved = first && !second && (await workspaceFileText(first));
  if (saved) {
    const { deserialize } = await import('../../persist/restore.ts');
    return openWorkspace(deserialize(saved, first.path));
  }

  const { files, skipped, failures } = await withProgress('Opening files…', (report) =>
    readFiles(incoming, report),
  );
  if (files.length > 0) addOrAsk(files);
  if (failures.length > 0) {
    const lines = failures.slice(0, MOST_NAMED);
    if (failures.length > MOST_NAMED) {
      lines.push(`${count(failures.length, 'file')} in all could not be read.`);
    }
    notify({ tone: 'error', message: lines.join('\n') });
  } else if (files.length === 0) {
    notify({ tone: 'warning', message: 'No manifests were found there.' });
  } else if (skipped > 0) {
    notify({ message: `Skipped ${count(skipped, 'file')} with no manifests.` });
  }
}
