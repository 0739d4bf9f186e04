import { ChevronDown, ChevronRight } from 'lucide-react';
import { useEffect, useState } from 'react';
import { DEFAULT_NAMESPACE, DEFAULT_RELEASE } from '../../core/base/well-known.ts';
import { classify } from '../../core/files/classify.ts';
import { baseNameOf } from '../../core/render/paths.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { chartForValues } from '../../state/chart-values.ts';
import { createViewStore } from '../../state/layout.ts';
import { notifyError } from '../../state/notices.ts';
import { useWorkspace, type WorkspaceState } from '../../state/store.ts';
import { useCurrentTarget } from '../../state/targets.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { isRelease, shortName } from './actions.ts';
import styles from './Release.module.css';
import { ReleaseForm } from './ReleaseForm.tsx';
import { addValues, addVariant, latest, unusedPairings } from './releases.ts';

/** Once the user has folded or unfolded it, it stays so. */
const useChoice = createViewStore<{ isOpen?: boolean }>({});

function isAboutRelease({ workspace, selection }: WorkspaceState): boolean {
  const file = selection?.file ?? '';
  return (
    classify(workspace.files).get(file)?.role === 'chart' || chartForValues(file) !== undefined
  );
}

/** A form edit also brings up the values, and must not move the form from under the pointer. */
function useOpensByItself(): boolean {
  const [opens, setOpens] = useState(() => isAboutRelease(useWorkspace.getState()));
  useEffect(
    () =>
      useWorkspace.subscribe((state, before) => {
        if (
          state.workspace === before.workspace &&
          state.selection?.file !== before.selection?.file
        )
          setOpens(isAboutRelease(state));
      }),
    [],
  );
  return opens;
}

/** Typing in values that no target has would show no findings, so this says what to do. */
function UnusedValues() {
  const file = useWorkspace(({ selection }) => selection?.file ?? '');
  const workspace = useAnalysis((analysis) => analysis.workspace);
  const found = chartForValues(file)?.report?.target;
  if (!isRelease(found) || !unusedPairings(found, file).includes(file)) return null;
  const target = latest(workspace, found);
  return (
    <div className={styles.unused}>
      <Callout tone="unchecked">
        No target uses {baseNameOf(file)} yet, so it is not checked.
        <div className={styles.buttons}>
          <Button
            size="small"
            variant="primary"
            onClick={() => void addVariant(target, file).catch(notifyError)}
          >
            Make a target with it
          </Button>
          <Button size="small" onClick={() => void addValues(target, file).catch(notifyError)}>
            Add to {baseNameOf(target.id) === '.' ? 'the chart' : baseNameOf(target.id)}
          </Button>
        </div>
      </Callout>
    </div>
  );
}

/** Above the form: how the current chart is installed. */
export default function ReleaseBar() {
  const report = useCurrentTarget();
  const target = useWorkspace(({ workspace }) => report && latest(workspace, report.target));
  const opensByItself = useOpensByItself();
  const isOpen = useChoice((choice) => choice.isOpen) ?? opensByItself;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const nameFault = report?.problems.find(({ reason }) => reason === 'ReleaseName')?.message;
  return (
    <div className={styles.bar}>
      <UnusedValues />
      {isRelease(target) && (
        <section aria-label="Release">
          <button
            type="button"
            className={styles.heading}
            aria-label="Release"
            aria-expanded={isOpen}
            onClick={() => useChoice.setState({ isOpen: !isOpen })}
          >
            <Chevron aria-hidden />
            <strong>Release</strong>
            {!isOpen && (
              <span className="truncate">
                {[
                  `${target.release ?? DEFAULT_RELEASE} in ${target.namespace ?? DEFAULT_NAMESPACE}`,
                  ...(target.values ?? []).map((name) => shortName(target, name)),
                ].join(' · ')}
              </span>
            )}
          </button>
          {isOpen && <ReleaseForm key={target.id} target={target} nameFault={nameFault} />}
        </section>
      )}
    </div>
  );
}
