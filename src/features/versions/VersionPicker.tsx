import { ChevronDown, GitCompareArrows } from 'lucide-react';
import { useState } from 'react';
import { DEFAULT_VERSION, isFromSource, VERSIONS } from '../../core/base/versions.ts';
import { chooseVersion, useVersion } from '../../state/version.ts';
import { Boundary } from '../../ui/Boundary.tsx';
import { Button } from '../../ui/Button.tsx';
import { lazy } from '../../ui/lazy.tsx';
import { Menu, MenuChoice, MenuGroup, MenuItem, MenuSeparator } from '../../ui/Menu.tsx';
import styles from './VersionPicker.module.css';

const CompareDialog = lazy(() => import('./CompareDialog.tsx'));

function noteOn(version: string): string | undefined {
  if (isFromSource(version)) return 'from source';
  return version === DEFAULT_VERSION ? 'default' : undefined;
}

export function VersionPicker() {
  const current = useVersion();
  const [isComparing, setComparing] = useState(false);
  const choiceOf = (version: string) => (
    <MenuChoice
      key={version}
      name="version"
      value={version}
      note={noteOn(version)}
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
    <>
      <Menu trigger={button}>
        <MenuGroup label="Checked against a real server">
          {VERSIONS.filter((version) => !isFromSource(version)).map(choiceOf)}
        </MenuGroup>
        <MenuGroup label="Read from Kubernetes’ source code">
          {VERSIONS.filter(isFromSource).map(choiceOf)}
        </MenuGroup>
        <MenuSeparator />
        <MenuItem icon={GitCompareArrows} onClick={() => setComparing(true)}>
          Compare versions…
        </MenuItem>
      </Menu>
      {isComparing && (
        <Boundary>
          <CompareDialog onClose={() => setComparing(false)} />
        </Boundary>
      )}
    </>
  );
}
