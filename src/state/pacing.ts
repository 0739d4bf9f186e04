import { isTyped, useWorkspace } from './store.ts';

/** A long press is a drag, which must not hold back findings for as long as it lasts. */
const LONGEST_CLICK_MS = 1000;
const LONGEST_STRETCH_MS = 4;
/** Later markers are not waited for, as the form would be seen to trail the text. */
const LONGEST_WAIT_FOR_MARKERS_MS = 40;

let click: Promise<void> | undefined;
let key: Promise<void> | undefined;
let endWaitForMarkers = () => {};

/** The editor has the findings for the last key. */
export const noteMarked = () => endWaitForMarkers();

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Settles just after the next frame, or at once in a hidden tab, which has none. */
export function afterPaint(): Promise<void> {
  if (document.hidden) return Promise.resolve();
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/**
 * Settles once the last key in the editor is painted with its markers, and no click is under way.
 * What arrives by itself waits for this, or it would hold up that key, or move a button from under
 * the pointer between down and up and so swallow the click.
 */
export async function afterInput(): Promise<void> {
  await key;
  await click;
}

/** For long work that nobody waits for: await the result between steps, and input stays quick. */
export function restNowAndThen(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < LONGEST_STRETCH_MS) return;
    await sleep(0);
    await afterInput();
    since = performance.now();
  };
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
    if (!isTyped(state, before)) return;
    key = new Promise<void>((resolve) => {
      endWaitForMarkers = resolve;
      setTimeout(resolve, LONGEST_WAIT_FOR_MARKERS_MS);
    }).then(afterPaint);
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
