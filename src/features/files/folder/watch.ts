import { isClutter } from '../../../core/targets/gather.ts';
import { useWorkspace } from '../../../state/store.ts';
import { currentHandle, currentKey, refreshFolder, useFolder } from './connection.ts';

/** A `git pull` writes many files, and an editor may delete one before it writes it. */
const SETTLE_MS = 250;
const POLL_MS = 2000;
/** Where the browser reports changes, polling only catches what it misses. */
const OBSERVED_POLL_MS = 20_000;
/** Looking takes at most one part in this many of the time. */
const IDLE_SHARE = 20;

/** Looks at the folder now, and whenever it may have changed, until the result is called. */
export function watchFolder(): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  let timer: number | undefined;
  let isObserved = false;

  function lookIn(delay: number) {
    clearTimeout(timer);
    if (!signal.aborted) timer = window.setTimeout(() => void look(), delay);
  }

  async function look() {
    timer = undefined;
    if (document.hidden) return;
    const start = performance.now();
    await refreshFolder();
    const rest = (performance.now() - start) * IDLE_SHARE;
    if (!isObserved && useFolder.getState().access === 'open') await observe();
    if (timer === undefined) lookIn(Math.max(rest, isObserved ? OBSERVED_POLL_MS : POLL_MS));
  }

  const observer =
    window.FileSystemObserver &&
    new window.FileSystemObserver((records) => {
      if (records.some(({ relativePathComponents: path }) => !isClutter(path.join('/'))))
        lookIn(SETTLE_MS);
    });

  async function observe() {
    const handle = await currentHandle();
    if (!handle || !observer || signal.aborted) return;
    isObserved = await observer.observe(handle, { recursive: true }).then(
      () => true,
      () => false,
    );
  }

  const stops = [
    // An edit or an undo may settle a conflict, or bring one back.
    useWorkspace.subscribe(({ workspace, change }, before) => {
      const mayMatter =
        change.origin === 'load' ||
        change.origin === 'history' ||
        useFolder.getState().conflicts.length > 0;
      if (workspace !== before.workspace && mayMatter) lookIn(SETTLE_MS);
    }),
    useFolder.subscribe(({ access, handle }, before) => {
      if (access === before.access && handle === before.handle) return;
      observer?.disconnect();
      isObserved = false;
      lookIn(SETTLE_MS);
    }),
  ];
  addEventListener('focus', () => lookIn(0), { signal });
  document.addEventListener('visibilitychange', () => lookIn(0), { signal });
  // A folder that has just been opened has just been read.
  const { key, scan } = useFolder.getState();
  lookIn(scan && key === currentKey() ? POLL_MS : 0);
  return () => {
    listening.abort();
    clearTimeout(timer);
    observer?.disconnect();
    for (const stop of stops) stop();
  };
}
