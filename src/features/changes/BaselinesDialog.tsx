import { Trash2 } from 'lucide-react';
import { useMemo } from 'react';
import { identityOf } from '../../core/schema/identity.ts';
import { isLive } from '../../core/update/last-applied.ts';
import { useWorkspace } from '../../state/store.ts';
import { Badge } from '../../ui/Badge.tsx';
import { IconButton } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { objectIn, removeBaseline } from './baselines.ts';
import styles from './Changes.module.css';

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

export default function BaselinesDialog({ onClose }: { onClose: () => void }) {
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
        <p>There are none, so every object is checked as a new one.</p>
      )}
    </Dialog>
  );
}
