import { FolderOpen, Trash2 } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import { count } from '../../core/base/wording.ts';
import { identityOf } from '../../core/pipeline/identity.ts';
import { isLive } from '../../core/update/last-applied.ts';
import { checkFileSize, decodeFile } from '../../core/base/bytes.ts';
import { messageOf, notify } from '../../state/notices.ts';
import { useWorkspace } from '../../state/store.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { addBaselines, objectIn, readBaselines, removeBaseline } from './baselines.ts';
import styles from './Changes.module.css';

interface PasteDialogProps {
  /** How to get the selected object from a cluster. */
  command: string;
  onClose: () => void;
}

export function PasteBaselineDialog({ command, onClose }: PasteDialogProps) {
  const [text, setText] = useState('');
  const [refusal, setRefusal] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);

  async function add(source: string | File | undefined) {
    try {
      if (source instanceof File) checkFileSize(source.name, source.size);
      const objects = readBaselines(
        source instanceof File
          ? decodeFile(source.name, new Uint8Array(await source.arrayBuffer()))
          : (source ?? ''),
      );
      addBaselines(objects);
      notify({ tone: 'success', message: `Set ${count(objects.length, 'baseline')}.` });
      onClose();
    } catch (error) {
      setRefusal(messageOf(error));
    }
  }

  const actions = (
    <>
      <Button icon={FolderOpen} onClick={() => picker.current?.click()}>
        From a file…
      </Button>
      <Button variant="primary" disabled={!text.trim()} onClick={() => void add(text)}>
        Set baseline
      </Button>
    </>
  );
  return (
    <Dialog
      title="Paste a baseline"
      description="What the cluster holds now, or the manifests that were last applied. Each object becomes the baseline of the manifest with its kind and name."
      actions={actions}
      onClose={onClose}
    >
      <textarea
        aria-label="Baseline YAML"
        className={styles.paste}
        placeholder={`Output of: ${command}`}
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <input
        ref={picker}
        type="file"
        aria-label="Baseline file"
        hidden
        onChange={({ target }) => {
          void add(target.files?.[0]);
          target.value = '';
        }}
      />
      <div role="alert" hidden={!refusal}>
        <Callout tone="error">{refusal}</Callout>
      </div>
    </Dialog>
  );
}

function BaselineItem({ text }: { text: string }) {
  const object = useMemo(() => objectIn(text), [text]);
  const { kind, name, namespace } = identityOf(object);
  const title = `${kind} ${namespace && `${namespace}/`}${name}`;
  return (
    <li>
      <details>
        <summary>
          {title} <Badge>{isLive(object) ? 'from a cluster' : 'manifest'}</Badge>
        </summary>
        <pre>{text}</pre>
      </details>
      <IconButton icon={Trash2} label={`Remove ${title}`} onClick={() => removeBaseline(object)} />
    </li>
  );
}

export function BaselinesDialog({ onClose }: { onClose: () => void }) {
  const baselines = useWorkspace((state) => state.workspace.settings.baselines);
  return (
    <Dialog
      title="Baselines"
      description="Manifests of these objects are checked as updates. Baselines are saved and shared with the workspace."
      onClose={onClose}
    >
      {baselines ? (
        <ul className={styles.baselines}>
          {baselines.map((text) => (
            <BaselineItem key={text} text={text} />
          ))}
        </ul>
      ) : (
        <p>There are none.</p>
      )}
    </Dialog>
  );
}
