import { useState } from 'react';
import { useWorkspace } from '../../state/store.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Boundary } from '../../ui/Boundary.tsx';
import { Button } from '../../ui/Button.tsx';
import { lazy } from '../../ui/lazy.tsx';
import { differencesIn } from './differences.ts';

const ClusterDialog = lazy(() => import('./ClusterDialog.tsx'));

export function ClusterButton() {
  const differences = differencesIn(useWorkspace((state) => state.workspace.settings));
  const [isOpen, setOpen] = useState(false);
  const [first, ...others] = differences;
  return (
    <>
      <Button
        variant="ghost"
        aria-haspopup="dialog"
        title={first && `Differs from the defaults: ${differences.join(', ')}`}
        onClick={() => setOpen(true)}
      >
        Cluster…
        {first && (
          <Badge tone="accent">{others.length > 0 ? `${first} +${others.length}` : first}</Badge>
        )}
      </Button>
      {isOpen && (
        <Boundary>
          <ClusterDialog onClose={() => setOpen(false)} />
        </Boundary>
      )}
    </>
  );
}
