/** A long press is a drag, which must not hold back findings for as long as it lasts. */
const LONGEST_CLICK_MS = 1000;

let press: Promise<void> | undefined;

/**
 * Settles once no click is under way. What arrives by itself waits for this, or it could move a
 * button from under the pointer between down and up, and so swallow the click.
 */
export const afterClick = () => press;

export function followPointer(): void {
  let release = () => {};
  const begin = () => {
    release();
    press = new Promise((resolve) => (release = resolve));
    setTimeout(release, LONGEST_CLICK_MS);
  };
  // The click comes after the pointer's release, in the same task.
  const end = () => setTimeout(release);
  addEventListener('pointerdown', begin, { capture: true });
  addEventListener('pointerup', end, { capture: true });
  addEventListener('pointercancel', end, { capture: true });
}
