import { FileArchive, FilePlus, FileText } from 'lucide-react';
import { isBinary } from '../../core/render/file-bytes.ts';
import { fileNamed } from '../../persist/workspace.ts';
import { afterFirstVerdict } from '../../state/analysis.ts';
import { addEmptyFile } from '../../state/files.ts';
import { selectedDocument, useWorkspace, type WorkspaceState } from '../../state/store.ts';
import { Boundary } from '../../ui/feedback/Boundary.tsx';
import { Button } from '../../ui/controls/Button.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { lazy } from '../../ui/lazy.tsx';
import { NotLoaded, type NotLoadedProps } from '../../ui/feedback/NotLoaded.tsx';
import styles from './Editor.module.css';

// Monaco is several times the size of all that the first verdict needs, so it waits its turn.
const MonacoEditor = lazy(() => afterFirstVerdict(() => import('./MonacoEditor.tsx')), {
  Placeholder: Preview,
  Failure: WithoutEditor,
});

const PREVIEW_CHARACTERS = 10_000;

export function YamlPane() {
  const hasFile = useWorkspace((state) => state.selection !== undefined);
  const isText = useWorkspace(({ workspace, selection }) => {
    const file = fileNamed(workspace, selection?.file);
    return !file || !isBinary(file);
  });
  if (!isText) {
    return (
      <EmptyState icon={FileArchive} title="Not UTF-8 text">
        This file cannot be edited here. It is kept and exported byte for byte.
      </EmptyState>
    );
  }
  if (!hasFile) {
    const add = (
      <Button icon={FilePlus} onClick={addEmptyFile}>
        Add a file
      </Button>
    );
    return (
      <EmptyState icon={FileText} title="No files" actions={add}>
        Drop files, a folder or a zip anywhere on this page.
      </EmptyState>
    );
  }
  return (
    <Boundary fallback={(retry) => <WithoutEditor retry={retry} />}>
      <MonacoEditor />
    </Boundary>
  );
}

/** A short file whole, and a long one from the selected document on. */
function previewOf(state: WorkspaceState): string {
  const text = fileNamed(state.workspace, state.selection?.file)?.text ?? '';
  const start = (text.length > PREVIEW_CHARACTERS && selectedDocument(state)?.start) || 0;
  return text.slice(start, start + PREVIEW_CHARACTERS);
}

function Preview() {
  const text = useWorkspace(previewOf);
  return <textarea aria-label="YAML preview" className={styles.plain} readOnly value={text} />;
}

function WithoutEditor({ retry }: NotLoadedProps) {
  const text = useWorkspace((state) => fileNamed(state.workspace, state.selection?.file)?.text);
  return (
    <div className={styles.fill}>
      <NotLoaded
        retry={retry}
        message="The editor could not start. Your text is below, and forms and Export still work."
      />
      <textarea aria-label="YAML preview" className={styles.plain} readOnly value={text} />
    </div>
  );
}
