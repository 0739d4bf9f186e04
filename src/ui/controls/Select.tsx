import { ChevronDown } from 'lucide-react';
import styles from './inputs.module.css';
import type { ControlProps } from './TextInput.tsx';

export type Choice = string | { value: string; label: string };

interface SelectProps extends ControlProps {
  value: string;
  choices: readonly Choice[];
  /** Adds a first choice with this label, whose value is empty. */
  unset?: string;
  onFocus?: () => void;
  onChange: (value: string) => void;
}

/** A value that is none of the choices is shown as it is, never replaced. */
export function Select({ value, choices, unset, readOnly, onChange, ...rest }: SelectProps) {
  const options = choices.map((item) =>
    typeof item === 'string' ? { value: item, label: item } : item,
  );
  if (unset !== undefined) options.unshift({ value: '', label: unset });
  if (!options.some((option) => option.value === value)) {
    options.unshift({ value, label: value || 'Choose…' });
  }
  return (
    <div className={styles.select}>
      <select
        {...rest}
        className={styles.input}
        value={value}
        disabled={readOnly}
        data-unset={value === ''}
        onChange={({ target }) => onChange(target.value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden />
    </div>
  );
}
