import { list } from '../../../persist/database.ts';
import { keepHandle, keyOf } from '../../../persist/folders.ts';
import { checkLimits } from '../../../persist/limits.ts';
import { withIgnored } from '../../../persist/workspace.ts';
import { saveNow, saveSoon } from '../../../state/autosave.ts';
import { isPlaceholder } from '../../../state/example.ts';
import { firstManifestIn } from '../../../state/files.ts';
import { notify } from '../../../state/notices.ts';
import { withProgress } from '../../../state/progress.ts';
import { openSaved, openWorkspace } from '../../../state/session.ts';
import { useWorkspace } from '../../../state/store.ts';
import { firstObjectIn } from '../../../persist/documents.ts';
import { randomId } from '../../../persist/writer.ts';
import { tellUnopened } from '../left-out.ts';
import { asSource } from '../originals.ts';
import { attachFolder, currentKey, refreshFolder } from './connection.ts';
import { scan } from './scan.ts';

async function remember(key: string, handle: FileSystemDirectoryHandle): Promise<void> {
  await keepHandle(key, handle).catch(() =>
    notify({
      tone: 'warning',
      message: 'The browser cannot remember this folder. After a reload, you must find it again.',
    }),
  );
}

/** Shows the workspace that the folder already has, with what is unsaved in it. False if it has none. */
async function resume(handle: FileSystemDirectoryHandle): Promise<boolean> {
  await saveNow();
  const headers = await list().catch(() => []);
  const keys = [currentKey(), ...headers.map(({ original }) => original?.folder)];
  const key = await keyOf(
    handle,
    keys.filter((one) => one !== undefined),
  ).catch(() => undefined);
  if (key === undefined) return false;
  const saved = key !== currentKey() && headers.find(({ original }) => original?.folder === key);
  if (saved) await openSaved(saved.id);
  if (key === currentKey()) await relocate(handle);
  return true;
}

/** Ties the current workspace to where its folder is now. */
export async function relocate(handle: FileSystemDirectoryHandle): Promise<void> {
  const key = currentKey();
  if (key === undefined) return;
  attachFolder(key, handle);
  await Promise.all([remember(key, handle), withProgress('Reading the folder…', refreshFolder)]);
}

/** Opens a folder as a workspace of its own, whose files are named as the folder has them. */
export async function openFolder(handle: FileSystemDirectoryHandle): Promise<void> {
  if (await resume(handle)) return;
  const read = await withProgress('Opening files…', (report) => scan(handle, [], report));
  const files = read.files.map(asSource);
  const { workspace: before } = useWorkspace.getState();
  const settings = withIgnored(isPlaceholder(before.files) ? before.settings : {}, read.ignored);
  checkLimits({ files, settings });
  const folder = randomId();
  await remember(folder, handle);
  const first = firstManifestIn(
    files,
    files.map(({ name }) => name),
  );
  await openWorkspace({
    name: handle.name || 'Folder',
    workspace: { files, settings },
    selection: first && firstObjectIn(first),
    original: { folder, files: read.files },
  });
  if (folder !== currentKey()) return;
  attachFolder(folder, handle, read);
  saveSoon();
  tellUnopened(read);
}
