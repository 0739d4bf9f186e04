import { Plus } from 'lucide-react';
import { Button } from '../../ui/controls/Button.tsx';
import { Menu, MenuItem } from '../../ui/menus/Menu.tsx';

interface AddButtonProps<T> {
  noun: string;
  /** If they have labels, the button opens a menu of them. */
  options: readonly T[];
  disabled?: boolean;
  onAdd: (option: T) => void;
}

export function AddButton<T extends { label?: string; description?: string }>(
  props: AddButtonProps<T>,
) {
  const { noun, options, disabled, onAdd } = props;
  const [first] = options;
  const isMenu = first?.label !== undefined;
  const button = (
    <Button
      size="small"
      variant="ghost"
      icon={Plus}
      data-add
      disabled={disabled || !first}
      onClick={first && !isMenu ? () => onAdd(first) : undefined}
    >
      Add {noun}
    </Button>
  );
  if (!isMenu) return button;
  return (
    <Menu trigger={button}>
      {options.map((option) => (
        <MenuItem key={option.label} description={option.description} onClick={() => onAdd(option)}>
          {option.label}
        </MenuItem>
      ))}
    </Menu>
  );
}
