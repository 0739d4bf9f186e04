import { FileText, Layers } from 'lucide-react';
import { count } from '../../core/base/wording.ts';
import { classify } from '../../core/files/classify.ts';
import { findTargets } from '../../core/targets/find.ts';
import { useRendering } from '../../state/analysis.ts';
import { roleLabel, useIsRendering } from '../../state/objects.ts';
import { useWorkspace } from '../../state/store.ts';
import { useCurrentTarget } from '../../state/targets.ts';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';

function Rendering() {
  const total = useWorkspace(
    ({ workspace: { files, settings } }) => findTargets(classify(files), settings.targets).length,
  );
  const begun = useRendering();
  // The last may be long done, as checking the objects follows without a word.
  const isChecking = begun.length >= total;
  return (
    <EmptyState
      icon={Layers}
      title={isChecking ? 'Checking the objects…' : `Rendering ${count(total, 'target')}…`}
      actions={
        <progress aria-label="Rendering" value={isChecking ? undefined : begun.length / total} />
      }
    />
  );
}

/** In place of the form, for a file that is no manifest and leads to no object, or not yet. */
export default function NoObject() {
  const file = useWorkspace(({ selection }) => selection?.file ?? '');
  const title = useWorkspace(({ workspace }) => roleLabel(workspace, file)) ?? 'Manifest';
  const role = useWorkspace(({ workspace }) => classify(workspace.files).get(file)?.role);
  const report = useCurrentTarget();
  const isRendering = useIsRendering();
  if (isRendering) return <Rendering />;
  if (!report?.reads.has(file)) {
    return (
      <EmptyState icon={FileText} title={title}>
        {role === 'settings'
          ? 'This says how the other files are checked, here and on the command line.'
          : 'No overlay or chart here uses this file, so it is left alone.'}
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
