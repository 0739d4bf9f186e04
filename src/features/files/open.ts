import { checkWorkspaceSize, decodeFile } from '../../core/base/bytes.ts';
import { count, listOf, quoted } from '../../core/base/wording.ts';
import { gather, type Incoming } from '../../core/targets/gather.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import { SIGNATURE } from '../../persist/format.ts';
import { copyText } from '../../state/download.ts';
import { addFiles } from '../../state/files.ts';
import { isPlaceholder } from '../../state/example.ts';
import { ask, notify } from '../../state/notices.ts';
import { withProgress } from '../../state/progress.ts';
import { openWorkspace } from '../../state/session.ts';
import { useWorkspace } from '../../state/store.ts';
import { listPicked } from './incoming.ts';
import type { Picked } from './pick.ts';

const MOST_NAMED = 3;

/** Writing text as JSON at most doubles ordinary files. */
const JSON_GROWTH = 2;

function addOrAsk(added: readonly SourceFile[]): void {
  const { files } = useWorkspace.getState().workspace;
  const texts = new Map(isPlaceholder(files) ? [] : files.map(({ name, text }) => [name, text]));
  const clashes = added.filter(({ name, text }) => (texts.get(name) ?? text) !== text);
  if (clashes.length === 0) return addFiles(added, 'replace', true);
  const names = clashes.map(({ name }) => quoted(name));
  const which = names.length > MOST_NAMED ? 'these files' : listOf(names, 'and');
  const differing = added.filter(({ name, text }) => texts.get(name) !== text);
  ask({
    title: `Replace ${count(clashes.length, 'file')}?`,
    message: `This workspace already has ${which}, with different text.`,
    choices: [
      { label: 'Keep both', run: () => addFiles(differing, 'keep') },
      { label: 'Replace', run: () => addFiles(added, 'replace', true) },
    ],
  });
}

/** A workspace file may be larger than a manifest, so it is told apart before the limit applies. */
async function workspaceFileText({ name, size = 0, foundAt, read }: Incoming) {
  if (foundAt || !/\.json$/i.test(name)) return undefined;
  checkWorkspaceSize(size / JSON_GROWTH);
  const text = decodeFile(name, await read());
  return SIGNATURE.test(text) ? text : undefined;
}

async function unzipped(picked: Incoming): Promise<Incoming[]> {
  if (picked.foundAt || !/\.zip$/i.test(picked.name)) return [picked];
  checkWorkspaceSize(picked.size ?? 0);
  const { listZip } = await import('./zip.ts');
  return listZip(picked.name, await picked.read());
}

function tellLeftOut(names: readonly string[]): void {
  const list = () =>
    ask({
      title: `${count(names.length, 'file')} left out`,
      message:
        'These are hidden or hold no manifests, and no kustomization or chart needs them. An export will not have them.',
      items: names,
      choices: [{ label: 'Copy the list', run: () => void copyText(names.join('\n'), 'the list') }],
    });
  const isLong = names.length > MOST_NAMED;
  notify({
    message: `Left out ${isLong ? count(names.length, 'file') : listOf(names, 'and')}, which nothing here needs.`,
    action: isLong ? { label: 'List them', run: list } : undefined,
  });
}

/** Adds files, folders and zips to the workspace, or opens a workspace file as a new one. */
export async function openFiles(picked: readonly Picked[]): Promise<void> {
  const incoming = await withProgress('Looking for files…', () => listPicked(picked));
  const [first, second] = incoming;
  const saved = first && !second && (await workspaceFileText(first));
  if (saved) {
    const { deserialize } = await import('../../persist/restore.ts');
    return openWorkspace(deserialize(saved, first.name));
  }

  const { files, leftOut, failures } = await withProgress('Opening files…', async (onProgress) =>
    gather((await Promise.all(incoming.map(unzipped))).flat(), { onProgress }),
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
  }
  if (files.length > 0 && leftOut.length > 0) tellLeftOut(leftOut);
}
