import { ArrowUp, X } from 'lucide-react';
import { ownValuesFile } from '../../core/render/own-values.ts';
import type { Target } from '../../core/render/renderer.ts';
import { defaultsFileOf } from '../../core/targets/pairings.ts';
import { fileNamed } from '../../persist/workspace.ts';
import { revealFile } from '../../state/reveal.ts';
import { useWorkspace } from '../../state/store.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import { PathLabel } from '../../ui/lists/PathLabel.tsx';
import { shortName } from './actions.ts';
import styles from './Release.module.css';
import { setValues, valuesOf } from './releases.ts';

function FileLink({ target, name, note }: { target: Target; name: string; note?: string }) {
  const isThere = useWorkspace(({ workspace }) => fileNamed(workspace, name) !== undefined);
  const isShown = useWorkspace(({ selection }) => selection?.file === name);
  return (
    <button
      type="button"
      className={styles.file}
      title={name}
      disabled={!isThere}
      aria-current={isShown}
      onClick={() => revealFile(name, { focus: 'editor' })}
    >
      <PathLabel path={shortName(target, name)} />
      <small>{isThere ? note : 'missing'}</small>
    </button>
  );
}

export function ValuesList({ target }: { target: Target }) {
  const values = valuesOf(target);
  const defaults = defaultsFileOf(target.folder);
  const hasDefaults = useWorkspace(({ workspace }) => fileNamed(workspace, defaults) !== undefined);
  // With no other file in the list, this one is read anyway.
  const isKept = values.length === 1 && values[0] === ownValuesFile(target.folder);
  return (
    <ol aria-label="Values files" className={styles.values}>
      {hasDefaults && !values.includes(defaults) && (
        <li>
          <FileLink target={target} name={defaults} note="the chart’s defaults" />
        </li>
      )}
      {values.map((name, index) => {
        const [label, others] = [shortName(target, name), values.toSpliced(index, 1)];
        return (
          <li key={name}>
            <FileLink target={target} name={name} />
            {index > 0 && (
              <IconButton
                size="small"
                icon={ArrowUp}
                label={`Move ${label} up`}
                onClick={() => setValues(target, others.toSpliced(index - 1, 0, name))}
              />
            )}
            {!isKept && (
              <IconButton
                size="small"
                icon={X}
                label={`Stop using ${label}`}
                onClick={() => setValues(target, others)}
              />
            )}
          </li>
        );
      })}
    </ol>
  );
}
