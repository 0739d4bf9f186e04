import { count, someOf } from '../../core/base/wording.ts';
import { identityOf } from '../../core/schema/identity.ts';
import { bringToFront } from '../../state/layout.ts';
import { notify } from '../../state/notices.ts';
import { selectedObject } from '../../state/objects.ts';
import { PasteDialog } from '../../ui/dialogs/PasteDialog.tsx';
import { addBaselines, findUnmatched, readBaselines, titleOf } from './baselines.ts';
import { getCommand } from './get-command.ts';

function setBaselines(text: string): void {
  const objects = readBaselines(text);
  addBaselines(objects);
  const unmatched = objects.filter(findUnmatched()).map(titleOf);
  const set = `Set ${count(objects.length, 'baseline')}`;
  if (unmatched.length === 0) notify({ tone: 'success', message: `${set}.` });
  else {
    const message = `${set}, but no manifest here matches ${someOf(unmatched)}. Kind, name and namespace must be the same.`;
    notify({ tone: 'warning', message });
  }
  bringToFront('changes');
}

export default function PasteBaselineDialog({ onClose }: { onClose: () => void }) {
  return (
    <PasteDialog
      title="Paste a baseline"
      description="What the cluster holds, or the manifests that were last applied. Each object becomes the baseline of the manifest with its kind and name."
      label="Baseline YAML"
      command={getCommand(identityOf(selectedObject()?.value))}
      accept="Set baseline"
      onRead={setBaselines}
      onClose={onClose}
    />
  );
}
