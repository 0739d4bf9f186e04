import { FileDiff } from 'lucide-react';
import { useMemo } from 'react';
import { wayBack } from '../../persist/original.ts';
import { openDialog } from '../../state/dialogs.ts';
import { useWayBack } from '../../state/original.ts';
import { useWorkspace } from '../../state/store.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { hasEdits } from './other-side.ts';

/** It shows once there is something to review. */
export default function ReviewButton() {
  const back = useWayBack();
  const hasBaselines = useWorkspace(({ workspace }) => !!workspace.settings.baselines);
  // Until newly opened files are checked, the way back starts from those before them.
  const isEdited = useMemo(() => {
    const { workspace, original } = useWorkspace.getState();
    return hasEdits(back) && hasEdits(original && wayBack(workspace.files, original.files));
  }, [back]);
  if (!isEdited && !hasBaselines) return null;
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
