import { ChevronsUpDown } from 'lucide-react';
import { openDialog } from '../../state/dialogs.ts';
import { useWorkspace } from '../../state/store.ts';
import { Button } from '../../ui/controls/Button.tsx';
import styles from './Workspaces.module.css';

export function WorkspacesButton() {
  const name = useWorkspace((state) => state.name);
  return (
    <>
      <title>{`${name} · Manifest Designer`}</title>
      <Button
        variant="ghost"
        aria-label={`Workspaces: ${name}`}
        title="Saved workspaces"
        className={styles.current}
        onClick={() => openDialog('workspaces')}
      >
        <span className="truncate">{name}</span>
        <ChevronsUpDown aria-hidden />
      </Button>
    </>
  );
}
