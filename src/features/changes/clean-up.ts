import { count } from '../../core/base/wording.ts';
import { refreshAnalysis } from '../../state/analysis.ts';
import { editObject } from '../../state/edit.ts';
import { notify } from '../../state/notices.ts';
import { runQuery } from '../../state/query.ts';
import { undoIfLatest, useWorkspace } from '../../state/store.ts';

export async function cleanUpSelected(): Promise<void> {
  const { workspace, selection } = useWorkspace.getState();
  const id = selection?.object;
  if (!id) return;
  await refreshAnalysis();
  const intents = await runQuery('cleanUp', id);
  if (useWorkspace.getState().workspace !== workspace) {
    notify({ message: 'The text changed in the meantime. Try Clean up again.' });
  } else if (intents.length === 0) {
    notify({ message: 'There is nothing to clean up.' });
  } else if (editObject(id, intents, { origin: 'fix' })) {
    notify({
      tone: 'success',
      message: `Removed ${count(intents.length, 'field')} that the cluster fills in.`,
      action: { label: 'Undo', run: undoIfLatest() },
    });
  }
}
