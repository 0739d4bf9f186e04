import { Check, Download } from 'lucide-react';
import { useSaving } from '../../state/autosave.ts';
import { downloadWorkspace } from '../../state/download.ts';
import { useHasFolder } from '../../state/store.ts';
import { Button } from '../../ui/controls/Button.tsx';
import styles from './Workspaces.module.css';

export function SaveStatus() {
  const status = useSaving((state) => state.status);
  const isHeld = useSaving((state) => state.heldTexts > 0);
  const hasFolder = useHasFolder();
  if (status === 'failed') {
    return (
      <Button size="small" variant="danger" icon={Download} onClick={() => downloadWorkspace()}>
        Not saved. Download
      </Button>
    );
  }
  if (isHeld) return <span className={styles.status}>Typed text not applied</span>;
  if (status === 'untouched' || hasFolder) return null;
  return (
    <span className={styles.status} title="In this browser only">
      {status === 'saved' && <Check aria-hidden />}
      <span>{status === 'saved' ? 'Saved' : 'Saving…'}</span>
    </span>
  );
}
