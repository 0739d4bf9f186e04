import { openDialog } from '../../state/dialogs.ts';
import { useWorkspace } from '../../state/store.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { lazy } from '../../ui/lazy.tsx';

const DifferenceBadge = lazy(() => import('./DifferenceBadge.tsx'));

export function ClusterButton() {
  const hasSettings = useWorkspace(({ workspace }) =>
    Object.values(workspace.settings).some(Boolean),
  );
  return (
    <Button variant="ghost" aria-haspopup="dialog" onClick={() => openDialog('cluster')}>
      Cluster…
      {hasSettings && <DifferenceBadge />}
    </Button>
  );
}
