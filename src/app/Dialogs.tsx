import type { ComponentType } from 'react';
import { closeDialog, useDialog, type DialogName } from '../state/dialogs.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { lazy } from '../ui/lazy.tsx';

const DIALOGS: Record<DialogName, ComponentType<{ onClose: () => void }>> = {
  baselines: lazy(() => import('../features/changes/BaselinesDialog.tsx')),
  cluster: lazy(() => import('../features/cluster/ClusterDialog.tsx')),
  compare: lazy(() => import('../features/versions/CompareDialog.tsx')),
  kinds: lazy(() => import('../features/add/KindDialog.tsx')),
  nodes: lazy(() => import('../features/placement/cluster/PoolsDialog.tsx')),
  palette: lazy(() => import('./commands.tsx')),
  pasteBaseline: lazy(() => import('../features/changes/PasteBaselineDialog.tsx')),
  pasteCluster: lazy(() => import('../features/placement/cluster/PasteClusterDialog.tsx')),
  renameFile: lazy(() => import('../features/outline/RenameFileDialog.tsx')),
  share: lazy(() => import('../features/share/ShareDialog.tsx')),
  shortcuts: lazy(() => import('../features/palette/ShortcutsDialog.tsx')),
  workspaces: lazy(() => import('../features/workspaces/WorkspacesDialog.tsx')),
};

export function Dialogs() {
  const name = useDialog((dialog) => dialog.name);
  if (!name) return null;
  const Open = DIALOGS[name];
  return (
    <Boundary key={name}>
      <Open onClose={closeDialog} />
    </Boundary>
  );
}
