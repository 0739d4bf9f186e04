import { ChevronsUpDown } from 'lucide-react';
import { useState } from 'react';
import { useWorkspace } from '../../state/store.ts';
import { Boundary } from '../../ui/Boundary.tsx';
import { Button } from '../../ui/Button.tsx';
import { lazy } from '../../ui/lazy.tsx';
import styles from './Workspaces.module.css';

const WorkspacesDialog = lazy(() => import('./WorkspacesDialog.tsx'));

export function WorkspacesButton() {
  const name = useWorkspace((state) => state.name);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <title>{`${name} · Manifest Designer`}</title>
      <Button
        variant="ghost"
        aria-label={`Workspaces: ${name}`}
        title="Saved workspaces"
        className={styles.current}
        onClick={() => setOpen(true)}
      >
        <span className="truncate">{name}</span>
        <ChevronsUpDown aria-hidden />
      </Button>
      {isOpen && (
        <Boundary>
          <WorkspacesDialog onClose={() => setOpen(false)} />
        </Boundary>
      )}
    </>
  );
}
