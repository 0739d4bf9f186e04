import { Circle } from 'lucide-react';
import { isWithin, joinPath } from '../../core/render/paths.ts';
import { useWorkspace } from '../../state/store.ts';
import { unsavedNames } from '../../state/unsaved.ts';
import styles from './UnsavedMark.module.css';

/** Shows if a file, or any in a folder, is not saved to disk. */
export default function UnsavedMark({ path }: { path: string }) {
  const isUnsaved = useWorkspace((state) =>
    [...unsavedNames(state)].some((name) => isWithin(name, joinPath('', path))),
  );
  return (
    isUnsaved && (
      <Circle aria-label="Unsaved" className={styles.mark}>
        <title>Not saved to the folder</title>
      </Circle>
    )
  );
}
