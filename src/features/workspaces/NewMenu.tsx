import { File, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { BLANK } from '../../state/example.ts';
import { openWorkspace } from '../../state/session.ts';
import { Button } from '../../ui/Button.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';

export function NewMenu({ children }: { children?: ReactNode }) {
  const trigger = (
    <Button variant="ghost" icon={Plus}>
      New
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem icon={File} onClick={() => void openWorkspace(BLANK)}>
        Empty workspace
      </MenuItem>
      {children}
    </Menu>
  );
}
