import { Pencil, Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { count, quoted } from '../../core/base/wording.ts';
import { list, type Header } from '../../persist/database.ts';
import { saveNow, useSaving } from '../../state/autosave.ts';
import { notifyError } from '../../state/notices.ts';
import { deleteSaved, openSaved, renameSaved } from '../../state/session.ts';
import { Badge } from '../../ui/feedback/Badge.tsx';
import { IconButton } from '../../ui/controls/Button.tsx';
import { Dialog } from '../../ui/dialogs/Dialog.tsx';
import QuestionDialog from '../../ui/dialogs/QuestionDialog.tsx';
import { RenameDialog } from '../../ui/dialogs/RenameDialog.tsx';
import styles from './Workspaces.module.css';

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export default function WorkspacesDialog({ onClose }: { onClose: () => void }) {
  const [headers, setHeaders] = useState<Header[]>();
  const listAfter = (change: Promise<void>) => void change.then(list).then(setHeaders, notifyError);
  useEffect(() => void saveNow().then(list).then(setHeaders, notifyError), []);

  return (
    <Dialog
      title="Workspaces"
      description="Saved in this browser as you type. Clearing the site’s data deletes them."
      onClose={onClose}
    >
      {headers?.length === 0 && (
        <p className={styles.detail}>Nothing yet. Your first edit starts one.</p>
      )}
      <ul className={styles.list}>
        {headers?.map((header) => (
          <Row key={header.id} header={header} onChange={listAfter} onOpen={onClose} />
        ))}
      </ul>
    </Dialog>
  );
}

interface RowProps {
  header: Header;
  onChange: (change: Promise<void>) => void;
  onOpen: () => void;
}

function Row({ header: { id, name, fileNames, savedAt, original }, onChange, onOpen }: RowProps) {
  const isCurrent = useSaving((state) => state.writer.id === id);
  const [action, setAction] = useState<'rename' | 'delete'>();
  const cancel = () => setAction(undefined);
  const unsaved = original?.folder ? original.earlier.length + original.added.length : 0;
  const deletion = {
    title: `Delete ${quoted(name)}?`,
    message: original?.folder
      ? `Its folder stays as it is.${unsaved > 0 ? ` The unsaved changes to ${count(unsaved, 'file')} are lost.` : ''}`
      : 'Its files are removed from this browser. This cannot be undone.',
    choices: [{ label: 'Delete', danger: true, run: () => onChange(deleteSaved(id)) }],
  };
  function open() {
    onOpen();
    if (!isCurrent) openSaved(id).catch(notifyError);
  }

  return (
    <li>
      <button type="button" className={styles.open} aria-current={isCurrent} onClick={open}>
        <strong className="truncate">{name}</strong>{' '}
        <span className={styles.detail}>
          {original?.folder && 'Folder · '}
          {count(fileNames.length, 'file')}
          {unsaved > 0 && `, ${unsaved} unsaved`} · {when.format(savedAt)}
        </span>
      </button>
      {isCurrent && <Badge tone="accent">Current</Badge>}
      <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => setAction('rename')} />
      <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => setAction('delete')} />
      {action === 'rename' && (
        <RenameDialog
          title="Rename workspace"
          name={name}
          onRename={(next) => onChange(renameSaved(id, next))}
          onClose={cancel}
        />
      )}
      {action === 'delete' && <QuestionDialog question={deletion} onClose={cancel} />}
    </li>
  );
}
