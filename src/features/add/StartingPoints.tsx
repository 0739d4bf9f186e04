import { ActionItems, MenuGroup, MenuSeparator } from '../../ui/menus/Menu.tsx';
import { FROM_COMMAND, NEW_OVERLAY } from './actions.ts';
import { STARTING_ACTIONS } from './starting-points.ts';

export default function StartingPoints() {
  return (
    <>
      <ActionItems actions={[FROM_COMMAND, NEW_OVERLAY]} />
      <MenuSeparator />
      <MenuGroup label="Starting points">
        <ActionItems actions={STARTING_ACTIONS} />
      </MenuGroup>
    </>
  );
}
