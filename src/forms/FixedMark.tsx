import { Lock } from 'lucide-react';
import type { Path } from '../core/base/path.ts';
import { showLine } from '../state/edit.ts';
import { selectedObject } from '../state/objects.ts';
import styles from './forms.module.css';

/** On a field that a chart's template decides. It leads to that line. */
export function FixedMark({ path, reason }: { path: Path; reason: string }) {
  function show() {
    const at = selectedObject()?.fixedAt?.(path)?.at;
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
