import { FileText, Layers } from 'lucide-react';
import { roleLabel } from '../../state/objects.ts';
import { useWorkspace } from '../../state/store.ts';
import { useCurrentTarget } from '../../state/targets.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';

/** In place of the form, for a file that is no manifest and leads to no object. */
export default function NoObject() {
  const file = useWorkspace(({ selection }) => selection?.file ?? '');
  const title = useWorkspace(({ workspace }) => roleLabel(workspace, file)) ?? 'Manifest';
  const report = useCurrentTarget();
  if (!report?.reads.has(file)) {
    return (
      <EmptyState icon={FileText} title={title}>
        No overlay or chart here uses this file, so it is left alone.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Layers} title={title}>
      {report.build === 'failed'
        ? 'There is no object to show until its target builds.'
        : 'This makes no object in the current target.'}
    </EmptyState>
  );
}
