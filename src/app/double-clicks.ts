const BUTTON =
  'button, summary, [type="checkbox"], [role="button"], [role^="menuitem"], [role="option"]';

function isOnButton({ target }: MouseEvent): boolean {
  if (!(target instanceof Element)) return false;
  return !!(target.closest(BUTTON) ?? target.closest('label')?.control?.matches(BUTTON));
}

/**
 * A double click on a button is one click. By the second, something else may be under the pointer:
 * the next row's Remove, or the backdrop of the dialog that has just opened.
 */
export function ignoreSecondClicks(): void {
  let beganOnButton = false;
  function filter(event: MouseEvent) {
    if (event.type === 'mousedown' && event.detail === 1) beganOnButton = isOnButton(event);
    if (event.detail !== 2 || !beganOnButton) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  for (const type of ['mousedown', 'mouseup', 'click', 'dblclick'] as const)
    addEventListener(type, filter, { capture: true });
}
