import * as Ariakit from '@ariakit/react';
import { useEffect, type ReactElement, type ReactNode } from 'react';
import type { ButtonProps } from '../controls/Button.tsx';
import { type MenuParts, MenuPartsContext } from './menu-parts.ts';
import styles from './Menu.module.css';

const PARTS: MenuParts = {
  MenuItem: Ariakit.MenuItem,
  MenuItemRadio: Ariakit.MenuItemRadio,
  MenuGroup: Ariakit.MenuGroup,
  MenuGroupLabel: Ariakit.MenuGroupLabel,
  MenuSeparator: Ariakit.MenuSeparator,
};

export interface MenuProps {
  /** A `Button` or an `IconButton`. */
  trigger: ReactElement<ButtonProps>;
  children: ReactNode;
}

/** A `Menu` from its first use on, which is why it starts open. */
export default function LiveMenu({
  trigger,
  byKeyboard,
  children,
}: MenuProps & { byKeyboard: boolean }) {
  const store = Ariakit.useMenuStore();
  useEffect(() => {
    store.setAutoFocusOnShow(true);
    store.setInitialFocus(byKeyboard ? 'first' : 'container');
    store.show();
  }, [store, byKeyboard]);
  return (
    <Ariakit.MenuProvider store={store}>
      <Ariakit.MenuButton ref={store.setDisclosureElement} render={trigger} />
      <Ariakit.Menu portal unmountOnHide fitViewport gutter={4} className={styles.menu}>
        <MenuPartsContext value={PARTS}>{children}</MenuPartsContext>
      </Ariakit.Menu>
    </Ariakit.MenuProvider>
  );
}
