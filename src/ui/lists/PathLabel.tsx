import styles from './PathLabel.module.css';

interface PathLabelProps {
  path: string;
  /** Which end of the folders tells the most, and so stays. */
  keeps?: 'start' | 'end';
}

/** Where there is little room the folders give way before the last name does. */
export function PathLabel({ path, keeps = 'end' }: PathLabelProps) {
  const cut = path.lastIndexOf('/');
  return (
    <span className={styles.path}>
      {cut > 0 && (
        <span className={styles.folder} dir={keeps === 'end' ? 'rtl' : undefined}>
          <bdi>{path.slice(0, cut)}</bdi>
        </span>
      )}
      {cut >= 0 && <span className={styles.slash}>/</span>}
      <span className="truncate">{path.slice(cut + 1)}</span>
    </span>
  );
}
