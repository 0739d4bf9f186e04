import { useId, useState, type SubmitEvent } from 'react';
import { useHeldText } from '../../state/autosave.ts';
import { Button } from '../controls/Button.tsx';
import { Dialog } from './Dialog.tsx';
import styles from '../controls/inputs.module.css';
import { Refusal } from '../feedback/Refusal.tsx';

interface RenameDialogProps {
  title: string;
  description?: string;
  /** On the button. */
  verb?: string;
  name: string;
  /** Returns the reason if the name will not do. */
  onRename: (name: string) => string | void;
  onClose: () => void;
}

export function RenameDialog({
  title,
  description,
  verb = 'Rename',
  name,
  onRename,
  onClose,
}: RenameDialogProps) {
  const formId = useId();
  const [draft, setDraft] = useState(name);
  const [refusal, setRefusal] = useState<string>();
  useHeldText(draft !== name);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const wanted = draft.trim();
    const reason = wanted === name ? undefined : onRename(wanted);
    if (reason) setRefusal(reason);
    else onClose();
  }

  const actions = (
    <Button variant="primary" type="submit" form={formId} disabled={!draft.trim()}>
      {verb}
    </Button>
  );
  return (
    <Dialog size="small" {...{ title, description }} actions={actions} onClose={onClose}>
      <form id={formId} onSubmit={submit}>
        <input
          aria-label="Name"
          className={styles.input}
          spellCheck={false}
          value={draft}
          onFocus={(event) => event.target.select()}
          onChange={(event) => setDraft(event.target.value)}
        />
      </form>
      <Refusal reason={refusal} />
    </Dialog>
  );
}
