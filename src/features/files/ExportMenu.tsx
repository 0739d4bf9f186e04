import { Download } from 'lucide-react';
import { useWorkspace } from '../../state/store.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { lazy } from '../../ui/lazy.tsx';
import { ActionItems, Menu, MenuSeparator } from '../../ui/menus/Menu.tsx';
import { downloadActions } from './export.ts';

const CopyItems = lazy(() => import('./CopyItems.tsx'));

export function ExportMenu() {
  const file = useWorkspace((state) => state.selection?.file);
  const trigger = (
    <Button variant="ghost" icon={Download} disabled={file === undefined}>
      Export
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <ActionItems actions={downloadActions(file ?? '')} />
      <MenuSeparator />
      <CopyItems />
    </Menu>
  );
}
