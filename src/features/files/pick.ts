import { notifyError } from '../../state/notices.ts';

/** What the user chose, dropped or pasted. */
export type Picked = File | FileSystemEntry;

/** The code that reads files loads on first use. */
export function openPicked(picked: readonly Picked[]): void {
  if (picked.length === 0) return;
  import('./open.ts').then(({ openFiles }) => openFiles(picked)).catch(notifyError);
}
