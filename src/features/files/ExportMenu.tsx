import { Download } from 'lucide-react';
import { useWorkspace } from '../../state/store.ts';
import { Button } from '../../ui/Button.tsx';
import { ActionItems, Menu, MenuSeparator } from '../../ui/Menu.tsx';
import { COPY_ACTIONS, downloadActions } from './export.ts';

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
      <ActionItems actions={COPY_ACTIONS} />
    </Menu>
  );
}
