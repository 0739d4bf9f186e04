import type { ChangeEvent, Ref } from 'react';

interface FilePickerProps {
  ref: Ref<HTMLInputElement>;
  label: string;
  picks: 'file' | 'files' | 'folder';
  onPick: (files: File[]) => void;
}

/** A hidden input, which a button opens by clicking it. */
export function FilePicker({ ref, label, picks, onPick }: FilePickerProps) {
  function onChange({ target }: ChangeEvent<HTMLInputElement>) {
    onPick([...(target.files ?? [])]);
    // Otherwise picking the same file again would be no change.
    target.value = '';
  }
  return (
    <input
      ref={ref}
      type="file"
      aria-label={label}
      hidden
      multiple={picks === 'files'}
      onChange={onChange}
      {...(picks === 'folder' && { webkitdirectory: '' })}
    />
  );
}
