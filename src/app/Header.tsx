import { Redo2, Search, Undo2 } from 'lucide-react';
import { ClusterButton } from '../features/cluster/ClusterButton.tsx';
import { ExportMenu } from '../features/files/ExportMenu.tsx';
import { OpenFiles } from '../features/files/OpenFiles.tsx';
import { ShareButton } from '../features/share/ShareButton.tsx';
import { VersionPicker } from '../features/versions/VersionPicker.tsx';
import { NewMenu } from '../features/workspaces/NewMenu.tsx';
import { WorkspacesButton } from '../features/workspaces/WorkspacesButton.tsx';
import { useAnalysis, useHasTargets } from '../state/analysis.ts';
import { openDialog } from '../state/dialogs.ts';
import { redo, undo, useWorkspace } from '../state/store.ts';
import { Boundary } from '../ui/feedback/Boundary.tsx';
import { Button, IconButton } from '../ui/controls/Button.tsx';
import { Keys } from '../ui/Keys.tsx';
import { lazy } from '../ui/lazy.tsx';
import styles from './App.module.css';

const StartingPoints = lazy(() => import('../features/add/StartingPoints.tsx'));
const ReviewButton = lazy(() => import('../features/review/ReviewButton.tsx'));
const TargetPicker = lazy(() => import('../features/targets/TargetPicker.tsx'));

export function Header() {
  const hasTargets = useHasTargets();
  const hasCluster = useAnalysis(({ cluster }) => !!cluster);
  const canReview = useWorkspace(
    ({ original, workspace }) => !!(original ?? workspace.settings.baselines),
  );
  return (
    <header className={styles.header} data-crowded={hasTargets || hasCluster || undefined}>
      <h1>
        <img src="./icon.svg" alt="" width={22} height={22} />
        <span>Manifest Designer</span>
      </h1>
      <WorkspacesButton />
      <div className={styles.menus}>
        <NewMenu>
          <StartingPoints />
        </NewMenu>
        <OpenFiles />
        <ExportMenu />
        <Boundary>{canReview && <ReviewButton />}</Boundary>
      </div>
      <div className={styles.cluster}>
        <Boundary>
          {hasTargets && <TargetPicker />}
          <VersionPicker />
          <ClusterButton />
        </Boundary>
      </div>
      <div className={styles.group}>
        <Button
          variant="ghost"
          icon={Search}
          aria-label="Commands"
          className={styles.commands}
          onClick={() => openDialog('palette')}
        >
          <span>Commands</span>
          <Keys keys="Mod+K" />
        </Button>
        <History />
        <ShareButton />
      </div>
    </header>
  );
}

function History() {
  const canUndo = useWorkspace((state) => state.undoSteps.length > 0);
  const canRedo = useWorkspace((state) => state.redoSteps.length > 0);
  return (
    <>
      <IconButton icon={Undo2} label="Undo" disabled={!canUndo} onClick={undo} />
      <IconButton icon={Redo2} label="Redo" disabled={!canRedo} onClick={redo} />
    </>
  );
}
