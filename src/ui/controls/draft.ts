import { useState } from 'react';

interface TypedText {
  text: string;
  /** The value that typing this text led to, known one render later. */
  value?: string;
}

/**
 * What an input shows: the text as typed while it has the keyboard, since `080` or a taken name
 * does not read back the same. A change from elsewhere, such as undo, ends the draft.
 */
export function useDraft(value: string, onChange: (text: string) => void) {
  const [draft, setDraft] = useState<TypedText>();
  if (draft && draft.value !== value) {
    setDraft(draft.value === undefined ? { ...draft, value } : undefined);
  }
  return {
    text: draft?.text ?? value,
    type: (text: string) => {
      setDraft({ text });
      onChange(text);
    },
    end: () => setDraft(undefined),
  };
}
