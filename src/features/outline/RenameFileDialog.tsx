import { renameFile } from '../../state/files.ts';
import { useWorkspace } from '../../state/store.ts';
import { RenameDialog } from '../../ui/dialogs/RenameDialog.tsx';

interface RenameFileDialogProps {
  /** By default the selected one. */
  file?: string;
  onClose: () => void;
}

export default function RenameFileDialog({ file, onClose }: RenameFileDialogProps) {
  const name = useWorkspace(({ selection }) => file ?? selection?.file ?? '');
  const rename = (wanted: string) => renameFile(name, wanted);
  return <RenameDialog title="Rename file" name={name} onRename={rename} onClose={onClose} />;
}
