import { useProgress } from '../../state/progress.ts';
import styles from './Progress.module.css';

/** Shows the oldest work that was passed to `withProgress` and is taking long. */
export function Progress() {
  const [work] = useProgress().values();
  if (!work) return null;
  return (
    <label className={styles.progress}>
      <span className="truncate">{work.label}</span>
      <progress value={work.done} />
    </label>
  );
}
