// Keeps the current workspace in step with its folder.
import { create } from 'zustand';
import { messageOf } from '../../../core/base/errors.ts';
import { deepEqual } from '../../../core/base/json.ts';
import { quoted, someOf } from '../../../core/base/wording.ts';
import { isPathInside } from '../../../persist/file-names.ts';
import { handleOf } from '../../../persist/folders.ts';
import { wayBack } from '../../../persist/original.ts';
import { withIgnored } from '../../../persist/workspace.ts';
import { saveNow } from '../../../state/autosave.ts';
import { openDialog } from '../../../state/dialogs.ts';
import { latestWins } from '../../../state/latest.ts';
import { dismiss, type Notice, notify } from '../../../state/notices.ts';
import { catchUp } from '../../../state/session.ts';
import { useWorkspace } from '../../../state/store.ts';
import { tellFailures } from '../left-out.ts';
import { fileAt, hasName, isWithdrawn } from './disk.ts';
import { type Conflict, named, reconcile } from './reconcile.ts';
import { isCurrent, scan, type Scan } from './scan.ts';
import { takeUp } from './take-up.ts';

export interface FolderState {
  /** The key of the handle that the rest describes. */
  key?: string;
  handle?: FileSystemDirectoryHandle;
  /** `locked`: the browser wants the user's leave again. `missing`: it was moved or deleted. */
  access: 'open' | 'locked' | 'missing';
  /** Absent when the next look must read every file. */
  scan?: Scan;
  conflicts: readonly Conflict[];
  /** Why changes on disk are not being taken up. */
  fault?: string;
  isSaving?: boolean;
}

export const useFolder = create<FolderState>(() => ({ access: 'open', conflicts: [] }));

export const currentKey = () => useWorkspace.getState().original?.folder;

export const folderName = () =>
  quoted(useFolder.getState().handle?.name || useWorkspace.getState().name);

/** One look or save at a time, in all tabs together. */
export const inTurn = <T>(work: () => Promise<T>) =>
  navigator.locks.request('manifest-designer/folder', work);

export function attachFolder(
  key: string | undefined,
  handle?: FileSystemDirectoryHandle,
  read?: Scan,
): void {
  showConflicts([]);
  useFolder.setState(
    { key, handle, scan: read, access: handle || !key ? 'open' : 'missing', conflicts: [] },
    true,
  );
}

/** The current workspace's folder, if the browser still knows it. */
export async function currentHandle(): Promise<FileSystemDirectoryHandle | undefined> {
  const key = currentKey();
  if (key !== useFolder.getState().key) {
    const handle = key === undefined ? undefined : await handleOf(key).catch(() => undefined);
    if (key !== currentKey()) return currentHandle();
    if (key !== useFolder.getState().key) attachFolder(key, handle);
  }
  return useFolder.getState().handle;
}

let conflictNotice: Notice | undefined;

function showConflicts(conflicts: readonly Conflict[]): void {
  const known = useFolder.getState().conflicts;
  const isNews = conflicts.some(({ name }) => !known.some((one) => one.name === name));
  if (conflicts.length + known.length > 0) useFolder.setState({ conflicts });
  if (conflictNotice && (isNews || conflicts.length === 0)) dismiss(conflictNotice);
  if (!isNews) return;
  conflictNotice = {
    tone: 'warning',
    message: `The folder has its own version of ${someOf(conflicts.map(({ name }) => name))}. Neither is overwritten until you choose.`,
    action: { label: 'Compare', run: () => openDialog('folder') },
  };
  notify(conflictNotice);
}

export function dismissConflictNotice(): void {
  if (conflictNotice) dismiss(conflictNotice);
}

function compare({ files: onDisk, ignored }: Scan) {
  const { workspace, original } = useWorkspace.getState();
  const outcome = reconcile(workspace.files, original?.files ?? [], onDisk);
  const hasNews =
    outcome.agreed.size > 0 || withIgnored(workspace.settings, ignored) !== workspace.settings;
  return { ...outcome, hasNews };
}

/** New files here that have the name of one that was left out. */
async function leftOutClashes(
  handle: FileSystemDirectoryHandle,
  { files: onDisk }: Scan,
): Promise<Conflict[]> {
  const { workspace, original } = useWorkspace.getState();
  const [here, there] = [named(workspace.files), named(onDisk)];
  const { added, earlier } = wayBack(workspace.files, original?.files ?? []);
  const unknown = added.filter(
    (name) =>
      !there.has(name) && isPathInside(name) && !earlier.some((file) => displaces(name, file.name)),
  );
  const found = await Promise.all(
    unknown.map((name) => fileAt(handle, name).catch(() => undefined)),
  );
  return unknown
    .filter((_name, at) => found[at])
    .map((name) => ({ name, ours: here.get(name), isLeftOut: true }));
}

/** Whether some disks cannot hold both: they differ only in case, or one is a folder of the other. */
export function displaces(name: string, other: string): boolean {
  const [a = '', b = ''] = [name, other].map((one) => `${one.normalize().toLowerCase()}/`);
  return a.startsWith(b) || b.startsWith(a);
}

async function look(handle: FileSystemDirectoryHandle): Promise<void> {
  const { key, scan: last } = useFolder.getState();
  const originals = useWorkspace.getState().original?.files ?? [];
  const covered = new Set(last?.seen.read);
  const isKnown =
    last && originals.every(({ name }) => covered.has(name)) && (await isCurrent(handle, last));
  const read = isKnown ? last : await scan(handle, originals);
  // Another tab may have taken up the same, and saving it twice would split the workspace in two.
  if (key === currentKey() && compare(read).hasNews) await catchUp();
  const leftOut = await leftOutClashes(handle, read);
  if (key !== currentKey()) return;
  if (originals !== useWorkspace.getState().original?.files) return look(handle);

  const { arrived, agreed, conflicts, hasNews } = compare(read);
  if (hasNews) takeUp(arrived, agreed, read.ignored);
  if (arrived.size > 0)
    notify({ message: `Took up the changes on disk to ${someOf([...arrived.keys()])}.` });
  if (last && !deepEqual(last.failures, read.failures)) tellFailures(read.failures);
  useFolder.setState({ scan: read, access: 'open', fault: undefined });
  showConflicts([...conflicts, ...leftOut]);
  if (hasNews) await saveNow();
}

/** Call it `inTurn`. It never fails: `useFolder` says what went wrong. */
export async function lookAtFolder(): Promise<void> {
  const handle = await currentHandle();
  if (!handle) return;
  try {
    if ((await handle.queryPermission({ mode: 'read' })) === 'granted') await look(handle);
    else useFolder.setState({ access: 'locked' });
  } catch (error) {
    if (handle !== useFolder.getState().handle) return;
    if (hasName(error, 'NotFoundError')) useFolder.setState({ access: 'missing' });
    else if (isWithdrawn(error)) useFolder.setState({ access: 'locked' });
    else useFolder.setState({ access: 'open', fault: messageOf(error) });
  }
}

export const refreshFolder = latestWins(() => inTurn(lookAtFolder));

/** Asks the user if need be, so it must follow a click or a key. */
export async function mayWrite(handle: FileSystemDirectoryHandle): Promise<boolean> {
  const access = { mode: 'readwrite' } as const;
  if ((await handle.queryPermission(access)) === 'granted') return true;
  return (await handle.requestPermission(access).catch(() => 'denied')) === 'granted';
}
