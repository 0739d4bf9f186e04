import { isTyped, useWorkspace } from './store.ts';

/** A long press is a drag, which must not hold back findings for as long as it lasts. */
const LONGEST_CLICK_MS = 1000;

let click: Promise<void> | undefined;
let key: Promise<void> | undefined;

/** Settles just after the next frame, or at once in a hidden tab, which has none. */
export function afterPaint(): Promise<void> {
  if (document.hidden) return Promise.resolve();
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/**
 * Settles once the last key in the editor is painted, and no click is under way. What arrives by
 * itself waits for this, or it would hold up that key, or move a button from under the pointer
 * between down and up and so swallow the click.
 */
export async function afterInput(): Promise<void> {
  await key;
  await click;
}

/** Calls `follow` on each change of the workspace's store, but lets a key in the editor be painted first. */
export function followBehindKeys(follow: () => void): () => void {
  return useWorkspace.subscribe((state, before) => {
    if (isTyped(state, before)) void key?.then(follow);
    else follow();
  });
}

export function followInput(): void {
  useWorkspace.subscribe((state, before) => {
    if (isTyped(state, before)) key = afterPaint();
  });

  let release = () => {};
  const begin = () => {
    release();
    click = new Promise((resolve) => (release = resolve));
    setTimeout(release, LONGEST_CLICK_MS);
  };
  // The click comes after the pointer's release, in the same task.
  const end = () => setTimeout(release);
  addEventListener('pointerdown', begin, { capture: true });
  addEventListener('pointerup', end, { capture: true });
  addEventListener('pointercancel', end, { capture: true });
}
