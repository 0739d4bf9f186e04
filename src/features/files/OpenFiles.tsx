import { FileText, Folder, FolderOpen } from 'lucide-react';
import { useRef, type ChangeEvent } from 'react';
import { notifyError } from '../../state/notices.ts';
import { Button } from '../../ui/Button.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';
import { openFiles } from './open.ts';
import { incomingFile } from './read.ts';

function onPick({ target }: ChangeEvent<HTMLInputElement>) {
  const picked = [...(target.files ?? [])].map((file) => incomingFile(file));
  if (picked.length > 0) openFiles(picked).catch(notifyError);
  // Otherwise picking the same file again would be no change.
  target.value = '';
}

export function OpenFiles() {
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  const trigger = (
    <Button variant="ghost" icon={FolderOpen}>
      Open
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem
          icon={FileText}
          description="YAML, JSON, a zip or a workspace file"
          onClick={() => files.current?.click()}
        >
          Files…
        </MenuItem>
        <MenuItem
          icon={Folder}
          description="Or drop or paste onto the page"
          onClick={() => folder.current?.click()}
        >
          Folder…
        </MenuItem>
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
