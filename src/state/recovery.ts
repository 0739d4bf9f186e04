import { count, quoted } from '../core/base/wording.ts';
import { completeStashed, type Recovery } from '../persist/recovery.ts';
import { downloadWorkspace } from './download.ts';
import { notify, notifyError } from './notices.ts';

function reportCopy(name: string, lostFiles: number): void {
  const loss =
    lostFiles > 0 ? `, without ${count(lostFiles, 'file')} that the other tab deleted` : '';
  const message = `Another tab changed or deleted a workspace while you were typing in it. Your version is saved as ${quoted(name)}${loss}.`;
  notify({ tone: 'warning', message });
}

function offerDownload({ snapshot, forget }: Recovery['stuck'][number]): void {
  const run = () => {
    downloadWorkspace(snapshot);
    forget();
  };
  const message = `The last changes to ${quoted(snapshot.name)} could not be saved in this browser.`;
  notify({ tone: 'warning', message, action: { label: 'Download them', run } });
}

/** Completes the saves that closed tabs left, and tells of those that went elsewhere. */
export async function recoverSaves(): Promise<Recovery['copies']> {
  const { stuck, copies } = await completeStashed(notifyError);
  stuck.forEach(offerDownload);
  for (const { name, lostFiles } of copies.values()) reportCopy(name, lostFiles);
  return copies;
}
