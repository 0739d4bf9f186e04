import type { ComponentType } from 'react';
import { closeDialog, useDialog, type DialogName } from '../state/dialogs.ts';
import { Boundary } from '../ui/feedback/Boundary.tsx';
import { lazyDialog } from '../ui/lazy.tsx';

const DIALOGS: Record<DialogName, ComponentType<{ onClose: () => void }>> = {
  baselines: lazyDialog(() => import('../features/changes/BaselinesDialog.tsx')),
  cluster: lazyDialog(() => import('../features/cluster/ClusterDialog.tsx')),
  compare: lazyDialog(() => import('../features/versions/CompareDialog.tsx')),
  compareTargets: lazyDialog(() => import('../features/targets/CompareDialog.tsx')),
  folder: lazyDialog(() => import('../features/files/folder/FolderDialog.tsx')),
  kinds: lazyDialog(() => import('../features/add/KindDialog.tsx')),
  newOverlay: lazyDialog(() => import('../features/kustomization/NewOverlayDialog.tsx')),
  newRelease: lazyDialog(() => import('../features/chart/NewReleaseDialog.tsx')),
  nodes: lazyDialog(() => import('../features/placement/cluster/PoolsDialog.tsx')),
  palette: lazyDialog(() => import('./commands.tsx')),
  pasteBaseline: lazyDialog(() => import('../features/changes/PasteBaselineDialog.tsx')),
  pasteObjects: lazyDialog(() => import('../features/cluster/PasteObjectsDialog.tsx')),
  renameFile: lazyDialog(() => import('../features/outline/RenameFileDialog.tsx')),
  review: lazyDialog(() => import('../features/review/ReviewDialog.tsx')),
  share: lazyDialog(() => import('../features/share/ShareDialog.tsx')),
  shortcuts: lazyDialog(() => import('../features/palette/ShortcutsDialog.tsx')),
  targets: lazyDialog(() => import('./target-list.tsx')),
  workspaces: lazyDialog(() => import('../features/workspaces/WorkspacesDialog.tsx')),
};

export function Dialogs() {
  const { name, openings } = useDialog();
  if (!name) return null;
  const Open = DIALOGS[name];
  return (
    <Boundary key={openings}>
      <Open onClose={closeDialog} />
    </Boundary>
  );
}
