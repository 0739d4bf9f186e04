import { perform, type Action } from './action.ts';
import { Button, type ButtonProps } from './Button.tsx';

export function ActionButton({ action, ...button }: { action: Action } & ButtonProps) {
  const { label, icon, description } = action;
  return (
    <Button icon={icon} title={description} onClick={() => void perform(action)} {...button}>
      {label}
    </Button>
  );
}
