import { FileText, Folder, FolderOpen } from 'lucide-react';
import { createRef } from 'react';
import type { Action } from '../../ui/controls/action.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { FilePicker } from '../../ui/controls/FilePicker.tsx';
import { ActionItems, Menu } from '../../ui/menus/Menu.tsx';
import { openPicked, pickFolder } from './pick.ts';

const files = createRef<HTMLInputElement>();
const folder = createRef<HTMLInputElement>();

/** Where the browser has no picker, or refuses it as it does in a frame, the folder is only read. */
async function chooseFolder() {
  if (!window.showDirectoryPicker) return folder.current?.click();
  const handle = await pickFolder().catch(() => folder.current?.click());
  if (handle) await (await import('./folder/open-folder.ts')).openFolder(handle);
}

export const OPEN_ACTIONS: readonly Action[] = [
  {
    label: 'Files…',
    icon: FileText,
    description: 'YAML, JSON, a zip or a workspace file',
    run: () => files.current?.click(),
  },
  {
    label: 'Folder…',
    icon: Folder,
    description: window.showDirectoryPicker
      ? 'Edit it, and save in place'
      : 'Or drop or paste onto the page',
    run: chooseFolder,
  },
];

export function OpenFiles() {
  const trigger = (
    <Button variant="ghost" icon={FolderOpen}>
      Open
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <ActionItems actions={OPEN_ACTIONS} />
      </Menu>
      <FilePicker ref={files} label="Open files" picks="files" onPick={openPicked} />
      <FilePicker ref={folder} label="Open folder" picks="folder" onPick={openPicked} />
    </>
  );
}
