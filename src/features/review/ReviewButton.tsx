import { FileDiff } from 'lucide-react';
import { openDialog } from '../../state/dialogs.ts';
import { useWayBack } from '../../state/original.ts';
import { useWorkspace } from '../../state/store.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { hasEdits } from './other-side.ts';

/** It shows once there is something to review. */
export default function ReviewButton() {
  const back = useWayBack();
  const hasBaselines = useWorkspace(({ workspace }) => !!workspace.settings.baselines);
  if (!hasEdits(back) && !hasBaselines) return null;
  return (
    <Button
      variant="ghost"
      icon={FileDiff}
      aria-haspopup="dialog"
      onClick={() => openDialog('review')}
    >
      Review
    </Button>
  );
}
