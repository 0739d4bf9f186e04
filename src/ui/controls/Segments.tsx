import { useId } from 'react';
import { classes } from '../classes.ts';
import styles from './Segments.module.css';

interface SegmentsProps<T> {
  label: string;
  choices: readonly T[];
  value: T;
  className?: string;
  onChange: (value: T) => void;
}

/** A choice between a few views, all in sight. */
export function Segments<T extends string>(props: SegmentsProps<T>) {
  const { label, choices, value, className, onChange } = props;
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className={classes(styles.segments, className)}>
      {choices.map((choice) => (
        <label key={choice}>
          <input
            type="radio"
            name={name}
            checked={value === choice}
            onChange={() => onChange(choice)}
          />
          {choice}
        </label>
      ))}
    </div>
  );
}
