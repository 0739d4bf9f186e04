import { count } from '../core/base/wording.ts';
import { applyPatch } from '../persist/patch.ts';
import { refreshAnalysis } from './analysis.ts';
import { notify } from './notices.ts';
import { runQuery } from './query.ts';
import { commit, undoIfLatest, useWorkspace } from './store.ts';

export async function applySafeFixes(): Promise<void> {
  const { workspace } = useWorkspace.getState();
  await refreshAnalysis();
  const { patch, applied } = await runQuery('safeFixes', undefined);
  if (useWorkspace.getState().workspace !== workspace) {
    notify({ message: 'The text changed meanwhile, so nothing was fixed. Try again.' });
  } else if (applied === 0) {
    notify({ message: 'These fixes need a choice from you. Apply them one at a time.' });
  } else if (commit(applyPatch(workspace, patch), { origin: 'fix' })) {
    const action = { label: 'Undo', run: undoIfLatest() };
    notify({ tone: 'success', message: `Applied ${count(applied, 'fix', 'fixes')}.`, action });
  }
}
