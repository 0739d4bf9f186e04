import { FileDiff, Save } from 'lucide-react';
import { useWorkspace } from '../../../state/store.ts';
import type { Action } from '../../../ui/controls/action.ts';
import { save } from '../pick.ts';

export const SAVE: Action = { label: 'Save to folder', icon: Save, keys: 'Mod+S', run: save };

export const DOWNLOAD_CHANGES: Action = {
  label: 'Download changes',
  icon: FileDiff,
  description: 'A patch for git apply',
  run: async () => (await import('./download.ts')).downloadChanges(),
};

export function changeActions({ original } = useWorkspace.getState()): Action[] {
  if (!original) return [];
  return original.folder ? [SAVE, DOWNLOAD_CHANGES] : [DOWNLOAD_CHANGES];
}
