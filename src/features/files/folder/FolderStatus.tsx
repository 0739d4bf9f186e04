import { Check, FolderSearch, PlugZap, Save, TriangleAlert } from 'lucide-react';
import { useEffect } from 'react';
import { count } from '../../../core/base/wording.ts';
import { afterFirstVerdict } from '../../../state/analysis.ts';
import { openDialog } from '../../../state/dialogs.ts';
import { notify } from '../../../state/notices.ts';
import { unsavedNames } from '../../../state/unsaved.ts';
import { useWorkspace } from '../../../state/store.ts';
import { perform } from '../../../ui/controls/action.ts';
import { Button } from '../../../ui/controls/Button.tsx';
import { pickFolder } from '../pick.ts';
import { currentHandle, folderName, mayWrite, refreshFolder, useFolder } from './connection.ts';
import styles from './Folder.module.css';
import { relocate } from './open-folder.ts';
import { saveToFolder } from './save.ts';
import { watchFolder } from './watch.ts';

async function reconnect(): Promise<void> {
  const handle = await currentHandle();
  if (handle && (await mayWrite(handle))) return refreshFolder();
  notify({
    tone: 'warning',
    message: `The browser gave no permission for ${folderName()}. Open the folder again to give it.`,
  });
}

async function find(): Promise<void> {
  const handle = await pickFolder();
  if (handle) await relocate(handle);
}

const RECONNECT = { label: 'Reconnect folder', icon: PlugZap, run: reconnect };
const FIND = { label: 'Find folder…', icon: FolderSearch, run: find };
const SAVE = { label: 'Save', icon: Save, run: saveToFolder };

/** In the status bar, for as long as the workspace has a folder. It also keeps the two in step. */
export default function FolderStatus() {
  const key = useWorkspace(({ original }) => original?.folder);
  const unsaved = useWorkspace((state) => unsavedNames(state).size);
  const { access, conflicts, fault, isSaving } = useFolder();
  useEffect(() => {
    const watching = afterFirstVerdict(async () => watchFolder());
    return () => void watching.then((stop) => stop());
  }, [key]);

  const action = { locked: RECONNECT, missing: FIND, open: unsaved > 0 && SAVE }[access];
  const trouble =
    conflicts.length > 0 ? count(conflicts.length, 'conflict') : fault && 'Folder not read';
  return (
    <fieldset aria-label="Folder" className={styles.status}>
      {trouble || unsaved > 0 ? (
        <Button
          size="small"
          variant={trouble ? 'danger' : 'ghost'}
          icon={trouble ? TriangleAlert : undefined}
          onClick={() => openDialog('folder')}
        >
          {trouble || `${count(unsaved, 'file')} unsaved`}
        </Button>
      ) : (
        !action && (
          <span className={styles.quiet} title={`The files are as they are in ${folderName()}`}>
            <Check aria-hidden /> Saved to folder
          </span>
        )
      )}
      {action && (
        <Button
          size="small"
          icon={action.icon}
          aria-busy={isSaving}
          onClick={() => void perform(action)}
        >
          {action.label}
        </Button>
      )}
    </fieldset>
  );
}
