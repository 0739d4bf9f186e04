import { FileDiff } from 'lucide-react';
import { openDialog } from '../../state/dialogs.ts';
import type { Action } from '../../ui/controls/action.ts';

export const REVIEW: Action = {
  label: 'Review changes…',
  icon: FileDiff,
  description: 'What your edits do to each target',
  run: () => openDialog('review'),
};
