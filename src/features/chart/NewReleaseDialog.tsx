import { notifyError } from '../../state/notices.ts';
import { useCurrentTarget } from '../../state/targets.ts';
import { RenameDialog } from '../../ui/dialogs/RenameDialog.tsx';
import { addVariant, valuesFileFor, variantFault } from './releases.ts';

export default function NewReleaseDialog({ onClose }: { onClose: () => void }) {
  const target = useCurrentTarget()?.target;
  if (!target) return null;
  const create = (name: string) =>
    variantFault(target, name) ??
    void addVariant(target, valuesFileFor(target, name), name).catch(notifyError);
  return (
    <RenameDialog
      title="New target of this chart"
      description="Name it, as in “staging”. It gets a values file of its own."
      verb="Create"
      name=""
      onRename={create}
      onClose={onClose}
    />
  );
}
