import { Copy, FileArchive, FileText, Package, SquareTerminal } from 'lucide-react';
import { filesWithObjects } from '../../core/files/classify.ts';
import { hasContent } from '../../persist/documents.ts';
import { fileNamed } from '../../persist/workspace.ts';
import { copyText, download, downloadWorkspace } from '../../state/download.ts';
import { notify } from '../../state/notices.ts';
import { useWorkspace } from '../../state/store.ts';
import type { Action } from '../../ui/action.ts';

function selectedText(): string {
  const { workspace, selection } = useWorkspace.getState();
  return fileNamed(workspace, selection?.file)?.text ?? '';
}

async function downloadZip() {
  const { name, workspace } = useWorkspace.getState();
  const { makeZip } = await import('./zip.ts');
  download(`${name}.zip`, await makeZip(workspace.files));
}

async function copyCommand(options?: { dryRun: boolean }) {
  const { applyCommand } = await import('./apply-command.ts');
  // kubectl fails on a file that has nothing but comments.
  const files = filesWithObjects(useWorkspace.getState().workspace.files).filter(({ text }) =>
    hasContent(text),
  );
  if (files.length > 0) await copyText(applyCommand(files, options), 'the command');
  else notify({ message: 'There are no manifests to apply.' });
}

export const downloadActions = (file: string): Action[] => [
  {
    label: 'Download this file',
    icon: FileText,
    description: file,
    run: () => download(file, selectedText()),
  },
  { label: 'Download all as a zip', icon: FileArchive, run: downloadZip },
  {
    label: 'Download workspace file',
    icon: Package,
    description: 'With settings and Secret values',
    run: () => downloadWorkspace(),
  },
];

export const COPY_ACTIONS: readonly Action[] = [
  { label: 'Copy this file', icon: Copy, run: () => copyText(selectedText(), 'the file') },
  {
    label: 'Copy kubectl apply command',
    icon: SquareTerminal,
    description: 'For every manifest, in sh, bash or zsh',
    run: () => copyCommand(),
  },
  {
    label: 'Copy dry-run command',
    icon: SquareTerminal,
    description: 'Asks your cluster, and changes nothing',
    run: () => copyCommand({ dryRun: true }),
  },
];
