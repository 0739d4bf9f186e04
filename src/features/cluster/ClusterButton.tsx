import { useAnalysis } from '../../state/analysis.ts';
import { openDialog } from '../../state/dialogs.ts';
import { useSettings } from '../../state/settings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { lazy } from '../../ui/lazy.tsx';

const DifferenceBadge = lazy(() => import('./DifferenceBadge.tsx'));
const ClusterBadge = lazy(() => import('./ClusterBadge.tsx'));

export function ClusterButton() {
  const cluster = useAnalysis((state) => state.cluster);
  const hasSettings = Object.values(useSettings()).some(Boolean);
  return (
    <Button variant="ghost" aria-haspopup="dialog" onClick={() => openDialog('cluster')}>
      Cluster…
      {cluster && <ClusterBadge cluster={cluster} />}
      {hasSettings && <DifferenceBadge />}
    </Button>
  );
}
