import { File, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { BLANK } from '../../state/example.ts';
import { openWorkspace } from '../../state/session.ts';
import type { Action } from '../../ui/controls/action.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { ActionItems, Menu } from '../../ui/menus/Menu.tsx';

export const EMPTY_WORKSPACE_ACTION: Action = {
  label: 'Empty workspace',
  icon: File,
  run: () => openWorkspace(BLANK),
};

export function NewMenu({ children }: { children?: ReactNode }) {
  const trigger = (
    <Button variant="ghost" icon={Plus}>
      New
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <ActionItems actions={[EMPTY_WORKSPACE_ACTION]} />
      {children}
    </Menu>
  );
}
