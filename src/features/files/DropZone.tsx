import { FolderOpen } from 'lucide-react';
import { useEffect, useState } from 'react';
import { isAboutKubernetes } from '../../core/pipeline/files.ts';
import { addFiles } from '../../state/files.ts';
import { notifyError } from '../../state/notices.ts';
import { withProgress } from '../../state/progress.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import styles from './DropZone.module.css';
import { openFiles } from './open.ts';
import { droppedFiles, incomingFile } from './read.ts';

const TAKES_TEXT = 'input, textarea, .monaco-editor, [role="dialog"]';

function onPaste({ target, clipboardData, defaultPrevented }: ClipboardEvent) {
  if (
    defaultPrevented ||
    !clipboardData ||
    (target instanceof Element && target.closest(TAKES_TEXT))
  )
    return;
  const files = [...clipboardData.files].map((file) => incomingFile(file));
  const pasted = { name: 'pasted.yaml', text: clipboardData.getData('text/plain') };
  if (files.length > 0) openFiles(files).catch(notifyError);
  else if (isAboutKubernetes(pasted)) addFiles([pasted], 'keep');
}

function onDrop(dropped: DataTransfer): void {
  withProgress('Looking for files…', () => droppedFiles(dropped))
    .then(openFiles)
    .catch(notifyError);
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
      if (event.type === 'drop') onDrop(event.dataTransfer);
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
