import { Contrast } from 'lucide-react';
import { IconButton } from '../../ui/controls/Button.tsx';
import { Menu, MenuChoice } from '../../ui/menus/Menu.tsx';
import { chooseTheme, chosenTheme, THEMES } from '../../ui/theme.ts';

/** A component of its own, so that it reads the theme each time the menu opens. */
function Choices() {
  return THEMES.map((theme) => (
    <MenuChoice
      key={theme}
      name="theme"
      value={theme}
      checked={theme === chosenTheme()}
      onClick={() => chooseTheme(theme)}
    />
  ));
}

export function ThemeMenu() {
  return (
    <Menu trigger={<IconButton icon={Contrast} size="small" label="Theme" />}>
      <Choices />
    </Menu>
  );
}
