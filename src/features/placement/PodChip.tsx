import type { ComponentProps } from 'react';
import styles from './Picture.module.css';
import type { Workload } from './view.ts';

/** Successive multiples of this angle stay far apart, however many there are. */
const GOLDEN_ANGLE = 137.5;
const FIRST_HUE = 260;

interface PodChipProps extends ComponentProps<'button'> {
  workload: Workload;
  /** `moved` started again after its node went down. */
  state?: 'pending' | 'moved';
}

/** Coloured by workload, and named as well. */
export function PodChip({ workload, state, children, ...rest }: PodChipProps) {
  const style: Record<string, number> = { '--hue': FIRST_HUE + workload.index * GOLDEN_ANGLE };
  return (
    <button type="button" className={styles.chip} style={style} data-state={state} {...rest}>
      {state === 'moved' && <span aria-hidden>↪</span>}
      <span className="truncate">{workload.name}</span>
      {children}
    </button>
  );
}
