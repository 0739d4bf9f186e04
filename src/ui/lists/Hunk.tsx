import { type ComponentProps, useMemo } from 'react';
import { hunkOf, type ShownChange } from '../../core/update/hunk-lines.ts';
import styles from './Hunk.module.css';

const SIGNS = { added: '+', removed: '−', same: '', skipped: '⋯' };

/** One change as a small diff, which is a button that leads to its place. */
export function Hunk({
  change,
  children,
  ...button
}: { change: ShownChange } & ComponentProps<'button'>) {
  const lines = useMemo(() => hunkOf(change), [change]);
  return (
    <button type="button" {...button} className={styles.hunk}>
      {lines.map(({ type, text }, index) => (
        <code key={index} data-line={type}>
          <span>{SIGNS[type]}</span> <span>{text}</span>
        </code>
      ))}
      {children}
    </button>
  );
}
