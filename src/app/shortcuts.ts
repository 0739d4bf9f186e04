import { redo, undo } from '../state/store.ts';

/** Places whose text is not part of the workspace, and so keep the browser's own undo. */
const OWN_UNDO = 'dialog, [role="dialog"], [type="search"], [data-own-undo], .find-widget';

function historyAction(event: KeyboardEvent) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  // On a layout without Latin letters, shortcuts go by the key's position.
  const isLatin = /^[ -~]$/.test(event.key);
  const letter = (isLatin ? event.key : event.code.replace('Key', '')).toLowerCase();
  if (letter === 'z') return event.shiftKey ? redo : undo;
  return letter === 'y' && event.ctrlKey ? redo : undefined;
}

/** Takes undo and redo before inputs and the editor see them, so that there is one history. */
export function listenForShortcuts(): void {
  addEventListener(
    'keydown',
    (event) => {
      const action = historyAction(event);
      if (!action || (event.target instanceof Element && event.target.closest(OWN_UNDO))) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    },
    { capture: true },
  );
}
