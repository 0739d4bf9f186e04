import styles from './PathLabel.module.css';

/** Where there is little room the folders give way, from the first on, since the end tells the most. */
export function PathLabel({ path }: { path: string }) {
  const cut = path.lastIndexOf('/') + 1;
  return (
    <span className={styles.path}>
      {cut > 0 && (
        <span className={styles.folder}>
          <bdi>{path.slice(0, cut)}</bdi>
        </span>
      )}
      <span className="truncate">{path.slice(cut)}</span>
    </span>
  );
}
