import { useEffect } from 'react';
import { create } from 'zustand';
import { quoted } from '../core/base/wording.ts';
import type { Stored } from '../persist/database.ts';
import { stash, unstash } from '../persist/rescue.ts';
import type { Snapshot } from '../persist/workspace.ts';
import { nameOfCopy, Writer } from '../persist/writer.ts';
import { downloadWorkspace } from './download.ts';
import { latestWins } from './latest.ts';
import { resetViews } from './layout.ts';
import { dismiss, notify, type Notice } from './notices.ts';
import { currentSnapshot, load, useWorkspace } from './store.ts';

/** A closing tab does not depend on this: it stashes what is unsaved. */
const SAVE_DELAY_MS = 800;

export interface SaveState {
  writer: Writer;
  /** `untouched`: the example or a link, which is saved from its first edit on. */
  status: 'untouched' | 'saving' | 'saved' | 'failed';
  /** How many controls hold typed text that is not in the workspace. */
  heldTexts: number;
}

export const useSaving = create<SaveState>(() => ({
  writer: new Writer(),
  status: 'untouched',
  heldTexts: 0,
}));

const differ = (a: Snapshot, b: Snapshot) =>
  a.workspace !== b.workspace ||
  a.name !== b.name ||
  a.formerNames !== b.formerNames ||
  a.original !== b.original;

let timer: number | undefined;
let failureNotice: Notice | undefined;

export function hasUnsavedWork(): boolean {
  const { status } = useSaving.getState();
  return status === 'saving' || status === 'failed';
}

/** For a control whose text cannot be saved yet: the page stops saying "Saved", and asks before it closes. */
export function useHeldText(isHeld: boolean): void {
  useEffect(() => {
    if (!isHeld) return undefined;
    const add = (step: number) =>
      useSaving.setState(({ heldTexts }) => ({ heldTexts: heldTexts + step }));
    add(1);
    return () => add(-1);
  }, [isHeld]);
}

/** Shows a workspace, and from then on saves to it. */
export function attach(snapshot: Snapshot, stored?: Stored): void {
  clearFailure();
  if (stored?.id !== useSaving.getState().writer.id) resetViews();
  useSaving.setState({ writer: new Writer(stored), status: stored ? 'saved' : 'untouched' });
  load(snapshot);
}

function clearFailure(): void {
  if (failureNotice) dismiss(failureNotice);
  failureNotice = undefined;
}

function reportFailure(error: unknown): void {
  useSaving.setState({ status: 'failed' });
  if (failureNotice) return;
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  failureNotice = {
    tone: 'error',
    message: `Your changes are not saved, because the browser’s storage is ${isFull ? 'full' : 'blocked'}. Download them before you close this tab.`,
    action: { label: 'Download workspace', run: () => downloadWorkspace() },
  };
  notify(failureNotice);
}

function continueInCopy(): void {
  const name = nameOfCopy(useWorkspace.getState().name);
  useSaving.setState({ writer: new Writer() });
  useWorkspace.setState({ name });
  notify({
    tone: 'warning',
    message: `Another tab changed or deleted this workspace. This tab carries on in ${quoted(name)}, so nothing is overwritten.`,
  });
}

/** Settles when nothing is left to save, or saving has failed. */
export const saveNow = latestWins(async () => {
  clearTimeout(timer);
  timer = undefined;
  if (!hasUnsavedWork()) return;
  try {
    const { writer: first } = useSaving.getState();
    let snapshot = currentSnapshot();
    while (!(await useSaving.getState().writer.save(snapshot))) {
      continueInCopy();
      snapshot = currentSnapshot();
    }
    clearFailure();
    // Only now: the tab may close before a copy is written.
    unstash(first);
    unstash(useSaving.getState().writer);
    const isCurrent = !differ(currentSnapshot(), snapshot);
    useSaving.setState({ status: isCurrent ? 'saved' : 'saving' });
    if (!isCurrent && document.hidden) secure();
  } catch (error) {
    reportFailure(error);
  }
});

/** The work is kept, and the tab's history entry leads back to it. */
export async function saveAndReload(): Promise<void> {
  await saveNow();
  location.reload();
}

export function saveSoon(): void {
  if (!hasUnsavedWork()) useSaving.setState({ status: 'saving' });
  timer ??= window.setTimeout(() => void saveNow(), SAVE_DELAY_MS);
}

/** For a tab that may be about to close. False if its work would be lost. */
function secure(): boolean {
  if (!hasUnsavedWork()) return true;
  const { writer, status } = useSaving.getState();
  const isStashed = stash(writer, currentSnapshot());
  void saveNow();
  return isStashed && status !== 'failed';
}

export function startAutosave(): void {
  useWorkspace.subscribe((state, before) => {
    const isLoad = state.change !== before.change && state.change.origin === 'load';
    if (!isLoad && differ(state, before)) saveSoon();
  });
  addEventListener('beforeunload', (event) => {
    if (!secure() || useSaving.getState().heldTexts > 0) event.preventDefault();
  });
  addEventListener('pagehide', secure);
  document.addEventListener('visibilitychange', secure);
}
