import { Copy, FolderOpen } from 'lucide-react';
import { useRef, useState, type ClipboardEvent } from 'react';
import { checkWorkspaceSize, decodeFile } from '../../core/base/bytes.ts';
import { messageOf } from '../../core/base/errors.ts';
import { useHeldText } from '../../state/autosave.ts';
import { copyText } from '../../state/download.ts';
import { Button, IconButton } from '../controls/Button.tsx';
import { classes } from '../classes.ts';
import { Dialog } from './Dialog.tsx';
import { FilePicker } from '../controls/FilePicker.tsx';
import inputs from '../controls/inputs.module.css';
import styles from './PasteDialog.module.css';
import { Refusal } from '../feedback/Refusal.tsx';

/** A text area stalls on more than this, so a longer paste is read at once instead. */
const LONGEST_SHOWN = 200_000;

interface PasteDialogProps {
  title: string;
  description: string;
  /** The text area's accessible name. */
  label: string;
  /** What prints the text to paste. */
  command: string;
  /** The main button's label. */
  accept: string;
  /** Throws, with a message for the user, if the text will not do. */
  onRead: (text: string) => void | Promise<void>;
  onClose: () => void;
}

async function textOf(file: File): Promise<string> {
  checkWorkspaceSize(file.size);
  return decodeFile(file.name, new Uint8Array(await file.arrayBuffer()));
}

/** Takes the output of a kubectl command, pasted or from a file. */
export function PasteDialog({ label, command, accept, onRead, ...dialog }: PasteDialogProps) {
  const [text, setText] = useState('');
  const [refusal, setRefusal] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  useHeldText(text.trim() !== '');

  async function read(source: string | File) {
    setBusy(true);
    try {
      await onRead(typeof source === 'string' ? source : await textOf(source));
      dialog.onClose();
    } catch (error) {
      setRefusal(messageOf(error));
      setBusy(false);
    }
  }

  function onPaste(event: ClipboardEvent) {
    const pasted = event.clipboardData.getData('text');
    if (pasted.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    void read(pasted);
  }

  const actions = (
    <>
      <Button icon={FolderOpen} disabled={isBusy} onClick={() => picker.current?.click()}>
        From a file…
      </Button>
      <Button variant="primary" disabled={isBusy || !text.trim()} onClick={() => void read(text)}>
        {isBusy ? 'Reading…' : accept}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} actions={actions}>
      <textarea
        aria-label={label}
        className={classes(inputs.input, inputs.code, styles.paste)}
        placeholder="The output of the command below"
        spellCheck={false}
        value={text}
        onPaste={onPaste}
        onChange={({ target }) => setText(target.value)}
      />
      <div className={styles.command}>
        <code>{command}</code>
        <IconButton
          size="small"
          icon={Copy}
          label="Copy the command"
          onClick={() => void copyText(command, 'the command')}
        />
      </div>
      <FilePicker
        ref={picker}
        label="File to read"
        picks="file"
        onPick={([file]) => file && void read(file)}
      />
      <Refusal reason={refusal} />
    </Dialog>
  );
}
