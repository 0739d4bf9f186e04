import { Lock } from 'lucide-react';
import type { Path } from '../../core/base/path.ts';
import { showLine } from '../../state/edit.ts';
import { objectIn } from '../../state/project.ts';
import { useWorkspace } from '../../state/store.ts';
import styles from '../forms.module.css';

/** On a field that a chart's template decides. It leads to that line. */
export function FixedMark({ path, reason }: { path: Path; reason: string }) {
  function show() {
    const { workspace, selection } = useWorkspace.getState();
    const at = selection && objectIn(workspace, selection.object)?.fixedAt?.(path)?.at;
    if (at) showLine(at);
  }
  return (
    <button
      type="button"
      className={styles.fixed}
      aria-label="Show the template’s line"
      title={`${reason} Show the line.`}
      onClick={show}
    >
      <Lock aria-hidden />
    </button>
  );
}
