import { Trash2 } from 'lucide-react';
import { useMemo } from 'react';
import { isLive } from '../../core/update/last-applied.ts';
import { useWorkspace } from '../../state/store.ts';
import { Badge } from '../../ui/feedback/Badge.tsx';
import { IconButton } from '../../ui/controls/Button.tsx';
import { Dialog } from '../../ui/dialogs/Dialog.tsx';
import { findUnmatched, objectIn, removeBaseline, titleOf } from './baselines.ts';
import styles from './Changes.module.css';

interface BaselineItemProps {
  text: string;
  isUnmatched: ReturnType<typeof findUnmatched>;
}

function BaselineItem({ text, isUnmatched }: BaselineItemProps) {
  const object = useMemo(() => objectIn(text), [text]);
  const title = titleOf(object);
  return (
    <li>
      <details>
        <summary>
          {title} <Badge>{isLive(object) ? 'from a cluster' : 'manifest'}</Badge>{' '}
          {isUnmatched(object) && <Badge>matches nothing</Badge>}
        </summary>
        <pre>{text}</pre>
      </details>
      <IconButton icon={Trash2} label={`Remove ${title}`} onClick={() => removeBaseline(object)} />
    </li>
  );
}

export default function BaselinesDialog({ onClose }: { onClose: () => void }) {
  const baselines = useWorkspace((state) => state.workspace.settings.baselines);
  const isUnmatched = findUnmatched();
  return (
    <Dialog
      title="Baselines"
      description="Manifests of these objects are checked as updates. Baselines are saved and shared with the workspace."
      onClose={onClose}
    >
      {baselines ? (
        <ul className={styles.baselines}>
          {baselines.map((text) => (
            <BaselineItem key={text} {...{ text, isUnmatched }} />
          ))}
        </ul>
      ) : (
        <p>There are none, so every object is checked as a new one.</p>
      )}
    </Dialog>
  );
}
