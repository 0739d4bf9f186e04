import * as Ariakit from '@ariakit/react';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import styles from './Menu.module.css';

interface MenuProps {
  /** A `Button` or an `IconButton`. */
  trigger: ReactElement;
  children: ReactNode;
}

export function Menu({ trigger, children }: MenuProps) {
  return (
    <Ariakit.MenuProvider>
      <Ariakit.MenuButton render={trigger} />
      <Ariakit.Menu portal unmountOnHide fitViewport gutter={4} className={styles.menu}>
        {children}
      </Ariakit.Menu>
    </Ariakit.MenuProvider>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  /** A quieter second line. */
  description?: string;
  disabled?: boolean;
  onClick: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, description, children, ...rest }: MenuItemProps) {
  return (
    <Ariakit.MenuItem className={styles.item} {...rest}>
      {Icon && <Icon aria-hidden />}
      <span>
        {children}
        {description && <small>{description}</small>}
      </span>
    </Ariakit.MenuItem>
  );
}

export function MenuGroup({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Ariakit.MenuGroup>
      <Ariakit.MenuGroupLabel className={styles.label}>{label}</Ariakit.MenuGroupLabel>
      {children}
    </Ariakit.MenuGroup>
  );
}

export function MenuSeparator() {
  return <Ariakit.MenuSeparator className={styles.separator} />;
}
