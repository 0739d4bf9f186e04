import { Undo2 } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { count } from '../../../core/base/wording.ts';
import { isBinary } from '../../../core/render/file-bytes.ts';
import type { SourceFile } from '../../../core/render/tree.ts';
import { useWorkspace } from '../../../state/store.ts';
import { perform } from '../../../ui/controls/action.ts';
import { Button, IconButton } from '../../../ui/controls/Button.tsx';
import { Dialog } from '../../../ui/dialogs/Dialog.tsx';
import { Callout } from '../../../ui/feedback/Callout.tsx';
import { type FileChange, fileChanges } from '../changes/file-changes.ts';
import { hunksBetween } from '../changes/hunks.ts';
import { DOWNLOAD_CHANGES, SAVE } from '../changes/actions.ts';
import { dismissConflictNotice, folderName, useFolder } from './connection.ts';
import styles from './Folder.module.css';
import type { Conflict } from './reconcile.ts';
import { choicesFor, discardChange } from './resolve.ts';

const MOST_LINES = 400;

function Difference({ before, after }: { before?: SourceFile; after?: SourceFile }) {
  const lines = useMemo(
    () =>
      [before, after].some((file) => file && isBinary(file))
        ? ['This file is not text.']
        : hunksBetween(before?.text ?? '', after?.text ?? ''),
    [before, after],
  );
  return (
    // It scrolls, so the keyboard must reach it.
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
    <pre className={styles.difference} tabIndex={0}>
      {lines.slice(0, MOST_LINES).map((line, index) => (
        <code key={index} data-sign={line[0]}>
          {line}
        </code>
      ))}
      {lines.length > MOST_LINES && (
        <code>… and {count(lines.length - MOST_LINES, 'more line')}</code>
      )}
    </pre>
  );
}

function storyOf({ original, ours, theirs, isLeftOut }: Conflict): string {
  if (isLeftOut)
    return 'The folder has a file of this name that was not opened. It is never overwritten.';
  if (!theirs) return 'Changed here, and deleted on disk.';
  if (!ours) return 'Deleted here, and changed on disk.';
  return `${original ? 'Changed' : 'Added'} both here (+) and on disk (−).`;
}

function ConflictItem({ conflict }: { conflict: Conflict }) {
  const { name, original, ours, theirs, isLeftOut } = conflict;
  const choices = useMemo(() => choicesFor(conflict), [conflict]);
  const isTwoSided = ours && theirs;
  return (
    <section aria-label={name} className={styles.conflict}>
      <h2>{name}</h2>
      <p className={styles.detail}>{storyOf(conflict)}</p>
      {!isLeftOut && <Difference before={isTwoSided ? theirs : original} after={ours ?? theirs} />}
      <div className={styles.choices}>
        {choices.map((choice) => (
          <Button key={choice.label} size="small" onClick={() => void perform(choice)}>
            {choice.label}
          </Button>
        ))}
      </div>
    </section>
  );
}

function ChangeItem({ change: { name, before, after, renames } }: { change: FileChange }) {
  const [isOpen, setOpen] = useState(false);
  const what = renames ? `was ${renames.name}` : !before ? 'new' : after ? 'changed' : 'deleted';
  return (
    <li>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          {name} <span className={styles.detail}>{what}</span>
        </summary>
        {isOpen && <Difference before={before ?? renames} after={after} />}
      </details>
      <IconButton
        icon={Undo2}
        size="small"
        label={`Discard the change to ${name}`}
        onClick={() => discardChange(name)}
      />
    </li>
  );
}

export default function FolderDialog({ onClose }: { onClose: () => void }) {
  const { conflicts, fault } = useFolder();
  const files = useWorkspace(({ workspace }) => workspace.files);
  const originals = useWorkspace(({ original }) => original?.files);
  const all = useMemo(() => fileChanges(files, originals ?? files), [files, originals]);
  const changes = all.filter(({ name }) => !conflicts.some((conflict) => conflict.name === name));
  useEffect(dismissConflictNotice, [conflicts]);
  const closeAndSave = () => {
    onClose();
    void perform(SAVE);
  };
  const actions = (
    <>
      <Button onClick={() => void perform(DOWNLOAD_CHANGES)}>{DOWNLOAD_CHANGES.label}</Button>
      <Button variant="primary" disabled={changes.length === 0} onClick={closeAndSave}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog
      title="Unsaved changes"
      description={
        all.length > 0
          ? `Kept in this browser, and not yet written to ${folderName()}.`
          : `There are none. Nothing here is waiting to be written to ${folderName()}.`
      }
      actions={all.length > 0 && actions}
      onClose={onClose}
    >
      {fault && <Callout tone="warning">Changes on disk are not being taken up. {fault}</Callout>}
      {/* The focus starts here, so that a stray Enter after Ctrl+S chooses no side. */}
      {conflicts.length > 0 && (
        <div tabIndex={-1} data-autofocus className={styles.conflicts}>
          {conflicts.map((conflict) => (
            <ConflictItem key={conflict.name} conflict={conflict} />
          ))}
        </div>
      )}
      {changes.length > 0 && (
        <ul className={styles.changes}>
          {changes.map((change) => (
            <ChangeItem key={change.name} change={change} />
          ))}
        </ul>
      )}
    </Dialog>
  );
}
