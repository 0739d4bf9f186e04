import { FolderOpen } from 'lucide-react';
import { useRef } from 'react';
import { addFiles } from '../../state/files.ts';
import { notifyError } from '../../state/notices.ts';
import { openWorkspace } from '../../state/session.ts';
import { useWorkspace } from '../../state/store.ts';
import { Button } from '../../ui/Button.tsx';

async function open(picked: File[]) {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const read = async (file: File) => ({
    name: file.name,
    text: decoder.decode(await file.bytes()),
  });
  const files = await Promise.all(picked.map(read));
  const { name, undoSteps } = useWorkspace.getState();
  if (name !== 'Example' || undoSteps.length > 0) addFiles(files, 'replace');
  else await openWorkspace({ name: 'Untitled', workspace: { files, settings: {} } });
}

export function OpenFiles() {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button variant="ghost" icon={FolderOpen} onClick={() => input.current?.click()}>
        Open
      </Button>
      <input
        ref={input}
        type="file"
        aria-label="Open files"
        multiple
        hidden
        onChange={({ target }) => {
          open([...(target.files ?? [])]).catch(notifyError);
          target.value = '';
        }}
      />
    </>
  );
}
