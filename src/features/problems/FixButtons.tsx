import type { Fix } from '../../core/base/finding.ts';
import type { ObjectRef } from '../../persist/workspace.ts';
import { applyFix } from '../../state/edit.ts';
import { Button } from '../../ui/Button.tsx';
import styles from './Problems.module.css';

export default function FixButtons({
  object,
  fixes,
}: {
  object: ObjectRef;
  fixes: readonly Fix[];
}) {
  return (
    <div className={styles.fixes}>
      {fixes.map((fix) => (
        <Button key={fix.title} size="small" onClick={() => applyFix(object, fix)}>
          {fix.title}
        </Button>
      ))}
    </div>
  );
}
