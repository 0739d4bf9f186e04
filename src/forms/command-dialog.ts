import { create } from 'zustand';

/** The text that the "kubectl command" dialog starts with, while it is open. */
export const useCommandDialog = create<{ command?: string }>(() => ({}));

export function openCommandDialog(command = ''): void {
  useCommandDialog.setState({ command });
}
