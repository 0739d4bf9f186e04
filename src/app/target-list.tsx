import { useState } from 'react';
import { NEW_OVERLAY } from '../features/add/actions.ts';
import { variantActions } from '../features/chart/actions.ts';
import { Palette } from '../features/palette/Palette.tsx';
import { otherKustomizations, targetChoices, targetCommands } from '../features/targets/actions.ts';
import { currentTarget } from '../state/store.ts';
import { nameOfTarget } from '../state/targets.ts';

const WORDING = {
  title: 'Targets',
  field: 'Target',
  placeholder: 'Find an overlay or a chart',
  none: 'No target matches.',
};

function currentList() {
  const [commands, choices] = [targetCommands(), targetChoices()];
  const current = choices.findIndex(({ label }) => label === nameOfTarget(currentTarget()));
  const groups = [
    { label: 'Targets', actions: choices },
    { label: 'Actions', actions: [...commands, NEW_OVERLAY] },
    { label: 'New target of this chart', actions: variantActions() },
    { label: 'Other kustomizations', actions: otherKustomizations() },
  ];
  return { groups, browseFrom: Math.max(current, 0) };
}

export default function TargetList({ onClose }: { onClose: () => void }) {
  const [list] = useState(currentList);
  return <Palette {...list} wording={WORDING} onClose={onClose} />;
}
