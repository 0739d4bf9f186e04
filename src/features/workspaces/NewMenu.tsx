import { File, Plus } from 'lucide-react';
import { Suspense, type ReactNode } from 'react';
import { openWorkspace } from '../../state/session.ts';
import { Button } from '../../ui/Button.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';

function openEmpty() {
  const files = [{ name: 'manifests.yaml', text: '' }];
  void openWorkspace({ name: 'Untitled', workspace: { files, settings: {} } });
}

export function NewMenu({ children }: { children?: ReactNode }) {
  const trigger = (
    <Button variant="ghost" icon={Plus}>
      New
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem icon={File} onClick={openEmpty}>
        Empty workspace
      </MenuItem>
      <Suspense>{children}</Suspense>
    </Menu>
  );
}
