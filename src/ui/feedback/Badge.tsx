import type { ReactNode } from 'react';
import styles from './Badge.module.css';
import type { Tone } from './SourceIcon.tsx';

/** A count or a one-word state. */
export function Badge({ tone, children }: { tone?: Tone | 'accent'; children: ReactNode }) {
  return (
    <span className={styles.badge} data-tone={tone}>
      {children}
    </span>
  );
}
