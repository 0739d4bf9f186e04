import { X } from 'lucide-react';
import { useRef, useState, type KeyboardEvent } from 'react';
import { classes } from './classes.ts';
import styles from './inputs.module.css';
import { Suggesting, type Suggestions } from './Suggesting.tsx';
import type { ControlProps } from './TextInput.tsx';

interface ChipsInputProps extends ControlProps {
  values: readonly string[];
  placeholder?: string;
  suggestions?: Suggestions;
  onAdd: (values: string[]) => void;
  onRemove: (index: number) => void;
}

/** Short values. Enter, a comma or leaving adds what was typed; Backspace removes the last. */
export function ChipsInput(props: ChipsInputProps) {
  const { values, placeholder, suggestions, onAdd, onRemove, ...rest } = props;
  const [text, setText] = useState('');
  const input = useRef<HTMLInputElement>(null);

  function add(typed: string) {
    const added = typed.split(',').flatMap((piece) => piece.trim() || []);
    setText('');
    if (added.length > 0) onAdd(added);
  }

  function onKeyDown({ key, currentTarget, nativeEvent }: KeyboardEvent<HTMLInputElement>) {
    if (rest.readOnly || nativeEvent.isComposing) return;
    if (key === 'Enter' && !currentTarget.getAttribute('aria-activedescendant')) add(text);
    if (key === 'Backspace' && text === '' && values.length > 0) onRemove(values.length - 1);
  }

  const type = (typed: string) => (typed.includes(',') ? add(typed) : setText(typed));
  const shared = {
    ...rest,
    value: text,
    spellCheck: false,
    placeholder: values.length === 0 ? placeholder : undefined,
    onKeyDown,
    onBlur: () => add(text),
  };

  return (
    <div className={classes(styles.input, styles.chips)}>
      {values.map((value, index) => (
        <span key={index} className={styles.chip}>
          <span className="truncate">{value || '""'}</span>
          <button
            type="button"
            aria-label={`Remove ${value || 'the empty value'}`}
            disabled={rest.readOnly}
            onClick={() => {
              onRemove(index);
              input.current?.focus();
            }}
          >
            <X aria-hidden />
          </button>
        </span>
      ))}
      {suggestions ? (
        <Suggesting
          {...shared}
          ref={input}
          suggestions={suggestions}
          onChange={type}
          onPick={add}
        />
      ) : (
        <input {...shared} ref={input} autoComplete="off" onChange={(e) => type(e.target.value)} />
      )}
    </div>
  );
}
