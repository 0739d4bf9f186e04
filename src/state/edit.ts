import { sameItems } from '../core/base/collections.ts';
import { messageOf } from '../core/base/errors.ts';
import { type Fix, shiftFixes } from '../core/base/finding.ts';
import type { Intent } from '../core/base/intent.ts';
import { deepEqual } from '../core/base/json.ts';
import { shift } from '../core/base/text.ts';
import { someOf } from '../core/base/wording.ts';
import { documentAt, documentsOf } from '../core/render/documents.ts';
import { declarationOf, isWholeFile, type ObjectId, objectId } from '../core/render/object.ts';
import type { FileRange } from '../core/render/tree.ts';
import type { Sharing } from '../core/yaml/edit.ts';
import { Refused } from '../core/yaml/edit/refusal.ts';
import { fileNamed, type Workspace } from '../persist/workspace.ts';
import type { ReportedProblem } from '../worker/report.ts';
import { reportFor, useAnalysis } from './analysis.ts';
import { ask, dismiss, type Notice, notify, type Question } from './notices.ts';
import { reveal } from './reveal.ts';
import { commit, currentTarget, undoIfLatest, useWorkspace, type Change } from './store.ts';
import { nameOfTarget } from './targets.ts';
import { EditRefused, Transaction } from './transaction.ts';

interface TransactOptions extends Partial<Pick<Change, 'origin' | 'coalesce' | 'run'>> {
  shared?: Sharing;
  /** An earlier workspace, to change in place of the current one. */
  from?: Workspace;
  /** Puts the question about an alias, by default in a dialog. */
  asking?: (question: Question) => void;
  /** Says why nothing was written, by default in a toast. */
  refusing?: (notice: Notice) => void;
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

/** Shows a place in a file, while the form stays on its object. */
export function showLine({ file: name, range }: FileRange): void {
  const { workspace, selection } = useWorkspace.getState();
  const file = fileNamed(workspace, name);
  if (!file || !selection) return;
  const document = documentAt(file, range.start);
  const start = documentsOf(file)[document]?.start ?? 0;
  const at = { file: name, document, range: shift(range, -start) };
  reveal({ id: selection.object, at, focus: 'editor' }, 'form');
}

function refusalOf(error: unknown): Notice {
  const at = error instanceof EditRefused ? error.at : undefined;
  const isThere = at && fileNamed(useWorkspace.getState().workspace, at.file);
  const action = isThere && { label: 'Show the line', run: () => showLine(at) };
  return { tone: 'error', message: messageOf(error), action };
}

/** It is about the last edit, and so goes with the next. */
let aside: Notice | undefined;

function asideOn({ alongWith, alsoIn, overriddenIn }: Transaction): string {
  if (alsoIn.size > 0)
    return `Fixed in the base, and so also for ${someOf([...alsoIn].map(nameOfTarget))}.`;
  const objects = Array.from(
    alongWith.values(),
    ({ identity }) => `${identity.kind} ${identity.name}`,
  );
  const remarks = [
    overriddenIn &&
      `${nameOfTarget(overriddenIn)} overrides the base here, so the edit went there.`,
    objects.length > 0 && `That also changes ${someOf(objects)}.`,
  ];
  return remarks.filter(Boolean).join(' ');
}

function tellOfSideEffects(transaction: Transaction): void {
  if (aside) dismiss(aside);
  const message = asideOn(transaction);
  aside = message ? { message, action: { label: 'Undo', run: undoIfLatest() } } : undefined;
  if (aside) notify(aside);
}

/**
 * Makes all that `build` does one undo step, or, if any of it is refused, nothing: the user is told
 * why, and the result is false. At an alias the user is asked, and `build` then runs again.
 */
export function transact(build: (edit: Transaction) => void, options: TransactOptions = {}) {
  const { workspace, selection } = useWorkspace.getState();
  const { origin = 'form', coalesce, run, shared, from = workspace } = options;
  const { asking = ask, refusing = notify } = options;
  const transaction = new Transaction(from, selection, shared);
  try {
    build(transaction);
  } catch (error) {
    if (!(error instanceof Refused) || error.refusal.reason !== 'shared')
      refusing(refusalOf(error));
    else asking(aboutShared(error.message, (as) => transact(build, { ...options, shared: as })));
    return false;
  }
  const next = sharingFiles(transaction.workspace, workspace);
  if (next === workspace) return true;
  const isCommitted = commit(next, {
    origin,
    coalesce,
    run: run && { ...run, shared },
    selection: transaction.selection,
    splices: from === workspace ? transaction.splices : undefined,
  });
  if (isCommitted) tellOfSideEffects(transaction);
  return isCommitted;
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

/** A problem that targets share is listed under the first, but it is the current one that is being edited. */
function inCurrentTarget(problem: ReportedProblem, fix: Fix): [ReportedProblem, Fix] {
  const id = problem.object && objectId(currentTarget(), declarationOf(problem.object));
  if (id === problem.object) return [problem, fix];
  const placeOf = ({ reason, file, document, range }: ReportedProblem) => [
    reason,
    file,
    document,
    range,
  ];
  const twin = reportFor(useAnalysis.getState().reports, id)?.problems.find((one) =>
    deepEqual(placeOf(one), placeOf(problem)),
  );
  const same = twin?.fixes?.find(({ title }) => title === fix.title);
  return twin && same ? [twin, same] : [problem, fix];
}

/** Applies a fix from the latest findings, unless the document that its problem is in has changed since. */
export function applyFix(listed: ReportedProblem, chosen: Fix): boolean {
  const [problem, fix] = inCurrentTarget(listed, chosen);
  const { object, file, document } = problem;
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
    const shown = transaction.selection;
    // A kustomization's form stays while its own findings are fixed.
    if (object && !(shown?.file === file && isWholeFile(shown.object))) transaction.select(object);
    if (splices) transaction.apply([{ file, splices }]);
    if (intents && object) transaction.fix(object, problem, fix);
  };
  return transact(build, { origin: 'fix' });
}
