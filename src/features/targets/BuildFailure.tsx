import { isError } from '../../core/base/finding.ts';
import { useSelectedObject } from '../../state/objects.ts';
import { revealProblem } from '../../state/reveal.ts';
import { nameOfTarget, useCurrentTarget } from '../../state/targets.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import styles from './Targets.module.css';

/** Says why the current target would not build. */
export default function BuildFailure() {
  const report = useCurrentTarget();
  const outcome = useSelectedObject()?.isStale ? ', so the form is read-only' : '';
  const fault = report?.problems.find(isError);
  if (!report || !fault) return null;
  const show = (
    <Button size="small" onClick={() => revealProblem(fault, 'problems')}>
      Show the line
    </Button>
  );
  return (
    <div className={styles.failure}>
      <Callout tone="error" actions={show}>
        <strong>
          {nameOfTarget(report.target.id)} would not build{outcome}.
        </strong>{' '}
        {fault.message}
      </Callout>
    </div>
  );
}
