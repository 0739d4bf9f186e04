import type { ReactNode } from 'react';
import styles from './Callout.module.css';
import { SourceIcon, type Tone } from './SourceIcon.tsx';

interface CalloutProps {
  tone: Tone;
  actions?: ReactNode;
  children: ReactNode;
}

/** A message that stays in place until its cause is gone. */
export function Callout({ tone, actions, children }: CalloutProps) {
  return (
    <div className={styles.callout} data-tone={tone}>
      <span aria-hidden>
        <SourceIcon source={tone} />
      </span>
      <div>{children}</div>
      {actions}
    </div>
  );
}
