import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import styles from './Button.module.css';
import { classes } from '../classes.ts';

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'default' | 'primary' | 'ghost' | 'danger';
  size?: 'normal' | 'small';
  icon?: LucideIcon;
}

export function Button(props: ButtonProps) {
  const { variant = 'default', size = 'normal', icon: Icon, className, children, ...rest } = props;
  return (
    <button
      type="button"
      className={classes(styles.button, className)}
      data-variant={variant}
      data-size={size}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export interface IconButtonProps extends ButtonProps {
  icon: LucideIcon;
  /** The accessible name, and the tooltip. */
  label: string;
}

export function IconButton({ label, className, ...rest }: IconButtonProps) {
  return (
    <Button
      variant="ghost"
      aria-label={label}
      title={label}
      className={classes(styles.square, className)}
      {...rest}
    />
  );
}
