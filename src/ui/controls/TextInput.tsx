import { useState, type AriaAttributes } from 'react';
import { classes } from '../classes.ts';
import { useDraft } from './draft.ts';
import styles from './inputs.module.css';
import { Suggesting, type Suggestions } from './Suggesting.tsx';

/** What ties any control to its label and its findings. */
export interface ControlProps extends AriaAttributes {
  id?: string;
  title?: string;
  readOnly?: boolean;
}

interface TextInputProps extends ControlProps {
  value: string;
  placeholder?: string;
  suggestions?: Suggestions;
  /** Takes line breaks and grows with them. Text that has some is always shown this way. */
  lines?: boolean;
  code?: boolean;
  /** Hides the text, as for a password. */
  concealed?: boolean;
  inputMode?: 'numeric';
  onChange: (text: string) => void;
  onBlur?: () => void;
}

export function TextInput(props: TextInputProps) {
  const { value, suggestions, lines, code, concealed, onChange, onBlur, ...rest } = props;
  const draft = useDraft(value, onChange);
  const multiline = useLatch(lines === true || value.includes('\n'));
  const shared = {
    ...rest,
    value: draft.text,
    spellCheck: false,
    autoCapitalize: 'off',
    className: classes(
      styles.input,
      code && styles.code,
      multiline && styles.lines,
      concealed && styles.concealed,
    ),
    onBlur: () => {
      if (multiline) afterClick(draft.end);
      else draft.end();
      onBlur?.();
    },
  };

  if (multiline) {
    // A text area reports every line end as a bare line feed.
    const lineEnd = value.includes('\r\n') ? '\r\n' : '\n';
    return (
      <textarea
        {...shared}
        value={draft.text.replaceAll('\r\n', '\n')}
        rows={draft.text.split('\n', 12).length}
        onChange={({ target }) => draft.type(target.value.replaceAll('\n', lineEnd))}
      />
    );
  }
  if (suggestions) {
    return (
      <Suggesting {...shared} suggestions={suggestions} onChange={draft.type} onPick={draft.type} />
    );
  }
  return <input {...shared} autoComplete="off" onChange={(e) => draft.type(e.target.value)} />;
}

/** Stays true once it has been, so that deleting the last line break does not swap the element. */
function useLatch(condition: boolean): boolean {
  const [latched, setLatched] = useState(condition);
  if (condition && !latched) setLatched(true);
  return condition || latched;
}

/** A text area may shrink as its draft ends, and would pull what is being clicked from under the pointer. */
function afterClick(run: () => void): void {
  if (!document.body.matches(':active')) return run();
  const listening = new AbortController();
  const release = () => {
    listening.abort();
    setTimeout(run);
  };
  for (const type of ['pointerup', 'pointercancel', 'keyup'])
    addEventListener(type, release, { capture: true, signal: listening.signal });
}
