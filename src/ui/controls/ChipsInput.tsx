import { X } from 'lucide-react';
import { useRef, useState, type KeyboardEvent } from 'react';
import { classes } from '../classes.ts';
import styles from './inputs.module.css';
import { Suggesting, type Suggestions } from './Suggesting.tsx';
import type { ControlProps } from './TextInput.tsx';

interface ChipsInputProps extends ControlProps {
  values: readonly string[];
  placeholder?: string;
  suggestions?: Suggestions;
  /** The values from index `from` on are now `words`. It is called at each key. */
  onWrite: (from: number, words: string[]) => void;
  onRemove: (index: number) => void;
}

/** The word in the input. It is among the values already, so it is saved, but it is no chip yet. */
interface Typing {
  text: string;
  from: number;
  /** The values that it led to, known one render later. Any others, as after undo, end it. */
  result?: string;
}

/** Short values. Enter, a comma or leaving ends one; Backspace removes the last. */
export function ChipsInput(props: ChipsInputProps) {
  const { values: written, placeholder, suggestions, onWrite, onRemove, ...rest } = props;
  const [typing, setTyping] = useState<Typing>();
  const input = useRef<HTMLInputElement>(null);
  const result = written.join();
  if (typing && typing.result !== result)
    setTyping(typing.result === undefined ? { ...typing, result } : undefined);
  const { text = '', from = written.length } = typing ?? {};
  const values = written.slice(0, from);
  const end = () => setTyping(undefined);

  function type(typed: string) {
    setTyping(typed.includes(',') ? undefined : { text: typed, from });
    onWrite(
      from,
      typed.split(',').flatMap((piece) => piece.trim() || []),
    );
  }

  function onKeyDown({ key, currentTarget, nativeEvent }: KeyboardEvent<HTMLInputElement>) {
    if (rest.readOnly || nativeEvent.isComposing) return;
    if (key === 'Enter' && !currentTarget.getAttribute('aria-activedescendant')) end();
    if (key === 'Backspace' && text === '' && values.length > 0) onRemove(values.length - 1);
  }

  const shared = {
    ...rest,
    value: text,
    spellCheck: false,
    placeholder: values.length === 0 ? placeholder : undefined,
    onKeyDown,
    onBlur: end,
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
          onPick={(value) => type(`${value},`)}
        />
      ) : (
        <input {...shared} ref={input} autoComplete="off" onChange={(e) => type(e.target.value)} />
      )}
    </div>
  );
}
