import { useEffect } from 'react';
import { startsAsCommand } from '../../core/generate/program.ts';
import { openCommandDialog, useCommandDialog } from '../../forms/command-dialog.ts';
import { lazyDialog } from '../../ui/lazy.tsx';

const CommandDialog = lazyDialog(() => import('./CommandDialog.tsx'));

/** A command pasted outside any text area, where it could be a script, is meant for the generator. */
function onPaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData('text/plain') ?? '';
  const isText =
    event.target instanceof Element && event.target.closest('textarea, [role=code], [role=dialog]');
  if (isText || !startsAsCommand(text)) return;
  event.preventDefault();
  event.stopPropagation();
  openCommandDialog(text);
}

export default function CommandDialogHost() {
  const command = useCommandDialog((dialog) => dialog.command);
  useEffect(() => {
    window.addEventListener('paste', onPaste, true);
    return () => window.removeEventListener('paste', onPaste, true);
  }, []);
  const close = () => useCommandDialog.setState({ command: undefined });
  return command !== undefined && <CommandDialog initial={command} onClose={close} />;
}
