import { Copy } from 'lucide-react';
import { useState, type ClipboardEvent } from 'react';
import { checkWorkspaceSize, decodeFile } from '../../../core/base/bytes.ts';
import type { ClusterModel } from '../../../core/scheduling/cluster.ts';
import { copyText } from '../../../state/download.ts';
import { messageOf } from '../../../state/notices.ts';
import { runQuery } from '../../../state/query.ts';
import { Button, IconButton } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import styles from './cluster.module.css';

const COMMAND = 'kubectl get nodes,pods,namespaces -A -o yaml';

/** A text area stalls on more than this, so a longer paste is read at once instead. */
const LONGEST_SHOWN = 200_000;

interface PasteDialogProps {
  onChoose: (cluster: ClusterModel) => void;
  onClose: () => void;
}

export function PasteDialog({ onChoose, onClose }: PasteDialogProps) {
  const [text, setText] = useState('');
  const [fault, setFault] = useState<string>();
  const [isBusy, setBusy] = useState(false);

  async function read(source: string | File) {
    setBusy(true);
    try {
      const content = typeof source === 'string' ? source : await textOf(source);
      onChoose(await runQuery('readCluster', content));
      onClose();
    } catch (error) {
      setFault(messageOf(error));
      setBusy(false);
    }
  }

  function onPaste(event: ClipboardEvent) {
    const pasted = event.clipboardData.getData('text');
    if (pasted.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    void read(pasted);
  }

  return (
    <Dialog
      title="Paste your cluster"
      description="Only names, labels, taints, sizes, requests, host ports and pod affinity are kept. They are saved with the workspace and go into its links."
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            disabled={isBusy || !text.trim()}
            onClick={() => void read(text)}
          >
            {isBusy ? 'Reading…' : 'Use these nodes'}
          </Button>
        </>
      }
    >
      <textarea
        aria-label="Output of kubectl"
        className={styles.paste}
        placeholder="The output of the command below"
        spellCheck={false}
        value={text}
        onPaste={onPaste}
        onChange={({ target }) => setText(target.value)}
      />
      <div className={styles.command}>
        <code>{COMMAND}</code>
        <IconButton
          size="small"
          icon={Copy}
          label="Copy the command"
          onClick={() => void copyText(COMMAND)}
        />
      </div>
      <label className={styles.check}>
        Or read it from a file
        <input
          type="file"
          onChange={({ target }) => target.files?.[0] && void read(target.files[0])}
        />
      </label>
      <div role="alert">{fault && <Callout tone="error">{fault}</Callout>}</div>
    </Dialog>
  );
}

async function textOf(file: File): Promise<string> {
  checkWorkspaceSize(file.size);
  return decodeFile(file.name, new Uint8Array(await file.arrayBuffer()));
}
