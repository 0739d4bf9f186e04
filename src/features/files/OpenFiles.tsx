import { FileText, Folder, FolderOpen } from 'lucide-react';
import { createRef, type ChangeEvent } from 'react';
import type { Action } from '../../ui/action.ts';
import { Button } from '../../ui/Button.tsx';
import { ActionItems, Menu } from '../../ui/Menu.tsx';
import { openPicked } from './pick.ts';

function onPick({ target }: ChangeEvent<HTMLInputElement>) {
  openPicked([...(target.files ?? [])]);
  // Otherwise picking the same file again would be no change.
  target.value = '';
}

const files = createRef<HTMLInputElement>();
const folder = createRef<HTMLInputElement>();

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
    description: 'Or drop or paste onto the page',
    run: () => folder.current?.click(),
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
      <input ref={files} type="file" aria-label="Open files" multiple hidden onChange={onPick} />
      <input
        ref={folder}
        type="file"
        aria-label="Open folder"
        hidden
        onChange={onPick}
        {...{ webkitdirectory: '' }}
      />
    </>
  );
}
