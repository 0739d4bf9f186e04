import { ChevronDown, GitCompareArrows, Trash2 } from 'lucide-react';
import type { JsonObject } from '../../core/base/json.ts';
import { isWholeFile, PLAIN } from '../../core/render/object.ts';
import { identityOf } from '../../core/schema/identity.ts';
import { applierOf, modeOf } from '../../core/update/applier.ts';
import { UPDATE_MODES, type UpdateMode } from '../../core/update/try-out.ts';
import { useAnalysis, useSelectedAnalysis } from '../../state/analysis.ts';
import { type SelectedObject, useSelectedObject } from '../../state/objects.ts';
import { referToSettingsFile, useIsDecided } from '../../state/settings-file.ts';
import { useSettings } from '../../state/settings.ts';
import { changeSettings, currentTarget, useWorkspace } from '../../state/store.ts';
import { ActionButton } from '../../ui/controls/ActionButton.tsx';
import { Button } from '../../ui/controls/Button.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { ActionItems, Menu, MenuItem, MenuSeparator } from '../../ui/menus/Menu.tsx';
import { Select } from '../../ui/controls/Select.tsx';
import { BASELINE_ACTIONS, CLEAN_UP, KEEP_BASELINE, PASTE_BASELINE } from './actions.ts';
import { removeBaseline } from './baselines.ts';
import styles from './Changes.module.css';
import { Outcome } from './Outcome.tsx';

const MODE_LABELS: Record<UpdateMode, string> = {
  apply: 'Client-side apply',
  'server-side': 'Server-side apply',
  replace: 'Replace',
};

function ModeSelect({ object }: { object: SelectedObject }) {
  const chosen = useSettings().update;
  const isDecided = useIsDecided('update');
  const id = useWorkspace(currentTarget);
  const target = useAnalysis(({ targets }) => targets.find((one) => one.target.id === id)?.target);
  const usual = modeOf({ applier: applierOf(target ?? PLAIN) }, object.value);
  return (
    <Select
      aria-label="Update with"
      value={chosen ?? ''}
      unset={`${MODE_LABELS[usual]} (default)`}
      choices={UPDATE_MODES.map((value) => ({ value, label: MODE_LABELS[value] }))}
      onChange={(value) =>
        isDecided
          ? referToSettingsFile('How to update')
          : changeSettings({ update: UPDATE_MODES.find((mode) => mode === value) })
      }
    />
  );
}

function BaselineMenu({ baseline }: { baseline: JsonObject | undefined }) {
  const trigger = (
    <Button variant="ghost" icon={GitCompareArrows}>
      Baseline <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <ActionItems actions={BASELINE_ACTIONS} />
      <MenuSeparator />
      <MenuItem
        icon={Trash2}
        disabled={!baseline}
        onClick={() => baseline && removeBaseline(baseline)}
      >
        Remove this baseline
      </MenuItem>
    </Menu>
  );
}

function NoBaseline({ object }: { object: SelectedObject }) {
  const { kind, name } = identityOf(object.value);
  const actions = (
    <>
      <ActionButton variant="primary" action={KEEP_BASELINE} />
      <ActionButton action={PASTE_BASELINE} />
    </>
  );
  return (
    <EmptyState
      icon={GitCompareArrows}
      title={`${`${kind} ${name}`.trim() || 'This'} is checked as a new object`}
      actions={actions}
    >
      A baseline is what the cluster already holds. With one, you see what an update would change,
      what cannot change, and whether pods restart.
    </EmptyState>
  );
}

function ObjectChanges({ object }: { object: SelectedObject }) {
  const analysis = useSelectedAnalysis();
  const baseline = analysis?.baseline;
  return (
    <>
      <div className={styles.toolbar}>
        <BaselineMenu baseline={baseline} />
        <ModeSelect object={object} />
        <ActionButton variant="ghost" action={CLEAN_UP} />
      </div>
      {baseline && <Outcome object={object.id} />}
      {analysis && !baseline && <NoBaseline object={object} />}
    </>
  );
}

export default function Changes() {
  const selected = useSelectedObject();
  const object = selected && !isWholeFile(selected.id) ? selected : undefined;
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
