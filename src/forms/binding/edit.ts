import { createContext, use } from 'react';
import type { Intent } from '../../core/base/intent.ts';
import { deepEqual, valueAt, type JsonObject } from '../../core/base/json.ts';
import type { ObjectEditOptions } from '../../core/targets/route.ts';
import { nodeAt } from '../../core/yaml/locate.ts';
import type { YamlNode } from '../../core/yaml/node.ts';
import type { Workspace } from '../../persist/workspace.ts';
import { goesToBase } from '../../state/destination.ts';
import { transact } from '../../state/edit.ts';
import type { Notice } from '../../state/notices.ts';
import { selectedObject, type SelectedObject } from '../../state/objects.ts';
import { objectIn } from '../../state/project.ts';
import { type EditRun, useWorkspace } from '../../state/store.ts';
import type { Transaction } from '../../state/transaction.ts';
import { askWhileTyping, refuseWhileTyping, withdrawQuestion } from '../waiting-question.ts';

/** A function is given the object that its intents will be applied to. With none, the text stays as it is. */
export type Edit = readonly Intent[] | ((written: JsonObject) => readonly Intent[] | undefined);

export interface EditOptions extends Pick<ObjectEditOptions, 'rescueAbove'> {
  /**
   * Consecutive edits of one series replace each other: each is applied to the text as it was
   * before the first. So clearing and retyping a value keeps its place, comment and quoting.
   */
  series?: string;
  /** Joins the undo step of the series' last edit. */
  typing?: boolean;
  /** Called once the text has what was asked for, which may be after a question, or never. */
  onWritten?: () => void;
}

/** Gives the changes that must accompany one, such as a mount's when its volume is renamed. */
export type Follower = (intent: Intent, written: JsonObject) => readonly Intent[];

/** `<Following value={follower}>` applies it to every edit made inside. */
export const Following = createContext<Follower | undefined>(undefined);

/** The run that an edit carries on, or begins. A new series starts from the workspace as it is. */
function runFor({ id, written }: SelectedObject, series: string | undefined): EditRun {
  const { workspace, change } = useWorkspace.getState();
  const run = change.run?.object === id ? change.run : undefined;
  if (run && series !== undefined && run.series === series) return run;
  return { object: id, earlier: run?.earlier ?? written?.text, series, from: workspace };
}

/** The input that is being typed in, and the workspace before its first key. */
let visit: { control: Element | null; run: EditRun; before: Workspace } | undefined;
let visits = 0;

/** Gives the way back from a value that is refused. Its first letters may have been written. */
function wayBack(run: EditRun): () => void {
  const [control, { workspace }] = [document.activeElement, useWorkspace.getState()];
  if (visit?.control !== control || visit.run.from !== run.from) {
    visit = { control, run, before: workspace };
    visits++;
    control?.addEventListener('blur', () => (visit = undefined), { once: true });
  }
  const from = visit.before;
  return () => {
    if (useWorkspace.getState().workspace === workspace) transact(() => {}, { from });
  };
}

function changesSomething(intent: Intent, written: JsonObject): boolean {
  const value = valueAt(written, intent.path);
  if (intent.op === 'set') return !deepEqual(value, intent.value);
  return intent.op !== 'remove' || value !== undefined;
}

/** An anchor would go with its key, and leave its aliases behind. As null, it is unset for them all. */
function keepingAnchor(intent: Intent, node: YamlNode | undefined): Intent {
  if (intent.op !== 'remove' || typeof intent.path.at(-1) !== 'string' || !node) return intent;
  const found = nodeAt(node, intent.path);
  const isAnchor = found?.node.kind === 'scalar' && found.node.properties?.anchor && !found.shared;
  return isAnchor ? { op: 'set', path: intent.path, value: null } : intent;
}

/** Changes the selected object as one undo step. */
export function editSelected(edit: Edit, options: EditOptions = {}, follow?: Follower): void {
  withdrawQuestion();
  const object = selectedObject();
  if (!object || object.readOnlyReason) return;
  const { typing, rescueAbove, onWritten } = options;
  const { id } = object;
  const { workspace } = useWorkspace.getState();
  // What was typed for the overlay stays there once edits go to the base.
  const series =
    options.series && goesToBase(workspace, id) ? `${options.series} in base` : options.series;
  const run = runFor(object, series);
  const { value = object.value, written } = objectIn(run.from, id) ?? {};

  let asked = typeof edit === 'function' ? edit(value) : edit;
  if (!asked) return;
  if (asked.length === 1) asked = asked.filter((intent) => changesSomething(intent, value));

  const build = (transaction: Transaction) => {
    if (useWorkspace.getState().workspace !== workspace)
      throw new Error('The text has changed since you were asked. Make the change again.');
    const intents = [...asked, ...asked.flatMap((intent) => follow?.(intent, value) ?? [])];
    const isForAll = transaction.shared === 'edit' && series !== undefined;
    const made = isForAll ? intents.map((one) => keepingAnchor(one, written?.read?.node)) : intents;
    if (made.length > 0) transaction.edit(id, made, { earlier: run.earlier, rescueAbove });
    onWritten?.();
  };
  const giveUp = typing && wayBack(run);
  const whileTyping = giveUp && {
    coalesce: `visit ${visits}`,
    asking: askWhileTyping,
    refusing: (notice: Notice) => refuseWhileTyping(notice, giveUp),
  };
  transact(build, { run, from: run.from, shared: run.shared, ...whileTyping });
}

export function useEdit(): (edit: Edit, options?: EditOptions) => void {
  const follow = use(Following);
  return (edit, options) => editSelected(edit, options, follow);
}
