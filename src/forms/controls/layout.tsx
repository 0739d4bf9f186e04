import type { ComponentProps, ReactNode } from 'react';
import { classes } from '../../ui/classes.ts';
import type { AnyField } from '../binding/field-ref.ts';
import { OwnFindings } from './Findings.tsx';
import styles from '../forms.module.css';

interface Children {
  children: ReactNode;
}

/** Fields in as many columns as fit. Anything that is not a field takes a whole row. */
export function Grid({ children }: Children) {
  return <div className={styles.grid}>{children}</div>;
}

/** Fields side by side, with their findings underneath. */
export function Row({ children }: Children) {
  return <div className={styles.row}>{children}</div>;
}

/** One item of a list or map: a `Row`, and its buttons. */
export function ItemRow({ className, ...rest }: ComponentProps<'fieldset'>) {
  return <fieldset className={classes(styles.item, className)} {...rest} />;
}

/** Buttons side by side. */
export function Actions({ children }: Children) {
  return <div className={styles.actions}>{children}</div>;
}

export function Note({ children }: Children) {
  return <p className={styles.hint}>{children}</p>;
}

interface GroupProps extends Children {
  label: string;
  hideLabel?: boolean;
  /** The list or map that it edits, whose own findings it shows. */
  at?: AnyField;
  actions?: ReactNode;
}

/** Controls under a small heading, which do not fold. */
export function Group({ label, hideLabel, at, actions, children }: GroupProps) {
  return (
    <fieldset className={styles.group} data-path={at?.id} aria-label={label}>
      {!hideLabel && (
        <div className={styles.groupHead}>
          <span className="truncate">{label}</span>
          {actions}
        </div>
      )}
      {at && <OwnFindings at={at} />}
      {children}
      {hideLabel && actions && <Actions>{actions}</Actions>}
    </fieldset>
  );
}
