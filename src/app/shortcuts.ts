import { save } from '../features/files/pick.ts';
import { closeDialog, openDialog, useDialog } from '../state/dialogs.ts';
import { redo, undo } from '../state/store.ts';
import { IS_APPLE } from '../ui/Keys.tsx';

const DIALOG = 'dialog, [role="dialog"]';
const TAKES_TEXT = 'input, textarea, select, .monaco-editor';

/** Places whose text is not part of the workspace, and so keep the browser's own undo. */
const OWN_UNDO = `${DIALOG}, [type="search"], [data-own-undo], .find-widget`;

function actionFor(event: KeyboardEvent) {
  const isIn = (place: string) => event.target instanceof Element && !!event.target.closest(place);
  if (event.key === '?' && !isIn(`${DIALOG}, ${TAKES_TEXT}`)) return () => openDialog('shortcuts');
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;

  // On a layout without Latin letters, shortcuts go by the key's position.
  const isLatin = /^[ -~]$/.test(event.key);
  const letter = (isLatin ? event.key : event.code.replace('Key', '')).toLowerCase();
  // On a Mac, Ctrl+K deletes to the end of the line.
  if (letter === 'k' && !event.shiftKey && event.metaKey === IS_APPLE) {
    if (useDialog.getState().name === 'palette') return closeDialog;
    return isIn(DIALOG) ? undefined : () => openDialog('palette');
  }
  if (letter === 's' && !event.shiftKey) return event.repeat ? () => undefined : save;
  if (isIn(OWN_UNDO)) return undefined;
  if (letter === 'z') return event.shiftKey ? redo : undo;
  return letter === 'y' && event.ctrlKey ? redo : undefined;
}

/** Takes these keys before inputs and the editor see them, so that they work the same anywhere. */
export function listenForShortcuts(): void {
  addEventListener(
    'keydown',
    (event) => {
      const action = actionFor(event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    },
    { capture: true },
  );
}
