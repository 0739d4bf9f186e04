import { openDialog } from '../../state/dialogs.ts';
import { useWorkspace } from '../../state/store.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { differencesIn } from './differences.ts';

export function ClusterButton() {
  const differences = differencesIn(useWorkspace((state) => state.workspace.settings));
  const [first, ...others] = differences;
  return (
    <Button
      variant="ghost"
      aria-haspopup="dialog"
      title={first && `Differs from the defaults: ${differences.join(', ')}`}
      onClick={() => openDialog('cluster')}
    >
      Cluster…
      {first && (
        <Badge tone="accent">{others.length > 0 ? `${first} +${others.length}` : first}</Badge>
      )}
    </Button>
  );
}
