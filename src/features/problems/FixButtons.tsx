import type { Fix } from '../../core/base/finding.ts';
import { applyFix } from '../../state/edit.ts';
import { Button } from '../../ui/controls/Button.tsx';
import type { ReportedProblem } from '../../worker/report.ts';
import styles from './Problems.module.css';

export default function FixButtons({
  problem,
  fixes,
}: {
  problem: ReportedProblem;
  fixes: readonly Fix[];
}) {
  return (
    <div className={styles.fixes}>
      {fixes.map((fix) => (
        <Button key={fix.title} size="small" onClick={() => applyFix(problem, fix)}>
          {fix.title}
        </Button>
      ))}
    </div>
  );
}
