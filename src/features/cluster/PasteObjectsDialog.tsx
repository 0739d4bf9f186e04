import { useAnalysis } from '../../state/analysis.ts';
import { keepCluster } from '../../state/kept-cluster.ts';
import { PasteDialog } from '../../ui/dialogs/PasteDialog.tsx';

export default function PasteObjectsDialog({ onClose }: { onClose: () => void }) {
  const kept = useAnalysis(({ cluster }) => (cluster?.from === 'kept' ? cluster.name : undefined));
  return (
    <PasteDialog
      title="Paste from kubectl"
      description={`Any kinds will do, as YAML or JSON${kept ? `, and they are added to ${kept}` : ''}. Secrets, environment values and commands are dropped.`}
      label="Output of kubectl get"
      command="kubectl get ns,nodes,pods,pvc,pv,quota,limits,sa,pc,sc,crd -A -o json"
      accept={kept ? 'Add to the cluster' : 'Use this cluster'}
      onRead={(text) => keepCluster(text, kept !== undefined)}
      onClose={onClose}
    />
  );
}
