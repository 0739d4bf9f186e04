import { runQuery } from '../../../state/query.ts';
import { PasteDialog } from '../../../ui/dialogs/PasteDialog.tsx';
import { assume } from '../view.ts';

export default function PasteClusterDialog({ onClose }: { onClose: () => void }) {
  return (
    <PasteDialog
      title="Paste your cluster"
      description="Only names, labels, taints, sizes, requests, host ports and pod affinity are kept. They are saved with the workspace and go into its links."
      label="Output of kubectl"
      command="kubectl get nodes,pods,namespaces -A -o yaml"
      accept="Use these nodes"
      onRead={async (text) => assume(await runQuery('readCluster', text))}
      onClose={onClose}
    />
  );
}
