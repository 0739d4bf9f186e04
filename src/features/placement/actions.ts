import { ClipboardPaste, Pencil } from 'lucide-react';
import { openDialog } from '../../state/dialogs.ts';
import type { Action } from '../../ui/controls/action.ts';

export const NODE_ACTIONS: readonly Action[] = [
  { label: 'Edit nodes…', icon: Pencil, run: () => openDialog('nodes') },
  { label: 'Use your own cluster…', icon: ClipboardPaste, run: () => openDialog('cluster') },
];
