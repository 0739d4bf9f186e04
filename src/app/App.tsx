import { DropZone } from '../features/files/DropZone.tsx';
import { ThemeMenu } from '../features/theme/ThemeMenu.tsx';
import { Verdict } from '../features/verdict/Verdict.tsx';
import { SaveStatus } from '../features/workspaces/SaveStatus.tsx';
import { afterFirstVerdict } from '../state/analysis.ts';
import { useHasFolder } from '../state/store.ts';
import { Boundary } from '../ui/feedback/Boundary.tsx';
import { Notices } from '../ui/feedback/Notices.tsx';
import { Progress } from '../ui/feedback/Progress.tsx';
import { lazy, lazyDialog } from '../ui/lazy.tsx';
import styles from './App.module.css';
import { Dialogs } from './Dialogs.tsx';
import { Header } from './Header.tsx';
import { Panes } from './Panes.tsx';

const CommandDialogHost = lazyDialog(() =>
  afterFirstVerdict(() => import('../features/add/CommandDialogHost.tsx')),
);

const FolderStatus = lazy(() => import('../features/files/folder/FolderStatus.tsx'));

export function App() {
  const hasFolder = useHasFolder();
  return (
    <div className={styles.app}>
      <Header />
      <main className={styles.main}>
        <Boundary>
          <Panes />
        </Boundary>
      </main>
      <footer className={styles.footer}>
        <Verdict />
        <Progress />
        <SaveStatus />
        {hasFolder && <FolderStatus />}
        <ThemeMenu />
      </footer>
      <Boundary>
        <CommandDialogHost />
      </Boundary>
      <Dialogs />
      <DropZone />
      <Notices />
    </div>
  );
}
