import { messageOf } from '../../../core/base/errors.ts';
import { count, someOf } from '../../../core/base/wording.ts';
import { type OriginalFile, withReplaced } from '../../../persist/original.ts';
import { saveNow, useSaving } from '../../../state/autosave.ts';
import { openDialog } from '../../../state/dialogs.ts';
import { ask, dismiss, type Notice, notify, notifyError } from '../../../state/notices.ts';
import { withProgress } from '../../../state/progress.ts';
import { useWorkspace } from '../../../state/store.ts';
import { perform } from '../../../ui/controls/action.ts';
import { type FileChange, fileChanges } from '../changes/file-changes.ts';
import { DOWNLOAD_CHANGES } from '../changes/actions.ts';
import { someFailures } from '../left-out.ts';
import {
  currentHandle,
  currentKey,
  displaces,
  folderName,
  inTurn,
  lookAtFolder,
  mayWrite,
  refreshFolder,
  useFolder,
} from './connection.ts';
import { applyChange, hasName, isWithdrawn } from './disk.ts';

const DOWNLOAD = { label: DOWNLOAD_CHANGES.label, run: () => void perform(DOWNLOAD_CHANGES) };

let failureNotice: Notice | undefined;

function tellUnsaved(why: string): void {
  failureNotice = {
    tone: 'error',
    message: `${why}\nYour changes are kept in this browser.`,
    action: DOWNLOAD,
  };
  notify(failureNotice);
}

function reasonOf(error: unknown): string {
  if (isWithdrawn(error)) return 'The browser did not allow it.';
  if (hasName(error, 'QuotaExceededError')) return 'The disk is full.';
  if (hasName(error, 'NoModificationAllowedError')) return 'It is read-only, or in use.';
  if (hasName(error, 'TypeMismatchError')) return 'A file and a folder cannot have the same name.';
  return messageOf(error);
}

/** Those that no conflict holds up. */
function readyChanges(): FileChange[] {
  const { workspace, original } = useWorkspace.getState();
  const held = new Set(useFolder.getState().conflicts.map(({ name }) => name));
  return fileChanges(workspace.files, original?.files ?? []).filter(({ name }) => !held.has(name));
}

async function write(handle: FileSystemDirectoryHandle, mayDelete: ReadonlySet<string>) {
  const { writer } = useSaving.getState();
  const changes = readyChanges();
  const onDisk = new Map<string, OriginalFile | undefined>();
  const failures = new Map<string, string>();
  const deletions = changes.filter(({ after }) => !after);
  const writes = changes.filter(({ after }) => after);
  const mustWait = ({ name, before }: FileChange) =>
    !before && deletions.some((one) => displaces(name, one.name));
  const done: string[] = [];

  await withProgress('Saving…', async (report) => {
    async function apply(some: readonly FileChange[]) {
      for (const change of some) {
        await applyChange(handle, change, (file) => onDisk.set(change.name, file)).then(
          () => done.push(change.name),
          (error: unknown) => failures.set(change.name, reasonOf(error)),
        );
        report((done.length + failures.size) / changes.length);
      }
    }
    await apply(writes.filter((change) => !mustWait(change)));
    // What a deleted file held may have moved to one that is not written yet.
    if (failures.size > 0 || useFolder.getState().conflicts.length > 0) return;
    await apply(deletions.filter(({ name }) => mayDelete.has(name)));
    await apply(writes.filter(mustWait));
  });

  // Another workspace may be showing by now. This one then finds that the disk agrees with it.
  const { original } = useWorkspace.getState();
  if (onDisk.size > 0 && original && useSaving.getState().writer === writer) {
    useWorkspace.setState({
      original: { ...original, files: withReplaced(original.files, onDisk) },
    });
    await saveNow();
  }
  return { done, failures };
}

async function saveReady(
  handle: FileSystemDirectoryHandle,
  key: string,
  mayDelete: readonly string[] = [],
) {
  useFolder.setState({ isSaving: true });
  const outcome = await inTurn(async () => {
    if (key !== currentKey()) return undefined;
    const written = await write(handle, new Set(mayDelete));
    useFolder.setState({ scan: undefined });
    if (written.failures.size > 0) await lookAtFolder();
    return written;
  }).finally(() => useFolder.setState({ isSaving: false }));
  if (!outcome) return;
  const { conflicts } = useFolder.getState();
  const { done, failures } = outcome;
  for (const { name } of conflicts) failures.delete(name);
  if (done.length > 0)
    notify({
      tone: 'success',
      message: `Saved ${count(done.length, 'change')} to ${folderName()}: ${someOf(done)}.`,
    });
  if (failures.size > 0) {
    const lines = Array.from(failures, ([name, why]) => `${name} was not saved. ${why}`);
    tellUnsaved(someFailures(lines, 'were not saved'));
  } else if (conflicts.length > 0) openDialog('folder');
}

/** Writes the changed files to the workspace's folder. It must follow a click or a key. */
export async function saveToFolder(): Promise<void> {
  const key = currentKey();
  if (key === undefined) {
    const message = 'Your work is saved in this browser as you type. Export puts it on disk.';
    return notify({ message, action: useWorkspace.getState().original && DOWNLOAD });
  }
  if (failureNotice) dismiss(failureNotice);
  const handle = await currentHandle();
  const isAllowed = handle && (await mayWrite(handle));
  await refreshFolder();
  if (key !== currentKey()) return;
  const { access, conflicts } = useFolder.getState();
  if (!handle || access === 'missing')
    return tellUnsaved(`Nothing was saved: ${folderName()} has been moved or deleted.`);
  if (!isAllowed)
    return tellUnsaved(
      `Nothing was saved: the browser has no permission to write to ${folderName()}. Save again to give it.`,
    );

  const changes = readyChanges();
  const deleted = changes.flatMap(({ name, after }) => (after ? [] : name));
  if (deleted.length === 0 || conflicts.length > 0) return saveReady(handle, key);
  const saving = (mayDelete?: string[]) => () =>
    void saveReady(handle, key, mayDelete).catch(notifyError);
  const newNames = new Map(changes.map(({ name, renames }) => [renames?.name, name]));
  ask({
    title: `Delete ${count(deleted.length, 'file')} from ${folderName()}?`,
    message: 'What you deleted or renamed here is still on disk. It does not go to the trash.',
    items: deleted.map((name) =>
      newNames.has(name) ? `${name}, now ${newNames.get(name)}` : name,
    ),
    choices: [
      ...(deleted.length < changes.length
        ? [{ label: 'Save without deleting', run: saving() }]
        : []),
      { label: 'Delete and save', danger: true, run: saving(deleted) },
    ],
  });
}
