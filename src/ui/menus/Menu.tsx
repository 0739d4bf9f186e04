import { Check, type LucideIcon } from 'lucide-react';
import { cloneElement, useState, type ReactNode } from 'react';
import { perform, type Action } from '../controls/action.ts';
import { lazy } from '../lazy.tsx';
import type { MenuProps } from './LiveMenu.tsx';
import { useMenuParts } from './menu-parts.ts';
import styles from './Menu.module.css';
import { NotLoadedNotice } from '../feedback/NotLoaded.tsx';

const LiveMenu = lazy(() => import('./LiveMenu.tsx'), {
  Placeholder: ({ trigger }) => trigger,
  Failure: ({ trigger, retry }) => (
    <>
      {cloneElement(trigger, { onClick: () => void retry() })}
      <NotLoadedNotice retry={retry} />
    </>
  ),
});

/** Only a button until it is first opened, which keeps long lists and the first load light. */
export function Menu({ trigger, children }: MenuProps) {
  const [opened, setOpened] = useState<{ byKeyboard: boolean }>();
  if (opened) {
    return (
      <LiveMenu trigger={trigger} {...opened}>
        {children}
      </LiveMenu>
    );
  }
  return cloneElement(trigger, {
    'aria-haspopup': 'menu',
    'aria-expanded': false,
    onClick: (event) => setOpened({ byKeyboard: event.detail === 0 }),
    onKeyDown: (event) => event.key === 'ArrowDown' && setOpened({ byKeyboard: true }),
  });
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
  const parts = useMenuParts();
  return (
    <parts.MenuItem className={styles.item} {...rest}>
      {Icon && <Icon aria-hidden />}
      <span>
        {children}
        {description && <small>{description}</small>}
      </span>
    </parts.MenuItem>
  );
}

export function ActionItems({ actions }: { actions: readonly Action[] }) {
  return actions.map((action) => (
    <MenuItem
      key={action.label}
      icon={action.icon}
      description={action.description}
      onClick={() => void perform(action)}
    >
      {action.label}
    </MenuItem>
  ));
}

interface MenuChoiceProps {
  /** The same for the choices that exclude each other. */
  name: string;
  value: string;
  checked: boolean;
  /** A quieter word at the end of the line. */
  note?: string;
  onClick: () => void;
}

export function MenuChoice({ note, ...rest }: MenuChoiceProps) {
  const parts = useMenuParts();
  return (
    <parts.MenuItemRadio className={styles.item} hideOnClick {...rest}>
      <Check aria-hidden visibility={rest.checked ? 'visible' : 'hidden'} />
      {rest.value} {note && <small className={styles.note}>{note}</small>}
    </parts.MenuItemRadio>
  );
}

export function MenuGroup({ label, children }: { label: string; children: ReactNode }) {
  const parts = useMenuParts();
  return (
    <parts.MenuGroup>
      <parts.MenuGroupLabel className={styles.label}>{label}</parts.MenuGroupLabel>
      {children}
    </parts.MenuGroup>
  );
}

/** Lays groups out in two columns where there is room, so that a long menu needs no scrolling. */
export function MenuColumns({ children }: { children: ReactNode }) {
  return <div className={styles.columns}>{children}</div>;
}

export function MenuSeparator() {
  const parts = useMenuParts();
  return <parts.MenuSeparator className={styles.separator} />;
}
