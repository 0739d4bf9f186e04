import { count } from '../../core/base/wording.ts';
import { identityOf } from '../../core/schema/identity.ts';
import { bringToFront } from '../../state/layout.ts';
import { notify } from '../../state/notices.ts';
import { selectedObject } from '../../state/objects.ts';
import { PasteDialog } from '../../ui/PasteDialog.tsx';
import { addBaselines, readBaselines } from './baselines.ts';
import { getCommand } from './get-command.ts';

function setBaselines(text: string): void {
  const objects = readBaselines(text);
  addBaselines(objects);
  notify({ tone: 'success', message: `Set ${count(objects.length, 'baseline')}.` });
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
