import { useMemo } from 'react';
import { DEFAULT_VERSION, serverName } from '../../core/base/versions.ts';
import { count } from '../../core/base/wording.ts';
import { refreshAnalysis, useAnalysis, useHasAnswered, useIsBehind } from '../../state/analysis.ts';
import { effective } from '../../state/settings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { SourceIcon } from '../../ui/feedback/SourceIcon.tsx';
import { verdictOn } from './summary.ts';
import styles from './Verdict.module.css';

export function Verdict() {
  const reports = useAnalysis((state) => state.reports);
  const targets = useAnalysis((state) => state.targets);
  const settingsFile = useAnalysis((state) => state.settingsFile);
  const failure = useAnalysis((state) => state.failure);
  const toCome = useAnalysis((state) => state.targetsToCome);
  const isStarting = !useHasAnswered();
  const isBehind = useIsBehind();
  const version = useAnalysis(
    (state) => effective(state.workspace.settings, state).version ?? DEFAULT_VERSION,
  );
  const summary = useMemo(
    () => verdictOn({ reports, targets, settingsFile }, serverName(version)),
    [reports, targets, settingsFile, version],
  );
  const checking = toCome
    ? `Checking ${count(toCome, 'more target')}… So far: ${summary.text}`
    : (isStarting || isBehind) && 'Checking…';
  const interruption = failure ? `Unchecked. ${failure}` : checking;
  const tone = interruption ? 'unchecked' : summary.tone;

  return (
    <div className={styles.verdict} data-tone={tone}>
      <span aria-hidden>
        <SourceIcon source={tone} />
      </span>
      <output aria-label="Verdict">{interruption || summary.text}</output>
      {failure && (
        <Button size="small" onClick={() => void refreshAnalysis()}>
          Check again
        </Button>
      )}
    </div>
  );
}
