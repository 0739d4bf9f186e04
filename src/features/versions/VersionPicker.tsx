import { ChevronDown, GitCompareArrows } from 'lucide-react';
import { DEFAULT_VERSION, isFromSource, VERSIONS } from '../../core/base/versions.ts';
import { SETTINGS_FILE } from '../../core/files/settings-file.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { openDialog } from '../../state/dialogs.ts';
import { chooseVersion, useVersion } from '../../state/version.ts';
import type { Action } from '../../ui/controls/action.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { ActionItems, Menu, MenuChoice, MenuGroup, MenuSeparator } from '../../ui/menus/Menu.tsx';
import styles from './VersionPicker.module.css';

export const COMPARE_VERSIONS: Action = {
  label: 'Compare versions…',
  icon: GitCompareArrows,
  run: () => openDialog('compare'),
};

function noteOn(version: string): string | undefined {
  if (isFromSource(version)) return 'from source';
  return version === DEFAULT_VERSION ? 'default' : undefined;
}

export function VersionPicker() {
  const current = useVersion();
  const isDecided = useAnalysis((state) => state.settingsFile?.cluster.version) !== undefined;
  const choiceOf = (version: string) => (
    <MenuChoice
      key={version}
      name="version"
      value={version}
      note={isDecided && version === current ? `set in ${SETTINGS_FILE}` : noteOn(version)}
      checked={version === current}
      onClick={() => version !== current && chooseVersion(version)}
    />
  );
  const button = (
    <Button variant="ghost">
      <span className={styles.optional}>Kubernetes </span>
      {current}
      {isFromSource(current) && <small className={styles.optional}> from source</small>}
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={button}>
      <MenuGroup label="Checked against a real server">
        {VERSIONS.filter((version) => !isFromSource(version)).map(choiceOf)}
      </MenuGroup>
      <MenuGroup label="Read from Kubernetes’ source code">
        {VERSIONS.filter(isFromSource).map(choiceOf)}
      </MenuGroup>
      <MenuSeparator />
      <ActionItems actions={[COMPARE_VERSIONS]} />
    </Menu>
  );
}
