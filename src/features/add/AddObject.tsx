import { Plus } from 'lucide-react';
import { Button } from '../../ui/controls/Button.tsx';
import type { MenuProps } from '../../ui/menus/LiveMenu.tsx';
import { ActionItems, Menu, MenuColumns, MenuGroup, MenuSeparator } from '../../ui/menus/Menu.tsx';
import { ANOTHER_KIND, FROM_COMMAND, KIND_GROUPS } from './actions.ts';

const IN_OUTLINE = (
  <Button variant="ghost" icon={Plus}>
    Add object
  </Button>
);

export default function AddObject({ trigger = IN_OUTLINE }: { trigger?: MenuProps['trigger'] }) {
  return (
    <Menu trigger={trigger}>
      <ActionItems actions={[FROM_COMMAND, ANOTHER_KIND]} />
      <MenuSeparator />
      <MenuColumns>
        {KIND_GROUPS.map(({ label, actions }) => (
          <MenuGroup key={label} label={label}>
            <ActionItems actions={actions} />
          </MenuGroup>
        ))}
      </MenuColumns>
    </Menu>
  );
}
