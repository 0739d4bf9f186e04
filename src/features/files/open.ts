import { checkWorkspaceSize, decodeFile } from '../../core/base/bytes.ts';
import { count, listOf, quoted } from '../../core/base/wording.ts';
import type { Gathered, Incoming } from '../../core/targets/gather.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import { SIGNATURE } from '../../persist/format.ts';
import { withIgnored } from '../../persist/workspace.ts';
import { addFiles } from '../../state/files.ts';
import { isPlaceholder } from '../../state/example.ts';
import { ask, notify } from '../../state/notices.ts';
import { withProgress } from '../../state/progress.ts';
import { openWorkspace } from '../../state/session.ts';
import { useWorkspace } from '../../state/store.ts';
import { listPicked } from './incoming.ts';
import { MOST_NAMED, tellUnopened } from './left-out.ts';
import { gatherOriginals } from './originals.ts';
import type { Picked } from './pick.ts';
import { isSnapshotText } from '../../core/files/recognise.ts';
import { lossyText } from '../../core/targets/gather.ts';

/** Writing text as JSON at most doubles ordinary files. */
const JSON_GROWTH = 2;

/** The folder that all were found in, if their names start with it. */
function rootOf(all: readonly Incoming[]): string | undefined {
  const roots = new Set(all.map(({ name, foundAt = name }) => name.slice(0, -foundAt.length - 1)));
  return (roots.size === 1 && [...roots][0]) || undefined;
}

function addOrAsk({ files: added, ignored }: Gathered, root: string | undefined): void {
  function add(some: readonly SourceFile[], sameName: 'replace' | 'keep') {
    const { workspace, original } = useWorkspace.getState();
    // What joins a workspace that has a folder, or joins under another name, is new there.
    const areOriginals = !original?.folder && sameName === 'replace';
    addFiles(some, sameName, (names) => ({
      settings: withIgnored(
        workspace.settings,
        names.filter((_name, at) => ignored.includes(some[at]?.name ?? '')),
      ),
      originals: areOriginals ? new Map(some.map((file) => [file.name, file])) : undefined,
    }));
    const opened = useWorkspace.getState().original;
    if (opened && areOriginals && !original?.files.length)
      useWorkspace.setState({ original: { ...opened, root } });
  }
  const { files } = useWorkspace.getState().workspace;
  const texts = new Map(isPlaceholder(files) ? [] : files.map(({ name, text }) => [name, text]));
  const clashes = added.filter(({ name, text }) => (texts.get(name) ?? text) !== text);
  if (clashes.length === 0) return add(added, 'replace');
  const names = clashes.map(({ name }) => quoted(name));
  const which = names.length > MOST_NAMED ? 'these files' : listOf(names, 'and');
  const differing = added.filter(({ name, text }) => texts.get(name) !== text);
  ask({
    title: `Replace ${count(clashes.length, 'file')}?`,
    message: `This workspace already has ${which}, with different text.`,
    choices: [
      { label: 'Keep both', run: () => add(differing, 'keep') },
      { label: 'Replace', run: () => add(added, 'replace') },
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

const SIGNATURE_BYTES = 128;

/** A cluster's snapshot serves all workspaces, and is no file of this one. Says whether it is one. */
async function openAsCluster({ name, size, foundAt, read }: Incoming): Promise<boolean> {
  if (foundAt || !size || !isSnapshotText(lossyText(await read(SIGNATURE_BYTES)))) return false;
  const { keepCluster } = await import('../../state/kept-cluster.ts');
  await keepCluster(new File([(await read()) as BlobPart], name));
  notify({ message: `Verdicts now assume the cluster in ${quoted(name)}.` });
  return true;
}

async function unzipped(picked: Incoming): Promise<Incoming[]> {
  if (picked.foundAt || !/\.zip$/i.test(picked.name)) return [picked];
  checkWorkspaceSize(picked.size ?? 0);
  const { listZip } = await import('./zip.ts');
  return listZip(picked.name, await picked.read());
}

/** Adds files, folders and zips to the workspace, or opens a workspace file as a new one. */
export async function openFiles(picked: readonly Picked[]): Promise<void> {
  const incoming = await withProgress('Looking for files…', () => listPicked(picked));
  const [first, second] = incoming;
  if (first && !second && (await openAsCluster(first))) return;
  const saved = first && !second && (await workspaceFileText(first));
  if (saved) {
    const { deserialize } = await import('../../persist/restore.ts');
    return openWorkspace(deserialize(saved, first.name));
  }

  const all = (
    await withProgress('Opening files…', () => Promise.all(incoming.map(unzipped)))
  ).flat();
  const gathered = await withProgress('Opening files…', (onProgress) =>
    gatherOriginals(all, { onProgress }),
  );
  if (gathered.files.length > 0) addOrAsk(gathered, rootOf(all));
  tellUnopened(gathered);
}
