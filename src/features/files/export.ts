import { FileArchive, FileText, Package } from 'lucide-react';
import { bytesOf } from '../../core/render/file-bytes.ts';
import { baseNameOf } from '../../core/render/paths.ts';
import type { SourceFile } from '../../core/render/tree.ts';
import { fileNamed } from '../../persist/workspace.ts';
import { download, downloadWorkspace } from '../../state/download.ts';
import { useWorkspace } from '../../state/store.ts';
import type { Action } from '../../ui/controls/action.ts';

export function selectedFile(): SourceFile {
  const { workspace, selection } = useWorkspace.getState();
  return fileNamed(workspace, selection?.file) ?? { name: '', text: '' };
}

async function downloadZip() {
  const { name, workspace } = useWorkspace.getState();
  const { makeZip } = await import('./zip.ts');
  download(`${name}.zip`, await makeZip(workspace.files));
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
