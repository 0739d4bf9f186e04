import { CopyPlus, Trash2 } from 'lucide-react';
import { copyOf } from '../../core/compose/copy.ts';
import { identityOf } from '../../core/schema/identity.ts';
import { applyIntents } from '../../core/yaml/edit.ts';
import { readDocument } from '../../core/yaml/read.ts';
import { addAndName, workspaceObjects } from '../../forms/add-objects.ts';
import { transact } from '../../state/edit.ts';
import { notify } from '../../state/notices.ts';
import { selectedObject } from '../../state/objects.ts';
import { undoIfLatest } from '../../state/store.ts';
import type { Action } from '../../ui/controls/action.ts';

function duplicate(): void {
  const object = selectedObject();
  if (!object || object.readOnlyReason) return;
  const { id, value, written } = object;
  const intents = copyOf(value, workspaceObjects());
  // A target cannot have a namesake, even for one step.
  if (!written)
    return void addAndName((transaction) => transaction.add(applyIntents(value, intents)));
  const { text } = written;
  // The text keeps the comments, but a List's would bring the other items along.
  const isAlone = readDocument(text).objects.every(({ listed }, item) => !listed && item === 0);
  addAndName((transaction) => {
    const copy = transaction.add(isAlone ? text : value, { after: id });
    transaction.edit(copy, intents);
    return copy;
  });
}

function remove(): void {
  const object = selectedObject();
  if (!object || !transact((transaction) => transaction.remove(object.id))) return;
  const { kind, name } = identityOf(object.value);
  const title = `${kind || 'object'} ${name}`.trim();
  notify({ message: `Deleted ${title}.`, action: { label: 'Undo', run: undoIfLatest() } });
}

/** What can be done to the selected object as a whole. */
export const OBJECT_ACTIONS: readonly Action[] = [
  { label: 'Duplicate object', icon: CopyPlus, run: duplicate },
  { label: 'Delete object', icon: Trash2, run: remove },
];
