import { FolderOpen } from 'lucide-react';
import { useEffect, useState } from 'react';
import { TYPE_KEY } from '../../core/files/recognise.ts';
import { addFiles } from '../../state/files.ts';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import styles from './DropZone.module.css';
import { openPicked, type Picked } from './pick.ts';

const TAKES_TEXT = 'input, textarea, .monaco-editor, [role="dialog"]';

function onPaste({ target, clipboardData, defaultPrevented }: ClipboardEvent) {
  const isTaken = defaultPrevented || (target instanceof Element && target.closest(TAKES_TEXT));
  if (isTaken || !clipboardData) return;
  const pasted = { name: 'pasted.yaml', text: clipboardData.getData('text/plain') };
  if (clipboardData.files.length > 0) openPicked([...clipboardData.files]);
  else if (TYPE_KEY.test(pasted.text)) addFiles([pasted], 'keep');
}

/** It must be called during the drop, which takes the items with it. */
function droppedIn({ items }: DataTransfer): Picked[] {
  return [...items].flatMap((item): Picked | [] => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? entry : (item.getAsFile() ?? []);
  });
}

/** Takes files dropped anywhere, and manifests pasted outside a text field. */
export function DropZone() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === 'dragover' || event.relatedTarget !== null);
      if (event.type === 'drop') openPicked(droppedIn(event.dataTransfer));
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, onDrag, { capture: true, signal });
    }
    addEventListener('paste', onPaste, { signal });
    return () => listening.abort();
  }, []);

  if (!isOver) return null;
  return (
    <div className={styles.zone}>
      <EmptyState icon={FolderOpen} title="Drop to open">
        Files, folders and zips stay in your browser.
      </EmptyState>
    </div>
  );
}
