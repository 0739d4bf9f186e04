import { createContext, use } from 'react';
import type { Intent } from '../core/base/intent.ts';
import { deepEqual, valueAt, type JsonObject } from '../core/base/json.ts';
import { keyOrder } from '../core/compose/key-order.ts';
import { nodeAt } from '../core/yaml/locate.ts';
import { readDocument } from '../core/yaml/read.ts';
import { documentText } from '../persist/documents.ts';
import type { Draft, DraftEditOptions } from '../state/draft.ts';
import { transact } from '../state/edit.ts';
import { selectedObject, type SelectedObject } from '../state/objects.ts';
import { parseRecent } from '../state/recent-parses.ts';
import { noteRenames } from './renaming.ts';
import { askWhileTyping, withdrawQuestion } from './waiting-question.ts';

/** A function is given the object that its intents will be applied to. With none, the text stays as it is. */
export type Edit = readonly Intent[] | ((written: JsonObject) => readonly Intent[] | undefined);

export interface EditOptions extends Pick<DraftEditOptions, 'rescueAbove'> {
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

interface LastEdit {
  series: string | undefined;
  key: string;
  /** The document as the edit left it. Its series goes on while the text stays that way. */
  text: string | undefined;
  /** The object before the first edit of the series. */
  base: SelectedObject;
  /** The answer about an alias holds for the whole series. */
  shared: Draft['shared'];
}

let last: LastEdit | undefined;

/** The last edit, if the next one carries on its series. */
function continued(
  series: string | undefined,
  { key, text }: SelectedObject,
): LastEdit | undefined {
  if (series === undefined || last?.series !== series) return undefined;
  return last.key === key && last.text === text ? last : undefined;
}

function changesSomething(intent: Intent, written: JsonObject): boolean {
  const value = valueAt(written, intent.path);
  if (intent.op === 'set') return !deepEqual(value, intent.value);
  return intent.op !== 'remove' || value !== undefined;
}

/** An anchor would go with its key, and leave its aliases behind. As null, it is unset for them all. */
function keepingAnchor(intent: Intent, { node }: SelectedObject): Intent {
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
  const { series, typing, rescueAbove, onWritten } = options;
  const { key, ref } = object;
  const { base = object, shared } = continued(series, object) ?? {};

  let asked = typeof edit === 'function' ? edit(base.value) : edit;
  if (!asked) return;
  if (asked.length === 1) asked = asked.filter((intent) => changesSomething(intent, base.value));
  if (asked.length === 0 && base === object) return onWritten?.();
  const intents = [...asked, ...asked.flatMap((intent) => follow?.(intent, base.value) ?? [])];

  const build = (draft: Draft) => {
    if (documentText(draft.workspace, ref)?.text !== object.text)
      throw new Error('The object has changed since you were asked. Make the change again.');
    const isForAll = draft.shared === 'edit' && series !== undefined;
    const made = isForAll ? intents.map((intent) => keepingAnchor(intent, base)) : intents;
    draft.edit(ref, made, { order: keyOrder, from: base.text, rescueAbove });
    const text = documentText(draft.workspace, ref)?.text;
    last = { series, key, text, base, shared: draft.shared };
    const after = readDocument(text ?? '', 'kubectl', parseRecent).objects[ref.item];
    if (after)
      noteRenames({ base, current: object.value, after: after.value, left: draft.workspace });
    onWritten?.();
  };
  const whileTyping = typing && { coalesce: `${key}:${series}`, asking: askWhileTyping };
  transact(build, { shared, ...whileTyping });
}

export function useEdit(): (edit: Edit, options?: EditOptions) => void {
  const follow = use(Following);
  return (edit, options) => editSelected(edit, options, follow);
}
