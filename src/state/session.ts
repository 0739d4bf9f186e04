import type { Snapshot } from '../persist/workspace.ts';
import { load } from './store.ts';

/** Shows a new workspace in place of the current one. */
export async function openWorkspace(snapshot: Snapshot): Promise<void> {
  load(snapshot);
}

export const startSession = openWorkspace;
