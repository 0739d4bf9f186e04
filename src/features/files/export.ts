import { Copy, FileArchive, FileText, Package, SquareTerminal } from 'lucide-react';
import { someOf } from '../../core/base/wording.ts';
import { bytesOf, isBinary } from '../../core/render/file-bytes.ts';
import { baseNameOf } from '../../core/render/paths.ts';
import type { SourceFile } from '../../core/render/tree.ts';
import { lacksValues } from '../../core/secrets/left-out.ts';
import { fileNamed } from '../../persist/workspace.ts';
import { copyText, download, downloadWorkspace } from '../../state/download.ts';
import { notify } from '../../state/notices.ts';
import { useWorkspace } from '../../state/store.ts';
import type { Action } from '../../ui/action.ts';
import { applyCommand, INCOMPLETE, sortForApply } from './apply-command.ts';

function selectedFile(): SourceFile {
  const { workspace, selection } = useWorkspace.getState();
  return fileNamed(workspace, selection?.file) ?? { name: '', text: '' };
}

async function copyFile() {
  const file = selectedFile();
  if (isBinary(file)) notify({ message: 'This file is not text. Download it instead.' });
  else await copyText(file.text, 'the file');
}

async function downloadZip() {
  const { name, workspace } = useWorkspace.getState();
  const { makeZip } = await import('./zip.ts');
  download(`${name}.zip`, await makeZip(workspace.files));
}

/** Safari allows copying only during the click, so nothing is awaited first. */
async function copyCommand(options?: { dryRun: boolean }) {
  const { ready, waiting } = sortForApply(useWorkspace.getState().workspace.files);
  const isCopied =
    ready.length > 0 && (await copyText(applyCommand(ready, options), 'the command'));
  if (isCopied && ready.some(({ text }) => lacksValues(text)))
    notify({ tone: 'warning', message: INCOMPLETE });
  if (waiting.length > 0 && (isCopied || ready.length === 0)) {
    const outcome = isCopied ? 'The command leaves out' : 'There is no command for';
    const message = `${outcome} ${someOf(waiting)}, which kustomize, Helm or SOPS must handle first.`;
    notify({ tone: 'warning', message });
  } else if (ready.length === 0) notify({ message: 'There are no manifests to apply.' });
}

export const downloadActions = (file: string): Action[] => [
  {
    label: 'Download this file',
    icon: FileText,
    description: file,
    run: () => download(baseNameOf(file), bytesOf(selectedFile())),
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
  { label: 'Copy this file', icon: Copy, run: copyFile },
  {
    label: 'Copy kubectl apply command',
    icon: SquareTerminal,
    description: 'For plain manifests, in sh, bash or zsh',
    run: () => copyCommand(),
  },
  {
    label: 'Copy dry-run command',
    icon: SquareTerminal,
    description: 'Asks your cluster, and changes nothing',
    run: () => copyCommand({ dryRun: true }),
  },
];
