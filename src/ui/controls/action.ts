import type { LucideIcon } from 'lucide-react';
import { notifyError } from '../../state/notices.ts';
import type { Tone } from '../feedback/SourceIcon.tsx';

/** Something the user can do, as menus and the command palette both offer it. */
export interface Action {
  label: string;
  icon?: LucideIcon;
  /** In a list to search, a verdict that goes before the label. */
  tone?: Tone;
  description?: string;
  /** Such as `Mod+Z`, where `Mod` is Ctrl or ⌘. */
  keys?: string;
  /** A promise that fails is shown as an error. */
  run: () => unknown;
}

export interface ActionGroup {
  label: string;
  actions: readonly Action[];
}

export async function perform({ run }: Action): Promise<void> {
  try {
    await run();
  } catch (error) {
    notifyError(error);
  }
}
