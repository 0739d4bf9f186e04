import * as database from '../persist/database.ts';
import { lastUsed, setLastUsed } from '../persist/last-used.ts';
import type { Recovery } from '../persist/recovery.ts';
import { stashKeys, unstash } from '../persist/rescue.ts';
import { EMPTY_WORKSPACE, type Snapshot } from '../persist/workspace.ts';
import { Writer } from '../persist/writer.ts';
import { attach, hasUnsavedWork, saveNow, saveSoon, startAutosave, useSaving } from './autosave.ts';
import { downloadWorkspace } from './download.ts';
import { EXAMPLE, isPlaceholder } from './example.ts';
import { noteLeftOut } from './left-out.ts';
import { ask, notify, notifyError } from './notices.ts';
import { useWorkspace } from './store.ts';

const hasLink = () => /^#w\d/.test(location.hash);

/** Once the workspace differs from the link, a reload must not go back to the link. */
function dropLink(): void {
  if (hasLink()) history.replaceState(history.state, '', location.pathname + location.search);
}

/** Saves the current workspace, then runs `leave`. If saving fails, the user decides. */
async function afterSaving(leave: () => void): Promise<void> {
  do await saveNow();
  while (useSaving.getState().status === 'saving');
  if (!hasUnsavedWork()) return leave();
  const discard = () => {
    unstash(useSaving.getState().writer);
    leave();
  };
  const downloadAndLeave = () => {
    downloadWorkspace();
    discard();
  };
  ask({
    title: 'This workspace is not saved',
    message: 'The browser could not store it. Opening another one would lose your changes.',
    choices: [
      { label: 'Discard changes', danger: true, run: discard },
      { label: 'Download and continue', run: downloadAndLeave },
    ],
  });
}

/** Shows a new workspace. The current one stays saved. */
export function openWorkspace(snapshot: Snapshot): Promise<void> {
  return afterSaving(() => {
    dropLink();
    attach(snapshot);
    noteLeftOut(snapshot.workspace);
    if (!isPlaceholder(snapshot.workspace.files)) saveSoon();
  });
}

export async function openSaved(id: string): Promise<void> {
  const stored = await database.read(id);
  if (!stored) throw new Error('That workspace has been deleted.');
  await afterSaving(() => {
    dropLink();
    attach(stored.snapshot, stored);
  });
}

export async function renameSaved(id: string, name: string): Promise<void> {
  if (id === useSaving.getState().writer.id) {
    useWorkspace.setState({ name });
    return saveNow();
  }
  const stored = await database.read(id);
  if (stored) await new Writer(stored).save({ ...stored.snapshot, name });
}

export async function deleteSaved(id: string): Promise<void> {
  await saveNow();
  const headers = await database.list();
  const folder = headers.find((header) => header.id === id)?.original?.folder;
  await database.remove(id);
  if (folder && headers.filter(({ original }) => original?.folder === folder).length === 1)
    await (await import('../persist/folders.ts')).forgetHandle(folder);
  if (id === useSaving.getState().writer.id) attach(EXAMPLE);
  // It may have freed the room that a failed save needs.
  else await saveNow();
}

async function openLink(): Promise<void> {
  const { fromFragment } = await import('../persist/link.ts');
  const snapshot = await fromFragment(location.hash);
  await afterSaving(() => {
    attach(snapshot);
    noteLeftOut(snapshot.workspace);
  });
}

/** The tab's history entry remembers its workspace, so that each tab reloads into its own. */
function remember(): void {
  const id = useSaving.getState().writer.id;
  history.replaceState({ id, selection: useWorkspace.getState().selection }, '');
}

function noteUse(): void {
  const { writer, status } = useSaving.getState();
  if (status !== 'untouched') setLastUsed(writer.id);
}

const remembered = (): { id?: string; selection?: unknown } => history.state ?? {};

async function resume(copies: Recovery['copies']): Promise<void> {
  const { id: own, selection: written } = remembered();
  // Where storage is blocked there is nothing to resume, and the first save will say so.
  const saved = await database.list().catch(() => []);
  const find = (wanted = '') => saved.find(({ id }) => id === (copies.get(wanted)?.id ?? wanted));
  const header = find(own) ?? find(lastUsed()) ?? saved[0];
  const stored = header && (await database.read(header.id));
  if (!stored) return;
  const { snapshotSchema } = await import('../persist/restore.ts');
  const selection =
    header === find(own) ? snapshotSchema.shape.selection.safeParse(written).data : undefined;
  attach({ ...stored.snapshot, selection: selection ?? stored.snapshot.selection }, stored);
}

/** Opening a link adds a history entry, so Back and Forward lead from one workspace to another. */
async function followHistory(): Promise<void> {
  if (hasLink()) return openLink();
  const { id } = remembered();
  if (id === undefined || id === useSaving.getState().writer.id) return;
  const stored = await database.read(id).catch(() => undefined);
  await afterSaving(() => attach(stored?.snapshot ?? EXAMPLE, stored));
}

/** A tab with nothing unsaved takes up what another tab has saved meanwhile. */
export async function catchUp(): Promise<void> {
  const { writer, status } = useSaving.getState();
  if (status !== 'saved') return;
  const known = writer.stored?.revision;
  if (database.sameRevision(await database.readRevision(writer.id), known)) return;
  const stored = await database.read(writer.id);
  const now = useSaving.getState();
  if (now.writer !== writer || hasUnsavedWork() || writer.stored?.revision !== known) return;
  if (!stored) {
    useSaving.setState({ writer: new Writer(), status: 'untouched' });
    const message = 'Another tab deleted this workspace. If you edit it here, it is saved again.';
    return notify({ tone: 'warning', message });
  }
  attach({ ...stored.snapshot, selection: useWorkspace.getState().selection }, stored);
  notify({ message: 'Updated with the changes from another tab.' });
}

/** Opens the link in the address, or else this tab's workspace, the one used last, or the example. */
export async function startSession(): Promise<void> {
  const isOpen = () => useWorkspace.getState().workspace !== EMPTY_WORKSPACE;
  const recover = async () => (await import('./recovery.ts')).recoverSaves();
  const copies = stashKeys().length > 0 ? await recover().catch(notifyError) : undefined;
  if (hasLink()) await openLink().catch(notifyError);
  if (!isOpen()) await resume(copies ?? new Map()).catch(notifyError);
  if (!isOpen()) attach(EXAMPLE);

  startAutosave();
  remember();
  noteUse();
  useSaving.subscribe((state, before) => {
    if (state.status === 'saving') dropLink();
    if (state.writer !== before.writer) remember();
    if (state.writer !== before.writer || before.status === 'untouched') noteUse();
  });
  addEventListener('beforeunload', remember);
  addEventListener('popstate', () => void followHistory().catch(notifyError));
  addEventListener('focus', noteUse);
  addEventListener('focus', () => void catchUp().catch(notifyError));
}
