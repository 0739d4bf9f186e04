import { FileCog } from 'lucide-react';
import type { ReactNode } from 'react';
import { SETTINGS_FILE } from '../../core/files/settings-file.ts';
import { showSettingsFile, useIsDecided } from '../../state/settings-file.ts';
import { Button } from '../../ui/controls/Button.tsx';
import styles from './Cluster.module.css';

interface DecidedProps {
  /** The one that the controls set. */
  option: string;
  onLeave: () => void;
  children: ReactNode;
}

/** Locks controls whose setting the repository's file decides, and leads there. */
export function Decided({ option, onLeave, children }: DecidedProps) {
  if (!useIsDecided(option)) return children;
  return (
    <div className={styles.decided}>
      <fieldset disabled>{children}</fieldset>
      <Button
        variant="ghost"
        size="small"
        icon={FileCog}
        onClick={() => {
          onLeave();
          showSettingsFile();
        }}
      >
        Set in {SETTINGS_FILE}
      </Button>
    </div>
  );
}
