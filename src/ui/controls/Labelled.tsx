import { useId, type ReactNode } from 'react';
import { classes } from '../classes.ts';
import styles from './Labelled.module.css';
import type { ControlProps } from './TextInput.tsx';

interface LabelledProps {
  label: string;
  fault?: string;
  className?: string;
  children: (control: ControlProps) => ReactNode;
}

/** A control that edits no manifest, with its label above and its fault below. */
export function Labelled({ label, fault, className, children }: LabelledProps) {
  const id = useId();
  return (
    <div className={classes(styles.labelled, className)}>
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-invalid': Boolean(fault), 'aria-describedby': fault && `${id}fault` })}
      {fault && <p id={`${id}fault`}>{fault}</p>}
    </div>
  );
}
