import styles from './Meter.module.css';

const NEARLY_FULL = 0.9;

/** A bar for a share from 0 to 1. Show the numbers beside it, or in `title`. */
export function Meter({ share, title }: { share: number; title?: string }) {
  return (
    <span className={styles.meter} title={title}>
      <i style={{ width: `${Math.min(share, 1) * 100}%` }} data-full={share > NEARLY_FULL} />
    </span>
  );
}
