import { notifyError } from '../../state/notices.ts';

/** What the user chose, dropped or pasted. */
export type Picked = File | FileSystemEntry;

/** The code that reads files loads on first use. */
export function openPicked(picked: readonly Picked[]): void {
  if (picked.length === 0) return;
  import('./open.ts').then(({ openFiles }) => openFiles(picked)).catch(notifyError);
}

/** Nothing if the user cancels. */
export const pickFolder = async () =>
  window.showDirectoryPicker?.({ id: 'checkout' }).catch((error: unknown) => {
    if (error instanceof Error && error.name === 'AbortError') return undefined;
    throw error;
  });

export function save(): void {
  import('./folder/save.ts').then(({ saveToFolder }) => saveToFolder()).catch(notifyError);
}
