import type { Intent } from '../core/base/intent.ts';
import type { JsonObject } from '../core/base/json.ts';
import type { ObjectId } from '../core/render/object.ts';
import { isNamespace } from '../core/schema/identity.ts';
import type { Transaction } from '../state/transaction.ts';
import { transact } from '../state/edit.ts';
import { readObjects, selectedObject } from '../state/objects.ts';
import { reveal } from '../state/reveal.ts';
import { useWorkspace } from '../state/store.ts';

export const workspaceObjects = () => readObjects().map(({ value }) => value);

/** Runs `add` as one undo step, and hands the object that it gives to the form. */
export function addAndName(add: (transaction: Transaction) => ObjectId | undefined): boolean {
  const isAdded = transact((transaction) => {
    const added = add(transaction);
    if (added) transaction.select(added);
  });
  const { object: id, file } = useWorkspace.getState().selection ?? {};
  if (isAdded && id) reveal({ id, file, path: ['metadata', 'name'], focus: 'form' });
  return isAdded;
}

/** Adds objects after the selected one, to which `intents` are applied in the same undo step. */
export function addObjects(objects: readonly JsonObject[], intents: readonly Intent[] = []) {
  return addAndName((transaction) => {
    let after = selectedObject()?.id;
    if (after && intents.length > 0) transaction.edit(after, intents);
    const [first] = objects.map((object) =>
      // kubectl applies in order, and a Namespace must exist before what is in it.
      after && isNamespace(object)
        ? transaction.addFirst(object, after)
        : (after = transaction.add(object, { after })),
    );
    return first;
  });
}
