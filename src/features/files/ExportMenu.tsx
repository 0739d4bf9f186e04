import { Copy, Download, FileArchive, FileText, Package, SquareTerminal } from 'lucide-react';
import { manifestsAmong } from '../../core/pipeline/files.ts';
import { hasContent } from '../../persist/documents.ts';
import { fileNamed } from '../../persist/workspace.ts';
import { copyText, download, downloadWorkspace } from '../../state/download.ts';
import { notify, notifyError } from '../../state/notices.ts';
import { useWorkspace } from '../../state/store.ts';
import { Button } from '../../ui/Button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu.tsx';

function selectedText(): string {
  const { workspace, selection } = useWorkspace.getState();
  return fileNamed(workspace, selection?.file)?.text ?? '';
}

async function copy(text: string, what: string) {
  if (await copyText(text)) notify({ tone: 'success', message: `Copied ${what}.` });
}

async function downloadZip() {
  const { name, workspace } = useWorkspace.getState();
  const { makeZip } = await import('./zip.ts');
  download(`${name}.zip`, await makeZip(workspace.files));
}

async function copyCommand() {
  const { applyCommand } = await import('./apply-command.ts');
  // kubectl fails on a file that has nothing but comments.
  const files = manifestsAmong(useWorkspace.getState().workspace.files).filter(({ text }) =>
    hasContent(text),
  );
  if (files.length > 0) await copy(applyCommand(files), 'the command');
  else notify({ message: 'There are no manifests to apply.' });
}

export function ExportMenu() {
  const file = useWorkspace((state) => state.selection?.file);
  const trigger = (
    <Button variant="ghost" icon={Download} disabled={file === undefined}>
      Export
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem
        icon={FileText}
        description={file}
        onClick={() => download(file ?? '', selectedText())}
      >
        Download this file
      </MenuItem>
      <MenuItem icon={FileArchive} onClick={() => void downloadZip().catch(notifyError)}>
        Download all as a zip
      </MenuItem>
      <MenuItem
        icon={Package}
        description="With settings and Secret values"
        onClick={() => downloadWorkspace()}
      >
        Download workspace file
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Copy} onClick={() => void copy(selectedText(), 'the file')}>
        Copy this file
      </MenuItem>
      <MenuItem
        icon={SquareTerminal}
        description="For every manifest, in sh, bash or zsh"
        onClick={() => void copyCommand().catch(notifyError)}
      >
        Copy kubectl apply command
      </MenuItem>
    </Menu>
  );
}
