import type * as Ariakit from '@ariakit/react';
import { createContext, useContext } from 'react';

export type MenuParts = Pick<
  typeof Ariakit,
  'MenuItem' | 'MenuItemRadio' | 'MenuGroup' | 'MenuGroupLabel' | 'MenuSeparator'
>;

/** An open menu hands these to its items, so that naming an item adds nothing to the first load. */
export const MenuPartsContext = createContext<MenuParts | undefined>(undefined);

export function useMenuParts(): MenuParts {
  const parts = useContext(MenuPartsContext);
  if (!parts) throw new Error('This belongs in a menu.');
  return parts;
}
