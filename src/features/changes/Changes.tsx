import {
  BrushCleaning,
  ChevronDown,
  ClipboardPaste,
  GitCompareArrows,
  List,
  Pin,
  Trash2,
} from 'lucide-react';
import { useState } from 'react';
import { identityOf } from '../../core/pipeline/identity.ts';
import { useSelectedAnalysis } from '../../state/analysis.ts';
import { notifyError } from '../../state/notices.ts';
import {
  readObjects,
  type SelectedObject,
  useSelectedObject,
  type WrittenObject,
} from '../../state/objects.ts';
import { changeSettings, useWorkspace } from '../../state/store.ts';
import { Button } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu.tsx';
import { Select } from '../../ui/Select.tsx';
import { BaselinesDialog, PasteBaselineDialog } from './BaselineDialogs.tsx';
import { addBaselines, canBeBaseline, removeBaseline } from './baselines.ts';
import styles from './Changes.module.css';
import { cleanUpObject } from './clean-up.ts';
import { Outcome } from './Outcome.tsx';

const MODES = [
  { value: 'apply', label: 'kubectl apply' },
  { value: 'replace', label: 'kubectl replace' },
];

function ModeSelect() {
  const mode = useWorkspace((state) => state.workspace.settings.update ?? 'apply');
  return (
    <Select
      aria-label="Update with"
      value={mode}
      choices={MODES}
      onChange={(value) => changeSettings({ update: value === 'replace' ? value : undefined })}
    />
  );
}

function keepAsBaselines(objects: readonly WrittenObject[]): void {
  try {
    addBaselines(objects.map(({ value }) => value).filter(canBeBaseline));
  } catch (error) {
    notifyError(error);
  }
}

function ObjectChanges({ object }: { object: SelectedObject }) {
  const analysis = useSelectedAnalysis();
  const baseline = analysis?.baseline;
  const [dialog, setDialog] = useState<'paste' | 'all'>();
  const close = () => setDialog(undefined);
  const { kind, name } = identityOf(object.value);
  const canKeep = canBeBaseline(object.value);
  const keep = () => keepAsBaselines([object]);

  const start = (
    <>
      <Button variant="primary" icon={Pin} disabled={!canKeep} onClick={keep}>
        Keep this as the baseline
      </Button>
      <Button icon={ClipboardPaste} onClick={() => setDialog('paste')}>
        Paste a baseline…
      </Button>
    </>
  );
  return (
    <>
      <div className={styles.toolbar}>
        <Menu
          trigger={
            <Button variant="ghost" icon={GitCompareArrows}>
              Baseline <ChevronDown aria-hidden />
            </Button>
          }
        >
          <MenuItem icon={Pin} disabled={!canKeep} onClick={keep}>
            Keep this as the baseline
          </MenuItem>
          <MenuItem icon={Pin} onClick={() => keepAsBaselines(readObjects())}>
            Keep every object as its baseline
          </MenuItem>
          <MenuItem icon={ClipboardPaste} onClick={() => setDialog('paste')}>
            Paste a baseline…
          </MenuItem>
          <MenuSeparator />
          <MenuItem icon={List} onClick={() => setDialog('all')}>
            Show baselines…
          </MenuItem>
          <MenuItem
            icon={Trash2}
            disabled={!baseline}
            onClick={() => baseline && removeBaseline(baseline)}
          >
            Remove this baseline
          </MenuItem>
        </Menu>
        {baseline && <ModeSelect />}
        <Button
          variant="ghost"
          icon={BrushCleaning}
          title="Remove status, values that the cluster assigned, and spelled-out defaults"
          onClick={() => void cleanUpObject(object.ref).catch(notifyError)}
        >
          Clean up
        </Button>
      </div>
      {baseline && <Outcome object={object.ref} />}
      {analysis && !baseline && (
        <EmptyState
          icon={GitCompareArrows}
          title={`${kind} ${name} is checked as a new object`}
          actions={start}
        >
          Give it a baseline to see what an update would change, what cannot change, and whether
          pods restart.
        </EmptyState>
      )}
      {dialog === 'all' && <BaselinesDialog onClose={close} />}
      {dialog === 'paste' && (
        <PasteBaselineDialog
          command={`kubectl get ${kind.toLowerCase()} -o yaml`}
          onClose={close}
        />
      )}
    </>
  );
}

export default function Changes() {
  const object = useSelectedObject();
  return (
    <section aria-label="Changes" className={styles.changes}>
      {object && !object.readOnlyReason ? (
        <ObjectChanges object={object} />
      ) : (
        <EmptyState icon={GitCompareArrows} title="Nothing to compare">
          {object?.readOnlyReason ?? 'Select an object.'}
        </EmptyState>
      )}
    </section>
  );
}
