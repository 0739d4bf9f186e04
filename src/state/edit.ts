import { sameItems } from '../core/base/collections.ts';
import { type Fix, shiftFixes } from '../core/base/finding.ts';
import type { Intent } from '../core/base/intent.ts';
import { documentsOf } from '../core/render/documents.ts';
import type { ObjectId } from '../core/render/object.ts';
import type { Sharing } from '../core/yaml/edit.ts';
import { Refused } from '../core/yaml/edit/refusal.ts';
import { fileNamed, type Workspace } from '../persist/workspace.ts';
import type { ReportedProblem } from '../worker/report.ts';
import { useAnalysis } from './analysis.ts';
import { ask, notify, notifyError, type Question } from './notices.ts';
import { commit, useWorkspace, type Change } from './store.ts';
import { Transaction } from './transaction.ts';

interface TransactOptions extends Partial<Pick<Change, 'origin' | 'coalesce' | 'run'>> {
  shared?: Sharing;
  /** An earlier workspace, to change in place of the current one. */
  from?: Workspace;
  /** Puts the question about an alias, by default in a dialog. */
  asking?: (question: Question) => void;
}

/** With the very files of `current` where their text is the same, as identity tells what changed. */
function sharingFiles(next: Workspace, current: Workspace): Workspace {
  const files = next.files.map((file) => {
    const known = fileNamed(current, file.name);
    return known?.text === file.text ? known : file;
  });
  const isSame = sameItems(files, current.files) && next.settings === current.settings;
  return isSame ? current : { ...next, files };
}

/**
 * Makes all that `build` does one undo step, or, if any of it is refused, nothing: the user is told
 * why, and the result is false. At an alias the user is asked, and `build` then runs again.
 */
export function transact(build: (edit: Transaction) => void, options: TransactOptions = {}) {
  const { workspace, selection } = useWorkspace.getState();
  const { origin = 'form', coalesce, run, shared, from = workspace, asking = ask } = options;
  const transaction = new Transaction(from, selection, shared);
  try {
    build(transaction);
  } catch (error) {
    if (!(error instanceof Refused) || error.refusal.reason !== 'shared') notifyError(error);
    else asking(aboutShared(error.message, (as) => transact(build, { ...options, shared: as })));
    return false;
  }
  const next = sharingFiles(transaction.workspace, workspace);
  if (next === workspace) return true;
  return commit(next, {
    origin,
    coalesce,
    run: run && { ...run, shared },
    selection: transaction.selection,
    splices: from === workspace ? transaction.splices : undefined,
  });
}

function aboutShared(message: string, retry: (choice: Sharing) => unknown): Question {
  return {
    title: 'This value is shared',
    message,
    choices: [
      { label: 'Edit shared', run: () => retry('edit') },
      { label: 'Detach', run: () => retry('detach') },
    ],
  };
}

export function editObject(id: ObjectId, intents: readonly Intent[], options?: TransactOptions) {
  return transact((transaction) => transaction.edit(id, intents), options);
}

/** Applies a fix from the latest findings, unless the document that its problem is in has changed since. */
export function applyFix({ object, file, document }: ReportedProblem, fix: Fix): boolean {
  const [analyzed, current] = [useAnalysis, useWorkspace].map((store) => {
    const source = fileNamed(store.getState().workspace, file);
    const range = source && documentsOf(source)[document];
    return range && { start: range.start, text: source.text.slice(range.start, range.end) };
  });
  if (!current || analyzed?.text !== current.text) {
    notify({ message: 'The text is still being checked. Try that fix again in a moment.' });
    return false;
  }
  const { intents, splices } = shiftFixes([fix], current.start)?.[0] ?? fix;
  const build = (transaction: Transaction) => {
    if (object) transaction.select(object);
    if (splices) transaction.apply([{ file, splices }]);
    if (intents && object) transaction.edit(object, intents);
  };
  return transact(build, { origin: 'fix' });
}
