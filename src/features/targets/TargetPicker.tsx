import { ChevronDown, GitCompareArrows } from 'lucide-react';
import { reportsByTarget, useAnalysis } from '../../state/analysis.ts';
import { openDialog } from '../../state/dialogs.ts';
import { currentTarget, useWorkspace } from '../../state/store.ts';
import { nameOfTarget, useCurrentTarget } from '../../state/targets.ts';
import { Button, IconButton } from '../../ui/controls/Button.tsx';
import { PathLabel } from '../../ui/lists/PathLabel.tsx';
import { SourceIcon, TONE_LABELS } from '../../ui/feedback/SourceIcon.tsx';
import { toneOfTarget } from '../../ui/feedback/tones.ts';
import styles from './Targets.module.css';

export default function TargetPicker() {
  const id = useWorkspace(currentTarget);
  const report = useCurrentTarget();
  const tone = useAnalysis(({ reports }) => toneOfTarget(report, reportsByTarget(reports).get(id)));
  const hasSeveral = useAnalysis(({ targets }) => targets.length > 1);
  const name = nameOfTarget(id);
  return (
    <div className={styles.picker}>
      <Button
        aria-haspopup="dialog"
        aria-label={`Target: ${name}`}
        title={`${name}: ${report?.build === 'failed' ? 'would not build' : TONE_LABELS[tone].toLowerCase()}`}
        onClick={() => openDialog('targets')}
      >
        <SourceIcon source={tone} />
        <PathLabel path={name} />
        <ChevronDown aria-hidden />
      </Button>
      {hasSeveral && (
        <IconButton
          icon={GitCompareArrows}
          label="Compare targets"
          onClick={() => openDialog('compareTargets')}
        />
      )}
    </div>
  );
}
