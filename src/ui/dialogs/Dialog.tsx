import * as Ariakit from '@ariakit/react';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/Button.tsx';
import styles from './Dialog.module.css';

interface DialogProps {
  title: string;
  description?: string;
  size?: 'small' | 'normal' | 'wide';
  /** Buttons, the main one last. */
  actions?: ReactNode;
  onClose: () => void;
  children?: ReactNode;
}

/** A modal dialog that is open while it is rendered. Focus starts on its first control. */
export function Dialog({ title, description, size, actions, onClose, children }: DialogProps) {
  return (
    <Ariakit.Dialog
      open
      onClose={onClose}
      className={styles.dialog}
      data-size={size}
      backdrop={<div className={styles.backdrop} />}
    >
      <div className={styles.head}>
        <Ariakit.DialogHeading>{title}</Ariakit.DialogHeading>
        {description && <Ariakit.DialogDescription>{description}</Ariakit.DialogDescription>}
      </div>
      {children && <div className={styles.body}>{children}</div>}
      {actions && <div className={styles.actions}>{actions}</div>}
      <IconButton icon={X} label="Close" className={styles.close} onClick={onClose} />
    </Ariakit.Dialog>
  );
}
