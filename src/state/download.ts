import { safeFileName } from '../persist/file-names.ts';
import { serialize } from '../persist/format.ts';
import type { Snapshot } from '../persist/workspace.ts';
import { notify } from './notices.ts';
import { currentSnapshot } from './store.ts';

const KEEP_URL_MS = 60_000;

export function download(name: string, content: BlobPart): void {
  const url = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  const anchor = document.createElement('a');
  anchor.href = url;
  anchor.download = safeFileName(name).replaceAll('/', '-');
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(url), KEEP_URL_MS);
}

export function downloadWorkspace(snapshot: Snapshot = currentSnapshot()): void {
  download(`${snapshot.name}.designer.json`, serialize(snapshot));
}

/** Says that it copied `what`, or that the browser refuses, as it does on a plain http host. */
export async function copyText(text: string, what?: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    if (what) notify({ tone: 'success', message: `Copied ${what}.` });
    return true;
  } catch {
    const action = { label: 'Download it', run: () => download('copied.txt', text) };
    notify({ tone: 'error', message: 'The browser did not allow copying.', action });
    return false;
  }
}
