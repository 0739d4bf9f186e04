import type { Fix } from '../core/base/finding.ts';
import type { Intent } from '../core/base/intent.ts';
import { keyOrder } from '../core/compose/key-order.ts';
import type { EditOptions } from '../core/yaml/edit.ts';
import { documentText } from '../persist/documents.ts';
import type { ObjectRef } from '../persist/workspace.ts';
import { useAnalysis } from './analysis.ts';
import { Draft, EditRefused, type DraftEditOptions } from './draft.ts';
import { ask, notify, notifyError, type Question } from './notices.ts';
import { commit, useWorkspace, type Change } from './store.ts';

interface TransactOptions extends Partial<Pick<Change, 'origin' | 'coalesce'>> {
  shared?: EditOptions['shared'];
  /** Puts the question about an alias, by default in a dialog. */
  asking?: (question: Question) => void;
}

/**
 * Makes all that `build` does one undo step, or, if any of it is refused, nothing: the user is told
 * why, and the result is false. At an alias the user is asked, and `build` then runs again.
 */
export function transact(build: (draft: Draft) => void, options: TransactOptions = {}): boolean {
  const { origin = 'form', coalesce, shared, asking = ask } = options;
  const { workspace, selection } = useWorkspace.getState();
  const draft = new Draft(workspace, selection, shared);
  try {
    build(draft);
  } catch (error) {
    if (error instanceof EditRefused && error.refusal.reason === 'shared') {
      asking(
        aboutShared(error.message, (choice) => transact(build, { ...options, shared: choice })),
      );
    } else notifyError(error);
    return false;
  }
  if (draft.workspace === workspace) return true;
  const change = { origin, coalesce, selection: draft.selection, splices: draft.splices };
  return commit(draft.workspace, change);
}

function aboutShared(message: string, retry: (choice: EditOptions['shared']) => void): Question {
  return {
    title: 'This value is shared',
    message,
    choices: [
      { label: 'Edit shared', run: () => retry('edit') },
      { label: 'Detach', run: () => retry('detach') },
    ],
  };
}

export interface EditObjectOptions extends DraftEditOptions, TransactOptions {
  /** By default the selected object. */
  ref?: ObjectRef;
}

export function editObject(intents: readonly Intent[], options: EditObjectOptions = {}): boolean {
  const ref = options.ref ?? useWorkspace.getState().selection;
  return ref !== undefined && transact((draft) => draft.edit(ref, intents, options), options);
}

/** Applies a fix from the latest findings, unless its document has changed since. */
export function applyFix(ref: ObjectRef, { intents, splices }: Fix): boolean {
  const analyzed = documentText(useAnalysis.getState().workspace, ref);
  if (analyzed?.text !== documentText(useWorkspace.getState().workspace, ref)?.text) {
    notify({ message: 'The text is still being checked. Try that fix again in a moment.' });
    return false;
  }
  const build = (draft: Draft) => {
    if (splices) draft.splice(ref, splices);
    if (intents) draft.edit(ref, intents, { order: keyOrder });
    draft.select(ref);
  };
  return transact(build, { origin: 'fix' });
}
